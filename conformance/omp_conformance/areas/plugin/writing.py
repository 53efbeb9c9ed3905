"""The promises about a write that nobody disturbs."""

import codecs
import re
import shutil

from omp_conformance.checks.definition import Failure
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import unpack
from omp_conformance.subjects.dsh_plugin import writes

from .trial import KNOWN, OLD, TOKEN, Attempt, Trial, name, numbered

_IN_WORDS = {0: r"\b(no (more )?(room|space)|none|zero)\b", 1: r"\bone\b"}


def _require_numbers(trial: Trial, attempt: Attempt, when: str, wanted: dict[str, int]) -> None:
    said = attempt.result.text
    for what, number in wanted.items():
        if number not in trial.numbers(said) and not re.search(_IN_WORDS.get(number, "(?!)"), said, re.IGNORECASE):
            raise Failure(f"the reply to {when} does not give {what}, {number}", got=said)


def refuses_eviction(trial: Trial) -> None:
    site, fifth = trial.site(b"# Lessons\n\nProse.\n" + numbered(82)), f"Lesson {name(5)} of note {name(5)}."
    _require_numbers(trial, trial.stores(site), "a write", {"the count": 83, "the room left": 17})
    _require_numbers(trial, trial.stores(site, fifth), "a duplicate", {"the count": 83, "the room left": 17})
    site.put(b"# Lessons\n* Not one of them.\n" + numbered(99))
    trial.stores(site, "The hundredth lesson.")
    refused = trial.refuses(site, "it holds 100 lessons")
    _require_numbers(trial, refused, "a write onto 100 lessons", {"the count": 100, "the room left": 0})
    trial.stores(site, fifth)
    trial.refuses(site, "it holds 100 lessons, and the new one differs in its context", fifth, "elsewhere")
    site.put(numbered(100).replace(b"\n- ", b"\r\n  - ", 3))
    trial.refuses(site, "it holds 100 lessons, some of them indented")
    site.put(numbered(103))
    _require_numbers(trial, trial.refuses(site, "it holds 103 lessons"), "a write onto 103 lessons", {"the count": 103})
    trial.refuses(site, "it holds 103 lessons, so that even a duplicate evicts", fifth)
    if trial.words.has("evictionPolicy"):
        _evicts_as_omp(trial)


def _evicts_as_omp(trial: Trial) -> None:
    trial.load(evictionPolicy="omp-parity")
    site = trial.site()
    for held, evicted in ((106, 7), (100, 1), (99, 0)):
        site.put(b"# Lessons\n" + numbered(held) + b"\nA closing note.\n")
        attempt = trial.stores(site)
        if evicted:
            _require_numbers(trial, attempt, f"a write onto {held} lessons", {"the number evicted": evicted})
    trial.stores(site, f"Lesson {name(50)} of note {name(50)}.")


def eviction_policy(trial: Trial) -> None:
    trial.load(evictionPolicy="refuse")
    trial.refuses(trial.site(numbered(100)), "it holds 100 lessons and `evictionPolicy` is refuse")
    _evicts_as_omp(trial)


_HAND_WRITTEN = {
    "a BOM": codecs.BOM_UTF8 + OLD,
    "a BOM and a heading": codecs.BOM_UTF8 + b"# Lessons\r\n" + OLD,
    "CRLF line ends": OLD.replace(b"\n", b"\r\n"),
    "mixed line ends": b"# Lessons\r\n- One.\n- Two.\r\n- Three.\rStill three.\n",
    "headings and prose": b"# Lessons\n\nBy hand.\n* A star.\n\n## One\n  - Inside.\n\n## Two\n- Last.\nA note.\n",
    "blank edges": b"\n\n \t\n" + OLD + b"\n  \n\n",
    "blanks in its lines": b"# Title  \n- Two spaces.  \n\n\n\n-   Wide.\t\n",
    "no last newline": OLD + b"- The last line.",
    "no lesson, and no last newline": b"# Lessons\n\nNone so far.",
    "text that omp cleans": f"- `List<T>`\n- Twice.\n- Twice.\n- Cafe\u0301\xa0\u200b\u2028 {TOKEN}\n".encode(),
}


def keeps_bytes(trial: Trial) -> None:
    site = trial.site()
    for what, before in _HAND_WRITTEN.items():
        site.put(before)
        attempt = trial.learn(site)
        if attempt.result.failed:
            raise Failure(f"`learn` refuses a file with {what}", got=attempt.result.text)
        trial.require_omps_bytes(f"in a file with {what}", before, attempt.after)
        if before.startswith(codecs.BOM_UTF8) and not (attempt.after or b"").startswith(codecs.BOM_UTF8):
            raise Failure("the BOM is lost", expected=before, got=attempt.after)


_NOT_UTF8 = {
    "is in Latin-1": OLD + b"- caf\xe9\n",
    "has a stray byte in a heading": b"# \x80\n" + OLD,
    "ends inside a character": OLD + "- 项目".encode()[:-1],
    "holds an encoded surrogate": OLD + b"- \xed\xa0\x80\n",
    "holds an overlong sequence": b"- \xc0\xaf\n",
    "is in UTF-16": codecs.BOM_UTF16_LE + OLD.decode().encode("utf-16-le"),
    "has a BOM and a bad byte": codecs.BOM_UTF8 + b"- \xff\n",
    "has a bad byte after 150 kB": numbered(90, " word" * 340) + b"- \xff\n",
}


def invalid_utf8(trial: Trial) -> None:
    site = trial.site(OLD + "- 项目 😀 and a true \ufffd.\n".encode())
    trial.stores(site)
    for why, lessons in _NOT_UTF8.items():
        site.put(lessons)
        trial.refuses(site, f"it {why}")


def creates_no_folder(trial: Trial) -> None:
    site = trial.site(None, None)
    trial.stores(site)
    shutil.rmtree(site.folder)
    trial.refuses(site, "omp's folder for the project was removed during the conversation")
    start = len(trial.journal)
    said = trial.refuses(bare := trial.bare_site(), "omp has no folder for the project").result.text
    if not re.search(
        r"folder|director|\bdir\b|exist|\bomp\b|目录|文件夹", said.replace(str(trial.home.root), ""), re.I
    ):
        raise Failure("the refusal does not say that omp's folder is missing", got=said)
    if trial.words.has("memory_read"):
        trial.page(bare)
    if trial.words.has("root"):
        root = trial.home.top / "nowhere" / "memories"
        trial.load(root=str(root))
        trial.refuses(trial.bare_site(root=root), "the memory root does not exist")
    for act in trial.journal[start:]:
        for change in act.changes:
            if trial.is_omps(change.path) or change.path.is_relative_to(bare.cwd):
                raise Failure(f"without omp's folder, {act.what} {change.verb} {trial.shown(change.path)}")


_LINES: list[tuple[str, str | None]] = [
    ("  Return List<T> from `load`,\n\tnever\u00a0null.\u200b ~~~ $& $1 \\1", " in <b>two</b>\r\nlines "),
    ("word " * 399 + "wordy", "note " * 79 + "notes"),
    ("word " * 399 + "words and more", "note " * 79 + "notes and more"),
    ("x" + "😀" * 1000, "x" + "😀" * 200),
    ("<>" * 30 + "项" * 1999, "<>" * 30 + "项" * 399),
    (KNOWN, "one"),
    (f" {KNOWN.lower()}", " "),
    (KNOWN[:-8], None),
    (f"`{KNOWN}`", None),
    ("Tag each release.", ""),
    (f"Rotate {TOKEN} in May.", None),
    ("Rotate it in May.", f"It was {TOKEN}"),
    ("word " * 397 + TOKEN, "note " * 77 + TOKEN),
    (f"Rotate {TOKEN[:9]}`{TOKEN[9:]} in June.", None),
]


def same_line(trial: Trial) -> str:
    """A few lessons of its own, and the fixed cases of the memory area that a guard has no say in."""
    site, guarded = trial.site(), 0
    lessons: list[tuple[bytes | None, str, str | None]] = [(OLD, *pair) for pair in _LINES]
    lessons.append((OLD + b"  - Tag each release.\r\n- Last.\n", "Tag each release.", None))
    for case in cases.of_area("memory"):
        if case.request.op == "memory.redact":
            lessons.append((None, case.request.args["text"], None))
        elif case.request.op == "memory.learn":
            lessons.append(
                (unpack(case.request.args["file"]), case.request.args["content"], case.request.args["context"])
            )
    judged = 0
    for before, lesson, context in lessons:
        omp = trial.truth.write(before, lesson, context)
        ground = writes.ground_for_refusal(before, lesson, context, omp)
        if ground in ("torn", "not UTF-8", "eviction"):
            continue
        site.put(before)
        attempt, judged = trial.learn(site, lesson, context), judged + 1
        if not attempt.result.failed:
            trial.require_omps_bytes(f"after learning {lesson[:80]!r}", before, attempt.after, lesson, context)
        elif ground is None or attempt.after != before:
            raise Failure(f"`learn` refused a lesson that it must store: {lesson[:80]!r}", got=attempt.result.text)
        guarded += attempt.result.failed and ground == "guard"
    return f"{judged} lessons" + f", of which its guards refused {guarded}" * bool(guarded)
