"""A finding for the HTML page: its input as lines, and two values as the rows of a table with what differs marked."""

import difflib
import itertools
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from omp_conformance.results import Finding

from . import display

CONTEXT_LINES = 2
CONTEXT_CHARACTERS = 60
LONG_INPUT = 24
"""An input of more lines is folded."""
MOST_ALIGNED = 3000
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


class Table(NamedTuple):
    sides: tuple[str, str]
    path: str
    rows: list[Row]


class Field(NamedTuple):
    name: str
    lines: list[str]
    """One, unless the value is a text of several."""


def fields(item: Any, path: str = "") -> Iterator[Field]:
    """An input's parts. A list or an object is taken apart if it holds a text of several lines."""
    if isinstance(item, str | bytes) and len(lines := _lines(item)) > 1:
        yield Field(path, [display.escaped(line, of_bytes=isinstance(item, bytes)) for line in lines])
    elif isinstance(item, dict | list) and (not path or "\\n" in repr(item)):
        for key, inner in item.items() if isinstance(item, dict) else enumerate(item):
            yield from fields(inner, f"{path}{'.' * bool(path)}{display.visible(str(key))}")
    else:
        yield Field(path, [display.value(item, sys.maxsize)])


def tables(finding: Finding, sides: tuple[str, str]) -> Iterator[Table]:
    """Where one side refuses, the other's answer is shown as what it makes of the input."""
    for path, *pair in display.differences(finding):
        answers = [(side, one) for side, one in zip(sides, pair, strict=True) if isinstance(one, dict)]
        if path or len(answers) != 1:
            yield Table(sides, path, rows(*pair))
            continue
        (side, answer), given = answers[0], display.arguments(finding.request or {})
        changed = display.places({key: given[key] for key in answer if key in given}, answer)
        yield Table(sides, path, rows(*(display.ErrorAnswer("accepts") if one is answer else one for one in pair)))
        yield from (Table(("input", side), at, rows(old, new)) for at, old, new in changed)


def rows(left: Any, right: Any) -> list[Row]:
    if display.are_texts(left, right):
        return [*_Texts(left, right).rows(), *[_first_bytes(left, right)] * (left != right)]
    return [Row("same" if left == right else "changed", _whole(left), _whole(right))]


def _whole(item: object) -> Cell:
    if isinstance(item, display.ErrorAnswer):
        return Cell(after=item)
    return Cell(after="\n".join(line for field in fields(item, " ") for line in _labelled(field)))


def _labelled(field: Field) -> list[str]:
    return [f"{name}:", *field.lines] if (name := field.name.lstrip(" .")) else field.lines


def _lines(text: str | bytes) -> list[str]:
    return re.findall("[^\n]*\n|[^\n]+", display.characters(text))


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
        a, b = _lines(self.left), _lines(self.right)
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
            line[start : len(line) - end],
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
