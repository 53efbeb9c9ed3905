"""Choosing what of the memory fits into the prompt."""

from collections import deque
from collections.abc import Callable

from .. import _js, memory
from ..memory import _injection as omp
from ._files import Ends
from ._screening import Screen, divisible

GAP = "[Lines are left out here for lack of room. memory_read pages through the whole memory.]"

_SPARE_SHARE = 0.1
"""So much of each side of the window may stay empty, for the sake of cutting prose at a line's end."""


def show(summary: Ends, lessons: Ends, window: str, budget: int, screen: Screen) -> memory.Injection:
    """`omp-parity` needs the two texts whole."""
    first, second = _Lines(summary, screen, lessons=False), _Lines(lessons, screen, lessons=True)
    if window == "omp-parity":
        top = _as_omp(first, budget)
        bottom = _as_omp(second, omp.tokens_left(top, budget))
    else:
        top, cut = _whole_lines(first, budget)
        bottom, _ = _whole_lines(second, 0 if cut else omp.tokens_left(top, budget))
    return omp.render(top, bottom)


class _Lines:
    """A file's lines, screened only as they are taken from either end."""

    def __init__(self, ends: Ends, screen: Screen, *, lessons: bool) -> None:
        self.whole = ends.tail is None
        self.lessons = lessons
        self._screen = screen
        self._front = deque(screen.lines(ends.head))
        self._back = self._front if ends.tail is None else deque(screen.lines(ends.tail))

    def both_ends(self, room: int) -> tuple[list[str], list[str]]:
        """From each end, the fewest lines that overfill `room`, or as many as are left."""
        head = self._take(self._front, deque.popleft, room)
        return head, self._take(self._back, deque.pop, room)[::-1]

    def _take(self, lines: deque[str], pop: Callable[[deque[str]], str], room: int) -> list[str]:
        taken, used = [], -1
        while lines and used <= room:
            if (line := self._screen.passed(pop(lines), lesson=self.lessons)) is not None:
                taken.append(line)
                used += _js.length(line) + 1
        return taken


def _as_omp(lines: _Lines, tokens: int) -> str:
    head, tail = lines.both_ends(tokens * omp.UNITS_PER_TOKEN)
    return omp.window("\n".join(head + tail), tokens)


def _whole_lines(lines: _Lines, tokens: int) -> tuple[str, bool]:
    """omp's window less the lines that it cuts through, where they can be spared; and whether there is a gap."""
    room = tokens * omp.UNITS_PER_TOKEN
    head, tail = lines.both_ends(room)
    if lines.whole:
        head = tail = head + tail
        if _js.length(text := "\n".join(head)) <= room:
            return _js.trim(text), False
    share = int(room * omp.HEAD_SHARE)
    first = _fitting(head, share, lines.lessons, lambda line, size: _js.cut(line, stop=size))
    last = _fitting(tail[::-1], room - share, lines.lessons, lambda line, size: _js.cut(line, start=-size))
    return _js.trim("\n".join([*first, GAP, *last[::-1]])), True


def _fitting(lines: list[str], room: int, lessons: bool, piece: Callable[[str, int], str]) -> list[str]:
    left = room
    for count, line in enumerate(lines):
        if _js.length(line) > left:
            worth_cutting = left > room * _SPARE_SHARE and divisible(line, lessons)
            return [*lines[:count], piece(line, left)] if worth_cutting else lines[:count]
        left -= _js.length(line) + 1
    return lines
