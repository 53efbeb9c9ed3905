"""What `doctor` says of one project's real memory. It names lines by number, and never quotes them."""

import codecs
import itertools
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.protocol.messages import Request, pack
from omp_oracle.errors import SetupError
from omp_reference import memory
from omp_reference.internal import javascript
from omp_reference.internal import memory as omp
from omp_reference.internal.bridge import Allowed, Place, content, credential_in, hidden, masked, occupancy

from . import omp_setup
from .points import Level, Point

MAX_MEGABYTES = 4
"""omp's own writes keep learned.md under one."""
_MOST_RANGES = 20
_NEW_LESSON = "A new lesson."
_MAKE_ROOM = f"Delete or join lines in {memory.LESSONS_FILE}."
_RETYPE = "Correct the text there, and save the file as UTF-8."
_OR_ALLOW = "If it is harmless, add it to the bridge's option `allow`."


class MemoryFiles:
    """The place's project is empty if only the folder is known."""

    def __init__(self, place: Place, allowed: Allowed) -> None:
        self._place = place
        self._allowed = allowed

    def examine(self, context: Context) -> list[Point]:
        if not Path(self._place.folder).is_dir():
            said = "This project has no memory folder yet, and dsh saves no lesson without one."
            return [Point("unknown", "no-memory", said, self._place.why_no_folder)]
        points: list[Point] = []
        try:
            summary, lessons = _read(Path(self._place.summary)), _read(Path(self._place.lessons))
            points += _room(lessons)
            points += _window(summary, lessons, omp_setup.budget(self._place.project))
            for name, file in ((memory.SUMMARY_FILE, summary), (memory.LESSONS_FILE, lessons)):
                points += _encoding(name, file or b"")
                points += self._text(name, file or b"")
            points.append(self._compare(summary, lessons, context))
        except (SetupError, OSError) as error:
            points.append(Point("unknown", "unreadable", f"Not examined: {error}"))
        return points

    def _text(self, name: str, file: bytes) -> Iterator[Point]:
        lines = [self._allowed.split(line)[1] for line in javascript.read_text(file).split("\n")]
        pairs = enumerate(itertools.pairwise([*lines, ""]), 1)
        secrets = {number for number, (line, following) in pairs if _holds_credential(line, following)}
        fix = f"Delete it, and replace the credential. {_OR_ALLOW}"
        yield from _named("problem", "credential", "Probably a credential in clear", name, sorted(secrets), fix)
        orders = (number for number, line in enumerate(lines, 1) if hidden(line, memory.clean(line)))
        said = "Tries to instruct the model (the bridge leaves it out, omp does not)"
        yield from _named("problem", "instruction", said, name, orders, f"Delete it. {_OR_ALLOW}")
        if name == memory.LESSONS_FILE:
            names = (n for n, line in enumerate(lines, 1) if n not in secrets and memory.redact(line) != line)
            said = "omp takes a name for a token, so both models see [REDACTED] in part of it"
            yield from _named("note", "mangled", said, name, names, "If the name matters, write it another way.")

    def _compare(self, summary: bytes | None, lessons: bytes | None, context: Context) -> Point:
        project = self._place.project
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
        both = f"The bridge and {context.oracle.name}"
        if differing:
            fix = "Report it as a fault of omp-conformance, with that version of omp."
            return Point("problem", "agreement", f"{both} DISAGREE on these files in {', '.join(differing)}.", fix)
        return Point("ok", "agreement", f"{both} agree on these files.")


def _named(level: Level, kind: str, what: str, file: str, numbers: Iterable[int], fix: str) -> Iterator[Point]:
    if ranges := _ranges(numbers):
        yield Point(level, kind, f"{what}: {file}, {ranges}.", fix)


def _room(lessons: bytes | None) -> Iterator[Point]:
    name = memory.LESSONS_FILE
    yield Point("ok", "lessons", f"Lessons: {occupancy(memory.learn(lessons, '').lessons)}.")
    if dropped := memory.learn(lessons, _NEW_LESSON).evicted:
        said = f"omp's next write drops the last {dropped} in {name}, and by default the bridge refuses to write."
        yield Point("problem" if dropped > 1 else "note", "full", said, _MAKE_ROOM)
    if lessons == b"":
        said = f"{name} has zero bytes, so the bridge refuses to write it."
        yield Point("problem", "empty-file", said, "Remove the file, or give it a first line.")
    lines = enumerate(javascript.read_text(lessons or b"").split("\n"), 1)
    joined = (number for number, line in lines if re.search("\r *- ", line))
    said = "Lessons are divided by CR alone, which omp does not take for a line end, so it miscounts them"
    yield from _named("problem", "line-ends", said, name, joined, "Save the file with LF or CRLF line ends.")


def _window(summary: bytes | None, lessons: bytes | None, budget: int) -> Iterator[Point]:
    left = omp.tokens_left(omp.window(omp.summary_text(summary), budget), budget)
    cut = {
        memory.SUMMARY_FILE: _outside(summary, omp.summary_text(summary), budget),
        memory.LESSONS_FILE: _outside(lessons, omp.lessons_text(lessons), left),
    }
    fix = f"Shorten the memory, or raise omp's memories.summaryInjectionTokenLimit from {budget}."
    for name, numbers in cut.items():
        yield from _named("note", "window", "Outside the prompt's window, wholly or in part", name, numbers, fix)
    if not any(cut.values()):
        yield Point("ok", "window", "All of the memory fits into the prompt.")


def _encoding(name: str, file: bytes) -> Iterator[Point]:
    if file.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        yield Point("problem", "damage", f"Damage: {name} is UTF-16.", "Save it as UTF-8.")
        return
    lines = list(enumerate(file.split(b"\n"), 1))
    damage = {
        "not UTF-8 (omp's next write makes it permanent)": [
            number for number, line in lines if line.decode(errors="ignore").encode() != line
        ],
        "U+FFFD where a character was lost": [number for number, line in lines if "\ufffd".encode() in line],
        "NUL bytes (from a crash, or from text added as UTF-16)": [number for number, line in lines if b"\0" in line],
    }
    for what, numbers in damage.items():
        yield from _named("problem", "damage", f"Damage, {what}", name, numbers, _RETYPE)


def _read(path: Path) -> bytes | None:
    if path.is_file() and path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise SetupError(f"{path.name} is larger than the limit of {MAX_MEGABYTES} MB")
    return content(str(path))


def _holds_credential(line: str, following: str) -> bool:
    """Also a token that omp redacts for the prompt, since the file keeps it. A private key's body follows its line."""
    return masked(line) != line or ("-----BEGIN" in line and credential_in(line + following) == "a private key")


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
