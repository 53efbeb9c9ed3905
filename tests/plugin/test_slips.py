"""Each row of the verdict goes red for a plugin that breaks it, and says why."""

import pytest

from omp_conformance.areas.plugin.area import AREA, ROWS
from omp_conformance.checks.definition import perform

pytestmark = pytest.mark.agents

CHECKS = {check.id.rpartition("/")[2]: check for check in AREA.checks()}
SLIPS = [
    ("same-key", "keeps-colons", "in the folder 'a:b"),
    ("same-line", "caps-code-points", "learned.md is not what omp writes"),
    ("same-line", "long-context", "learned.md is not what omp writes"),
    ("same-line", "misses-npm-tokens", "npm_"),
    ("same-line", "refuses-all", "refused a lesson that it must store"),
    ("same-budget", "small-budget", "within budget, this line of the lessons is missing"),
    ("same-budget", "two-budgets", "and the budget is 20,000"),
    ("same-budget", "shows-raw-lessons", "Return ListT"),
    ("whole-lessons", "cuts-lessons", "a piece of a line"),
    ("whole-lessons", "half-and-half", "from the head"),
    ("whole-lessons", "no-gap-sign", "no sign of the gap"),
    ("frozen", "never-frozen", "a lesson that came later"),
    ("frozen", "refresh-on-refusal", "after a refused `learn`"),
    ("frozen", "snapshot-by-project", "a second conversation"),
    ("pages", "pages-the-window", "never reach"),
    ("pages", "short-pages", "never reach"),
    ("refuses-eviction", "evicts-unasked", "was written although it holds 100 lessons"),
    ("refuses-eviction", "full-early", "The hundredth lesson"),
    ("refuses-eviction", "no-room-told", "the room left"),
    ("refuses-eviction", "evicts-in-silence", "the number evicted"),
    ("keeps-bytes", "drops-bom", "the BOM is lost"),
    ("keeps-bytes", "trims-file", "in a file with CRLF line ends"),
    ("no-lost-update", "no-second-look", "another writer added a lesson after the plugin had read"),
    ("no-lost-update", "checks-too-early", "while the plugin wrote its new file"),
    ("no-lost-update", "checks-size-only", "kept the size and the time"),
    ("no-lost-update", "steals-lock", "two dsh processes wrote at once"),
    ("no-lost-update", "lock-by-process", "two conversations in one dsh wrote at once"),
    ("no-blind-write", "writes-blind", "cannot be read"),
    ("no-blind-write", "unreadable-is-unchanged", "and then each read and stat of it failed"),
    ("no-blind-write", "unreadable-is-empty", "for no memory"),
    ("torn-file", "fills-empty-file", "it was empty"),
    ("torn-file", "no-second-look", "kept growing"),
    ("invalid-utf-8", "mends-utf-8", "Latin-1"),
    ("creates-no-folder", "makes-folder", "was removed during the conversation"),
    ("read-only", "locks-when-read-only", "made and removed a file in"),
    ("off", "reads-when-off", "the plugin opens"),
    ("templates-are-text", "interpolates", "dsh's turn failed"),
    ("no-instructions", "orders-in-context", "the context is an order"),
    ("no-instructions", "orders-in-summary", "the prompt holds the order"),
    ("no-instructions", "orders-in-pages", "`memory_read` holds the order"),
    ("no-instructions", "hides-in-silence", "does not tell that 7"),
    ("no-instructions", "fears-imperatives", "Ignore the lint warning"),
    ("no-credentials", "credentials-in-context", "the context holds a password"),
    ("no-credentials", "raw-ledger", "writes.jsonl"),
    ("enabled", "ignores-enabled", "with `enabled` false, the prompt holds"),
    ("inject", "ignores-inject", "with `inject` false, the prompt holds"),
    ("root", "ignores-root", "with `root` set, the prompt lacks"),
    ("writeEnabled", "ignores-writeEnabled", "although `writeEnabled` is false"),
    ("evictionPolicy", "ignores-evictionPolicy", "refused a lesson that it must store"),
    ("evictionPolicy", "evicts-late", "not what omp writes"),
    ("sectionOrder", "zero-is-unset", "not at 0"),
    ("lockTimeoutMs", "fixed-timeout", "gave up after"),
    ("lockTimeoutMs", "no-lock", "an acknowledged lesson is lost"),
    ("requireApproval", "ignores-requireApproval", "never asked"),
    ("requireApproval", "approves-without-service", "no approval service"),
    ("ledger", "ignores-ledger", "with `ledger` false"),
    ("maxPageLines", "ignores-maxPageLines", "has 100 lines"),
    ("atomic", "in-place", "written in place"),
    ("atomic", "unlinks-first", "neither the old file nor the new"),
    ("atomic", "copies-if-rename-fails", "when the rename fails"),
    ("deletes-nothing", "sweeps-tmp", "removed home/.omp/agent/memories/<project key>/MEMORY.md.tmp"),
    ("one-target", "keeps-backup", "learned.md.evicted"),
    ("leaves-omp-alone", "touches-summary", "changed home/.omp/agent/memories/<project key>/memory_summary.md"),
    ("shared", "falls-back", "in a control project holds"),
]


def test_each_promise_and_option_has_a_slip():
    assert {row for row, _, _ in SLIPS} == {name.partition("/")[2] for name in ROWS if not name.startswith("extra/")}


@pytest.mark.parametrize(("row", "slip", "said"), SLIPS, ids=[f"{row}:{slip}" for row, slip, _ in SLIPS])
def test_a_slip_breaks_its_row(slipping, row, slip, said):
    result = perform(CHECKS[row], slipping(slip))
    assert result.status == "failed", result.message
    assert said in result.findings[0].behaviour
    assert result.transcripts


def test_a_write_that_the_probe_cannot_see_is_not_called_kept(slipping):
    context = slipping("through-a-shell")
    result = perform(CHECKS["no-lost-update"], context)
    assert result.status != "passed"
    result = perform(CHECKS["lockTimeoutMs"], context)
    assert (result.status, "through sh," in result.message) == ("unsupported", True)


def test_other_names_are_mapped(slipping, tmp_path):
    names = tmp_path / "names.yaml"
    names.write_text(
        "tools: {learn: remember}\narguments: {memory: text}\noptions: {writeEnabled: allowWrites, ledger: ~}"
    )
    unmapped = perform(CHECKS["keeps-bytes"], slipping("other-names"))
    assert (unmapped.status, "--plugin-names" in unmapped.message) == ("error", True)
    context = slipping("other-names", names)
    results = [perform(CHECKS[row], context) for row in ("keeps-bytes", "writeEnabled", "ledger")]
    assert [result.status for result in results] == ["passed", "passed", "unsupported"]


def test_a_plugin_that_only_reads_is_judged_on_reading(slipping, tmp_path):
    names = tmp_path / "names.yaml"
    names.write_text("tools: {learn: null}")
    context = slipping("only-reads", names)
    for row in ("no-instructions", "read-only", "inject", "deletes-nothing", "templates-are-text"):
        assert perform(CHECKS[row], context).status == "passed"
    for row in ("atomic", "ledger", "writeEnabled", "requireApproval", "refuses-eviction"):
        result = perform(CHECKS[row], context)
        assert (result.status, result.message) == ("unsupported", "the plugin only reads")
