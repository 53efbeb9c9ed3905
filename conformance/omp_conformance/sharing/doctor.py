"""What `doctor` says of one project's real memory. It names lines by number, and never quotes them."""

import codecs
import itertools
import sys
from collections.abc import Iterable
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.protocol.messages import Request, pack
from omp_oracle.errors import SetupError
from omp_reference import memory
from omp_reference.internal import javascript
from omp_reference.internal import memory as omp
from omp_reference.internal.bridge import Place, content, credential_in, hidden, occupancy

MAX_MEGABYTES = 4
"""omp's own writes keep learned.md under one."""
_MOST_RANGES = 20
_NEW_LESSON = "A new lesson."


class Diagnosis:
    def __init__(self, folder: Path, project: str | None, context: Context) -> None:
        self.lines: list[str] = []
        self.status = 0
        """0 if all is well, 1 if something needs mending, 2 if something could not be examined."""
        try:
            self._examine(folder, project, context)
        except (SetupError, OSError) as error:
            self._say(f"Not examined: {error}", 2)

    def _say(self, line: str, status: int = 0) -> None:
        self.lines.append(line)
        self.status = max(self.status, status)

    def _name(self, what: str, file: str, numbers: Iterable[int], status: int) -> None:
        if ranges := _ranges(numbers):
            self._say(f"{what}: {file}, {ranges}", status)

    def _examine(self, folder: Path, project: str | None, context: Context) -> None:
        if not folder.is_dir():
            raise SetupError(
                f"this project has no memory folder yet. {Place(project or '', str(folder)).why_no_folder}"
            )
        summary, lessons = _read(folder / memory.SUMMARY_FILE), _read(folder / memory.LESSONS_FILE)
        self._say(f"Lessons: {occupancy(memory.learn(lessons, '').lessons)}")
        if dropped := memory.learn(lessons, _NEW_LESSON).evicted:
            self._say(f"omp's next write drops the last {dropped} in {memory.LESSONS_FILE}", int(dropped > 1))
        self._window(summary, lessons)
        if lessons == b"":
            self._say(f"Damage: {memory.LESSONS_FILE} has zero bytes, so the bridge refuses to write it", 1)
        for name, file in ((memory.SUMMARY_FILE, summary), (memory.LESSONS_FILE, lessons)):
            self._encoding(name, file or b"")
            self._text(name, file or b"")
        self._compare(summary, lessons, project, context)

    def _window(self, summary: bytes | None, lessons: bytes | None) -> None:
        left = omp.tokens_left(omp.window(omp.summary_text(summary), omp.BUDGET_TOKENS))
        cut = {
            memory.SUMMARY_FILE: _outside(summary, omp.summary_text(summary), omp.BUDGET_TOKENS),
            memory.LESSONS_FILE: _outside(lessons, omp.lessons_text(lessons), left),
        }
        for name, numbers in cut.items():
            self._name("Outside the prompt's window, wholly or in part", name, numbers, 0)
        if not any(cut.values()):
            self._say("All of the memory fits into the prompt")

    def _encoding(self, name: str, file: bytes) -> None:
        if file.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            self._say(f"Damage: {name} is UTF-16. Save it as UTF-8", 1)
            return
        lines = list(enumerate(file.split(b"\n"), 1))
        invalid = (number for number, line in lines if line.decode(errors="ignore").encode() != line)
        self._name("Damage, not UTF-8 (omp's next write makes it permanent)", name, invalid, 1)
        replaced = (number for number, line in lines if "\ufffd".encode() in line)
        self._name("Damage, U+FFFD where a character was lost", name, replaced, 1)
        zeroed = (number for number, line in lines if b"\0" in line)
        self._name("Damage, NUL bytes (from a crash, or from text added as UTF-16)", name, zeroed, 1)

    def _text(self, name: str, file: bytes) -> None:
        lines = list(enumerate(javascript.read_text(file).split("\n"), 1))
        secrets = (number for number, line in lines if _holds_credential(line))
        self._name("Probably a credential in clear", name, secrets, 1)
        orders = (number for number, line in lines if hidden(line, memory.clean(line)))
        self._name("Tries to instruct the model (the bridge leaves it out, omp does not)", name, orders, 1)

    def _compare(self, summary: bytes | None, lessons: bytes | None, project: str | None, context: Context) -> None:
        requests = [
            Request("memory.inject", {"summary": pack(summary), "file": pack(lessons)}),
            Request("memory.learn", {"file": pack(lessons), "content": _NEW_LESSON, "context": None}),
            *([Request("memory.project_key", {"cwd": project, "platform": sys.platform})] if project else []),
        ]
        differing = []
        for request in requests:
            expected = context.oracle.ask(request)
            if expected.ok is None:
                raise SetupError(f"{context.oracle.name} could not run {request.op} on these files")
            if not context.subject.ask(request).agrees_with(expected):
                differing.append(request.op)
        verdict = f"DISAGREE on these files in {', '.join(differing)}" if differing else "agree on these files"
        self._say(f"The reference and {context.oracle.name} {verdict}", int(bool(differing)))


def _read(path: Path) -> bytes | None:
    if path.is_file() and path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise SetupError(f"{path.name} is larger than the limit of {MAX_MEGABYTES} MB")
    return content(str(path))


def _holds_credential(line: str) -> bool:
    """Also what omp would redact: it does so for the prompt, and the file keeps it."""
    return memory.redact(line) != line or bool(credential_in(line)) or "PRIVATE KEY-----" in line


def _outside(file: bytes | None, text: str, tokens: int) -> list[int]:
    """The file's lines that lose text in omp's window. `text` is the file, trimmed and perhaps cleaned."""
    room, size = tokens * omp.UNITS_PER_TOKEN, javascript.length(text)
    if size <= room:
        return []
    whole = javascript.read_text(file or b"")
    first = 1 + whole[: len(whole) - len(javascript.trim_start(whole))].count("\n")
    head = int(room * omp.HEAD_SHARE)
    numbers, start = [], 0
    for number, line in enumerate(text.split("\n"), first):
        end = start + javascript.length(line)
        if end > head and start < size - (room - head):
            numbers.append(number)
        start = end + 1
    return numbers


def _ranges(numbers: Iterable[int]) -> str:
    """As in `lines 2, 5-9`; empty for none."""
    runs = [[n for _, n in run] for _, run in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    if not runs:
        return ""
    words = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_RANGES]]
    more = f" and {rest} more" if (rest := sum(map(len, runs[_MOST_RANGES:]))) else ""
    return f"line{'s' * (sum(map(len, runs)) > 1)} {', '.join(words)}{more}"
