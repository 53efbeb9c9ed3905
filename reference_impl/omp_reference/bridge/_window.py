"""Choosing what of the memory fits into the prompt."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from .. import _js, memory
from ..memory import _injection as omp
from ._files import Ends
from ._instructions import hidden

GAP = "[Lines are left out here for lack of room. memory_read pages through the whole memory.]"


class Shown(NamedTuple):
    summary: str
    lessons: str
    filtered: int
    """How many lines within reach of the window were left out for instructing the model."""


def show(summary: Ends, lessons: Ends, window: str) -> Shown:
    """`omp-parity` needs the two texts whole."""
    first, second = _Lines(summary, str), _Lines(lessons, memory.clean)
    if window == "omp-parity":
        top = _as_omp(first, omp.BUDGET_TOKENS)
        bottom = _as_omp(second, omp.tokens_left(top))
    else:
        top, cut = _whole_lines(first, omp.BUDGET_TOKENS)
        bottom, _ = _whole_lines(second, 0 if cut else omp.tokens_left(top))
    return Shown(*omp.render(top, bottom), first.filtered + second.filtered)


class _Lines:
    """A file's lines, cleaned and filtered only as they are taken from either end."""

    def __init__(self, ends: Ends, clean: Callable[[str], str]) -> None:
        self.whole = ends.tail is None
        self.filtered = 0
        self._clean = clean
        self._front = deque(ends.head.split("\n") if ends.head else ())
        self._back = self._front if ends.tail is None else deque(ends.tail.split("\n"))

    def both_ends(self, room: int) -> tuple[list[str], list[str]]:
        """From each end, the fewest lines that overfill `room`, or as many as are left."""
        head = self._take(self._front, deque.popleft, room)
        return head, self._take(self._back, deque.pop, room)[::-1]

    def _take(self, lines: deque[str], pop: Callable[[deque[str]], str], room: int) -> list[str]:
        taken, used = [], -1
        while lines and used <= room:
            line = self._clean(raw := pop(lines))
            if hidden(raw, line):
                self.filtered += 1
            else:
                taken.append(line)
                used += _js.length(line) + 1
        return taken


def _as_omp(lines: _Lines, tokens: int) -> str:
    head, tail = lines.both_ends(tokens * omp.UNITS_PER_TOKEN)
    return omp.window("\n".join(head + tail), tokens)


def _whole_lines(lines: _Lines, tokens: int) -> tuple[str, bool]:
    """The lines that lie wholly within omp's window, and whether any were cut."""
    room = tokens * omp.UNITS_PER_TOKEN
    head, tail = lines.both_ends(room)
    if lines.whole:
        head = tail = head + tail
        if _js.length(text := "\n".join(head)) <= room:
            return _js.trim(text), False
    share = int(room * omp.HEAD_SHARE)
    first, last = _fitting(head, share), _fitting(tail[::-1], room - share)[::-1]
    return _js.trim("\n".join([*first, GAP, *last])), True


def _fitting(lines: list[str], room: int) -> list[str]:
    for count, line in enumerate(lines):
        room -= _js.length(line) + 1
        if room < -1:
            return lines[:count]
    return lines
