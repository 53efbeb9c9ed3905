"""Repairs of a replacement that need only its text: repeated neighbours and lost indentation.

An echo is a run of rows at the top of a body that repeats the lines just above the range, or at the bottom that
repeats those just below it. Echoes on both sides are dropped if exactly as many rows remain as the range has lines.
An echo on one side is dropped if at least that many remain, and makes the hunk doubtful if fewer do. Beside a range
of one line it is kept, unless it repeats decorators.

Upstream: `repair_indentation` and `normalize_echoes` in pi-edit's modes/hashline/apply.rs.
"""

from collections.abc import Sequence
from dataclasses import replace

from ._hunks import Edit
from ._source import Source
from ._text import SPACE, indent, is_blank, is_inside

_ANNOTATIONS = {"annotation", "marker_annotation", "decorator", "attribute_item", "inner_attribute_item"}


def reindented(edit: Edit, source: Source) -> Edit:
    """Put back the indentation of a body that was retyped, line for line, out of the `{` above it."""
    if not edit.replaces or len(edit.rows) != edit.length or edit.first == 1:
        return edit
    above = source.line(edit.first - 1)
    fell_out = (
        above.rstrip(SPACE).endswith("{")
        and is_inside(indent(source.line(edit.first)), indent(above))
        and not is_inside(indent(edit.rows[0]), indent(above))
    )
    if not fell_out:
        return edit
    unchanged = [
        (indent(old), indent(new))
        for old, new in zip(source.lines[edit.first - 1 : edit.last], edit.rows, strict=True)
        if old.lstrip(SPACE) == new.lstrip(SPACE) != ""
    ]
    if len(unchanged) < 2 or len(unchanged) <= len(edit.rows) / 2:
        return edit
    lost = unchanged[0][0].removesuffix(unchanged[0][1])
    if any(old != lost + new for old, new in unchanged):
        return edit
    source.budget.spend(len(lost) * len(edit.rows) // 2, "restoring indentation")
    return replace(edit, rows=[lost + row if row.strip(SPACE) else row for row in edit.rows])


def echoes(edit: Edit, source: Source) -> tuple[int, int]:
    """How many first rows repeat the lines above the range, and how many last rows those below it."""
    size = len(edit.rows)
    above = source.lines[max(0, edit.first - 1 - size) : edit.first - 1]
    below = source.lines[edit.last : edit.last + size]
    return _overlap(above, edit.rows), _overlap(edit.rows, below)


def trimmed(edit: Edit, top: int, bottom: int) -> Edit:
    return replace(edit, rows=edit.rows[top : len(edit.rows) - bottom])


def without_echoes(edit: Edit, source: Source) -> Edit | None:
    """The edit less the rows that only repeat its neighbours.

    None if that leaves too few rows for the range: then the range may be what is wrong.
    """
    if not edit.replaces:
        return edit
    top, bottom = echoes(edit, source)
    spare = len(edit.rows) - top - bottom - edit.length
    if top and bottom:
        return trimmed(edit, top, bottom) if spare == 0 else edit
    repeated = range(edit.first - top, edit.first) or range(edit.last + 1, edit.last + 1 + bottom)
    # Beside a single line, a repeat is taken to be meant, unless it would double a decorator.
    if not repeated or (edit.length == 1 and not all(_is_annotation(source, n) for n in repeated)):
        return edit
    return trimmed(edit, top, bottom) if spare >= 0 else None


def _is_annotation(source: Source, number: int) -> bool:
    return any(s.first == s.last == number and s.kind in _ANNOTATIONS for s in source.enclosing(number))


def _overlap(upper: Sequence[str], lower: Sequence[str]) -> int:
    """The most lines that both end `upper` and start `lower`; 0 if they are all blank.

    This is the Knuth-Morris-Pratt prefix function, as trying each length is quadratic.
    """
    items = [*lower, None, *upper]
    border = [0] * len(items)
    for index in range(1, len(items)):
        size = border[index - 1]
        while size and items[size] != items[index]:
            size = border[size - 1]
        border[index] = size + (items[size] == items[index])
    return 0 if all(map(is_blank, lower[: border[-1]])) else border[-1]
