"""Myers' diff with omp's choice among equally short scripts, which decides where a stale patch lands.

omp follows jsdiff: a diagonal is entered by a removal if that gets at least as far into the old text
as an addition would, and the first path to finish wins, counting from the side of most additions.

Upstream: the line map of pi-edit's modes/hashline/recovery.rs (`buildLineMap` in omp 17).
"""

from collections.abc import Sequence
from typing import NamedTuple

from ._refusal import Budget


class _Match(NamedTuple):
    """`length` equal items, and the matches before them on the same path."""

    old: int
    new: int
    length: int
    earlier: "_Match | None"


def surviving(old: Sequence[str], new: Sequence[str], budget: Budget) -> dict[int, int]:
    """For each line of `old` that is still in `new`, how far it moved. Lines count from 1."""
    moved: dict[int, int] = {}
    match = _shortest_path(old, new, budget)
    while match:
        moved |= dict.fromkeys(range(match.old + 1, match.old + match.length + 1), match.new - match.old)
        match = match.earlier
    return moved


def _shortest_path(old: Sequence[str], new: Sequence[str], budget: Budget) -> _Match | None:
    old_size, new_size = len(old), len(new)
    # By diagonal (items removed less items added): how far into `old` the best path gets, and its matches.
    entries: dict[int, tuple[int, _Match | None]] = {0: (0, None)}
    # Once a path touches an edge of the grid, no diagonal beyond it can finish sooner.
    lowest, highest = -new_size, old_size
    while True:
        following: dict[int, tuple[int, _Match | None]] = {}
        steps = 0
        for diagonal, (start, matches) in entries.items():
            x, y = start, start - diagonal
            while x < old_size and y < new_size and old[x] == new[y]:
                x, y = x + 1, y + 1
            steps += 2 + x - start
            if x > start:
                matches = _Match(start, start - diagonal, x - start, matches)
            if x == old_size and y == new_size:
                return matches
            if x == old_size:
                highest = min(highest, diagonal - 1)
            if y == new_size:
                lowest = max(lowest, diagonal + 1)
            # Diagonals ascend, so a removal into `diagonal - 1` is already on record.
            if y < new_size and following.get(diagonal - 1, (-1,))[0] <= x:
                following[diagonal - 1] = x, matches
            if x < old_size:
                following[diagonal + 1] = x + 1, matches
        budget.spend(steps, "comparing the file with the version that was read")
        entries = {diagonal: entry for diagonal, entry in following.items() if lowest <= diagonal <= highest}
