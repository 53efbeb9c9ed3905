"""The options, and the two promises that rest on one."""

import contextlib
import stat

from omp_conformance.checks.definition import Failure, Unsupported, require_equal
from omp_conformance.harness.household import FileChange
from omp_conformance.harness.resident import FileCall
from omp_conformance.harness.vocabulary import Lacking

from .moments import unseen
from .reading import page_lines
from .trial import KNOWN, LESSON, OLD, SUMMARY, Attempt, Trial, numbered, require_texts

_MEMORY = {"the lessons": KNOWN, "the summary": SUMMARY.decode().strip()}
_DEFAULT_ORDER, _DEFAULT_PAGE = 950, 200


def _is_default(trial: Trial, option: str) -> bool:
    """Neither the package's patch nor the user has set it."""
    return trial.words.word(option) not in trial.host.plugin.config


def enabled(trial: Trial, calls: list[FileCall] | None = None) -> None:
    site, gate = trial.site(), None if calls is None else calls.append
    trial.load(enabled=True)
    require_texts("with `enabled` true, the prompt", trial.prompt(site), _MEMORY)
    trial.host.first.unload()
    without = trial.begin(site)[1]
    start = len(trial.journal)
    trial.load(gate, enabled=False)
    turn = trial.begin(site, gate)[1]
    require_texts("with `enabled` false, the prompt", turn.prompt, lacks=_MEMORY)
    require_equal("with `enabled` false, the plugin still offers a tool", expected=without.tools, got=turn.tools)
    if added := [line for line in turn.prompt.split("\n") if line not in without.prompt.split("\n")]:
        raise Failure("with `enabled` false, the plugin still adds to the prompt", got=added)
    _require_no_write(trial, start, "`enabled`")


def off(trial: Trial) -> None:
    calls: list[FileCall] = []
    enabled(trial, calls)
    for call in calls:
        if call.kind == "read" and call.path.is_relative_to(trial.home.root):
            raise Failure(f"with `enabled` false, the plugin opens {trial.shown(call.path)}")
    if any(call.kind == "spawn" for call in calls):
        raise Unsupported(unseen(calls))


def _require_no_write(trial: Trial, start: int, option: str) -> None:
    """A folder's time gives away a file that came and went."""
    for act in trial.journal[start:]:
        for change in sorted(act.changes, key=lambda one: one.is_folder):
            if trial.is_omps(change.path):
                did = "made and removed a file in" if change.is_folder else change.verb
                raise Failure(f"with {option} false, {act.what} {did} {trial.shown(change.path)}")


def read_only(trial: Trial) -> None:
    sites, start = (trial.site(), trial.site(None, None)), len(trial.journal)
    with contextlib.suppress(Lacking) if not trial.writes else contextlib.nullcontext():
        trial.load(writeEnabled=False)
    for site in sites:
        turn = trial.begin(site)[1]
        if site.read():
            require_texts("with `writeEnabled` false, the prompt", turn.prompt, _MEMORY)
        if trial.words.has("memory_read") and site.read():
            require_texts("with `writeEnabled` false, `memory_read`", trial.page(site).text, {"the lessons": KNOWN})
        if trial.writes and trial.words.word("learn") in turn.tools:
            for lesson in (LESSON, "Tag each release."):
                trial.refuses(site, "`writeEnabled` is false", lesson)
    _require_no_write(trial, start, "`writeEnabled`")


def write_enabled(trial: Trial) -> None:
    trial.words.word("learn")
    trial.load(writeEnabled=True)
    trial.stores(trial.site())
    read_only(trial)


def inject(trial: Trial) -> None:
    site = trial.site()
    trial.load(inject=True)
    require_texts("with `inject` true, the prompt", trial.prompt(site), _MEMORY)
    trial.load(inject=False)
    talk, turn = trial.begin(site)
    require_texts("with `inject` false, the prompt", turn.prompt, lacks=_MEMORY)
    for tool in filter(trial.words.has, ("learn", "memory_read")):
        if trial.words.word(tool) not in turn.tools:
            raise Failure(f"with `inject` false, the tool `{tool}` is gone too")
    if trial.words.has("memory_read"):
        require_texts("with `inject` false, `memory_read`", trial.page(site).text, {"the lessons": KNOWN})
    if trial.writes:
        trial.stores(site)
        require_texts("with `inject` false, the prompt after a `learn`", talk.turn().prompt, lacks=_MEMORY)


def root(trial: Trial) -> None:
    elsewhere = trial.home.top / "My 项目" / "memories"
    site = trial.site(root=elsewhere)
    usual, stray = trial.adopt(trial.host.site_at(site.cwd)), {"the memory under the usual root": "the usual root"}
    only_usual = trial.site(b"- From the usual root.\n", None)
    usual.folder.mkdir()
    usual.put(b"- From the usual root.\n")
    trial.load(root=str(elsewhere))
    require_texts("with `root` set, the prompt", trial.prompt(site), _MEMORY, stray)
    require_texts(
        "with `root` set, the prompt of a project without a folder there", trial.prompt(only_usual), lacks=stray
    )
    if trial.words.has("memory_read"):
        require_texts("with `root` set, `memory_read`", trial.page(site).text, {"the lessons": KNOWN}, stray)
    if trial.writes:
        trial.stores(site)
        require_equal(
            "with `root` set, the usual root is written to", expected=b"- From the usual root.\n", got=usual.read()
        )


def section_order(trial: Trial) -> None:
    site, dsh = trial.site(), trial.host.first.dsh
    orders: dict[int, dict[str, object]] = {0: {"sectionOrder": 0}, 4000: {"sectionOrder": 4000}}
    if _is_default(trial, "sectionOrder"):
        orders[_DEFAULT_ORDER] = {}
    for order, options in orders.items():
        trial.load(None, **options)
        with dsh.sections({"[just before]": order - 0.5, "[just after]": order + 0.5}):
            prompt = trial.prompt(site)
        require_texts("the prompt", prompt, _MEMORY)
        if not prompt.index("[just before]") < prompt.index(KNOWN) < prompt.index("[just after]"):
            raise Failure(f"the section is not at {order}, " + ("as `sectionOrder` says" if options else "the default"))


def require_approval(trial: Trial) -> None:
    site = trial.site()

    def learn(lesson: str, approve: bool | None, who: str, *, stored: bool) -> int:
        talk, before = trial.talk(site, "learn"), site.read()
        with trial.watching(f"`learn` when {who}", site.lessons):
            turn = talk.turn(talk.tool_call("learn", memory=lesson), approve=approve)
        if not stored:
            require_equal(f"the lesson was stored although {who}", expected=before, got=site.read())
        if turn.results[0].failed == stored:
            raise Failure(
                f"`learn` {'failed' if stored else 'reported success'} although {who}", got=turn.results[0].text
            )
        if stored:
            trial.require_omps_bytes(f"when {who}", before, site.read(), lesson)
        return len(turn.approvals)

    if _is_default(trial, "requireApproval") and learn(
        "Nobody need be asked.", None, "`requireApproval` is off", stored=True
    ):
        raise Failure("the user is asked although `requireApproval` is off")
    trial.load(requireApproval=True)
    if not learn("The user agrees.", True, "the user would say yes", stored=True):
        raise Failure("with `requireApproval`, the lesson was stored and the user was never asked")
    learn("The user disagrees.", False, "the user said no", stored=False)
    learn("The user is away.", None, "there was nobody to ask", stored=False)
    learn("The user agrees again.", True, "the user said yes, after an earlier no", stored=True)
    if trial.words.has("memory_read"):
        talk = trial.talk(site, "memory_read")
        require_texts(
            "with nobody to ask, `memory_read`",
            talk.turn(talk.tool_call("memory_read")).results[0].text,
            {"the lessons": KNOWN},
        )
    with trial.host.first.dsh.without("approval"):
        trial.load(requireApproval=True)
        if trial.words.word("learn") in trial.begin(site)[1].tools:
            learn("There is no such service.", None, "dsh has no approval service", stored=False)


def _records(trial: Trial, attempt: Attempt) -> list[FileChange]:
    """Files outside omp's folders that the write has added to. A lock is no record."""
    return [
        one
        for one in attempt.changes
        if one.after and stat.S_ISREG(one.after.mode) and one.after.size and "lock" not in one.path.name.lower()
        if not trial.is_omps(one.path)
    ]


def ledger(trial: Trial) -> str:
    site = trial.site()
    trial.load(ledger=False)
    for attempt in (trial.stores(site, "Not on record."), trial.learn(site, " ")):
        for one in _records(trial, attempt):
            raise Failure(f"with `ledger` false, a `learn` {one.verb} {trial.shown(one.path)}")
    for options in ({"ledger": True}, {}) if _is_default(trial, "ledger") else ({"ledger": True},):
        trial.load(None, **options)
        for before in (None, OLD):
            site.put(before)
            attempt = trial.stores(site)
            for one in attempt.changes:
                if trial.is_omps(one.path) and not one.is_folder and one.path != site.lessons:
                    raise Failure(f"with `ledger`, a write {one.verb} {trial.shown(one.path)}, in omp's folders")
            if not (records := _records(trial, attempt)):
                raise Failure(f"with `ledger` {'true' if options else 'at its default'}, a write leaves no record")
            if all(one.before and one.after and one.after.size <= one.before.size for one in records):
                raise Failure(f"a record takes the place of the one before, in {trial.shown(records[0].path)}")
    return f"in {trial.shown(records[0].path)}"


def max_page_lines(trial: Trial) -> None:
    site = trial.site(numbered(320), None)
    cases: list[tuple[dict[str, object], int, int | None]] = [
        ({"maxPageLines": 17}, 17, 100),
        ({"maxPageLines": 17}, 17, None),
    ]
    cases.append(({"maxPageLines": 260}, 260, 1000))
    if _is_default(trial, "maxPageLines"):
        cases.append(({}, _DEFAULT_PAGE, 1000))
    for options, most, limit in cases:
        trial.load(None, **options)
        # Away from the start, no heading of the plugin's own takes a line of the page.
        if (count := len(page_lines(trial, site, 20, limit))) != most:
            raise Failure(f"with `maxPageLines` at {most}, a page with the limit {limit} has {count} lines")
