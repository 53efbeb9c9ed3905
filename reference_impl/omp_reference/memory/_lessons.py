"""Adding a lesson to `learned.md`."""

from typing import NamedTuple

from .. import _js
from ._cleaning import capped, clean

MAX_LESSONS = 100
MAX_CONTENT = 2000
MAX_CONTEXT = 400


class Write(NamedTuple):
    """The outcome of `learn`."""

    file: bytes | None
    """The file afterwards; the same as before if nothing was stored."""
    stored: bool
    lessons: int
    """How many lessons the file holds afterwards."""
    evicted: int
    """How many of the oldest lessons were dropped to make room."""


def learn(file: bytes | None, content: str, context: str | None = None) -> Write:
    """Put a lesson above the first one in the file, dropping its duplicates and all past the hundredth."""
    lines = _js.read_text(file or b"").split("\n")
    if not lines[-1]:
        del lines[-1]
    new = lesson_line(content, context)
    if new is None:
        return Write(file, stored=False, lessons=sum(map(is_lesson, lines)), evicted=0)

    lines = [line for line in lines if _js.trim(line) != new]
    older = [at for at, line in enumerate(lines) if is_lesson(line)]
    evicted = set(older[MAX_LESSONS - 1 :])
    lines = [line for at, line in enumerate(lines) if at not in evicted]
    lines.insert(older[0] if older else len(lines), new)
    return Write(
        _js.to_bytes("\n".join(lines) + "\n"),
        stored=True,
        lessons=len(older) - len(evicted) + 1,
        evicted=len(evicted),
    )


def lesson_line(content: str, context: str | None = None) -> str | None:
    """The line that omp stores for a lesson, or None if cleaning leaves nothing."""
    lesson = capped(clean(content), MAX_CONTENT)
    if not lesson:
        return None
    note = capped(clean(context or ""), MAX_CONTEXT)
    return f"- {lesson} _(context: {note})_" if note else f"- {lesson}"


def is_lesson(line: str) -> bool:
    return _js.trim_start(line).startswith("- ")
