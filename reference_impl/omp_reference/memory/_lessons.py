"""Adding a lesson to `learned.md`.

The lesson is cleaned and cut to 2,000 UTF-16 units, and its context to 400. If no lesson is left, nothing is written.
A line of the file is a lesson if it starts with `- ` after any blanks. Copies of the new line are dropped, and it goes
above the first lesson, or last if there is none. Lessons past the hundredth are dropped from the bottom. Every other
line stays where it is, and the file ends with a newline.

Upstream: `saveLearnedLesson` and `appendLearnedLine` in src/memories/index.ts.
"""

from typing import NamedTuple

from .. import _js
from ._cleaning import capped, clean

MAX_LESSONS = 100
MAX_CONTENT = 2000
MAX_CONTEXT = 400
LONGEST_LINE = MAX_CONTENT + MAX_CONTEXT + len("-  _(context: )_")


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

    lines = [line for line in lines if new not in line or _js.trim(line) != new]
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
    return line.lstrip(_js.WHITESPACE).startswith("- ")
