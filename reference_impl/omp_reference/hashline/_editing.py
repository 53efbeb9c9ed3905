"""One file's edits, from the bounds check through the repairs to the new text.

The order is fixed: refuse lines past the end, restore lost indentation, move inserts, drop echoes, and splice. If the
result does not parse, the edges of the replacements are mended. A doubtful echo is refused unless that succeeds.

Upstream: `apply_edits` in pi-edit's modes/hashline/apply.rs.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from . import _echoes, _edges, _landing
from ._hunks import Edit, Place
from ._refusal import Refusal
from ._source import Source
from ._splice import splice


def edited(source: Source, edits: Iterable[Edit]) -> str:
    placed = _landing.landed([_echoes.reindented(e, source) for e in in_bounds(edits, source)], source)

    final = []
    unsure = None
    for edit in placed:
        cleaned = _echoes.without_echoes(edit, source)
        final.append(cleaned or edit)
        if cleaned is None:
            unsure = unsure or edit

    result = splice(source, final)
    if _may_be_broken(result, final) and (repair := _edges.mended(final, source, result)):
        return repair.text
    if unsure:
        raise Refusal(
            "ambiguous",
            f"the body for lines {unsure.first} to {unsure.last} repeats a line beside them, "
            "and is too short for the range without it",
        )
    return result.text


def _may_be_broken(result: Source, edits: list[Edit]) -> bool:
    """Where the grammar is missing, the repairs are still looked for: the patch stands if none needs a tree."""
    if result.language is None or not any(edit.replaces for edit in edits):
        return False
    return result.language.package is None or not result.parses


def in_bounds(edits: Iterable[Edit], source: Source) -> Iterator[Edit]:
    size = len(source.lines)
    for edit in edits:
        if edit.place is not Place.RANGE and not edit.rows:
            continue
        if edit.last > size:
            raise Refusal("out_of_range", f"line {edit.last} is past the end of the file")
        # The piece after the final newline can be named, but removing it would take the newline.
        if edit.place is Place.RANGE and edit.last == size > 1 and not source.lines[-1]:
            edit = replace(edit, last=size - 1)
        if edit.rows or edit.length:
            yield edit
