"""Two values as the rows of a table, with what differs marked."""

import difflib
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import display

CONTEXT_LINES = 2
CONTEXT_CHARACTERS = 60
MOST_MARKED = 400
MOST_ROWS = 60
MOST_ALIGNED = 300
"""Past this many differing lines they are paired in order: aligning them takes quadratic time."""
BYTES_SHOWN = 12


class Cell(NamedTuple):
    number: int | None = None
    before: str = ""
    marked: str = ""
    after: str = ""


class Row(NamedTuple):
    kind: str
    """`same`, `changed`, `gap` (lines left out) or `bytes`."""
    left: Cell = Cell()
    right: Cell = Cell()
    label: str = ""


def rows(left: Any, right: Any) -> list[Row]:
    if not display.are_texts(left, right):
        return [Row("same" if left == right else "changed", _whole(left), _whole(right))]
    found = list(itertools.islice(_Texts(left, right).rows(), MOST_ROWS + 1))
    if len(found) > MOST_ROWS:
        found[-1] = Row("gap", label="more differences follow")
    return found if left == right else [*found, _first_bytes(left, right)]


def _whole(item: object) -> Cell:
    return Cell(after=item if isinstance(item, display.ErrorAnswer) else display.value(item, 2000))


def _first_bytes(left: str | bytes, right: str | bytes) -> Row:
    data = [one if isinstance(one, bytes) else one.encode(errors="surrogatepass") for one in (left, right)]
    at = display.common_start(*data)
    cells = [
        Cell(
            None,
            "".join(f"{byte:02x} " for byte in one[max(0, at - 4) : at]),
            one[at : at + 1].hex() or "(end)",
            "".join(f" {byte:02x}" for byte in one[at + 1 : at + BYTES_SHOWN]),
        )
        for one in data
    ]
    label = f"first difference at byte {at:,} (sizes {len(data[0]):,} and {len(data[1]):,})"
    return Row("bytes", cells[0], cells[1], label)


@dataclass
class _Texts:
    left: str | bytes
    right: str | bytes

    def rows(self) -> Iterator[Row]:
        a, b = (re.findall("[^\n]*\n|[^\n]+", display.characters(one)) for one in (self.left, self.right))
        for same, lefts, rights in _stretches(a, b):
            pairs = list(itertools.zip_longest(lefts, rights))
            hidden = range(CONTEXT_LINES, len(pairs) - CONTEXT_LINES) if same else range(0)
            for at, (i, j) in enumerate(pairs):
                if len(hidden) < 2 or at not in hidden:
                    x, y = "" if i is None else a[i], "" if j is None else b[j]
                    yield Row("same" if same else "changed", self._cell(i, x, y), self._cell(j, y, x))
                elif at == hidden.start:
                    yield Row("gap", label=f"{len(hidden):,} equal lines")

    def _cell(self, index: int | None, line: str, other: str) -> Cell:
        if index is None:
            return Cell()
        start, end = _common_ends(line, other)
        pieces = (
            display.clipped(line[:start], 2 * CONTEXT_CHARACTERS),
            display.clipped(line[start : len(line) - end], MOST_MARKED),
            display.clipped(line[len(line) - end :], 2 * CONTEXT_CHARACTERS),
        )
        return Cell(index + 1, *(display.escaped(one, of_bytes=isinstance(self.left, bytes)) for one in pieces))


def _stretches(a: list[str], b: list[str]) -> Iterator[tuple[bool, range, range]]:
    """Both lists from start to end: whether a stretch is the same in both, and its indexes in each."""
    start, end = _common_ends(a, b)
    lefts, rights = range(start, len(a) - end), range(start, len(b) - end)
    yield True, range(start), range(start)
    if max(len(lefts), len(rights)) > MOST_ALIGNED:
        yield False, lefts, rights
    else:
        matcher = difflib.SequenceMatcher(None, a[start : lefts.stop], b[start : rights.stop])
        for tag, i1, i2, j1, j2 in matcher.get_opcodes():
            yield tag == "equal", lefts[i1:i2], rights[j1:j2]
    yield True, range(lefts.stop, len(a)), range(rights.stop, len(b))


def _common_ends(a: Any, b: Any) -> tuple[int, int]:
    start = display.common_start(a, b)
    return start, display.common_start(a[start:][::-1], b[start:][::-1])
