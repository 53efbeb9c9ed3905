"""Moving a `>N` insert to where its indentation says that it belongs.

A body that is indented less than line N moves below the closing brackets that follow. A `>N*` body that is indented
more than the block's closing brackets moves above them. Failing both, a whole construct that is put, outdented, right
below the first line of another moves below the end of that one, if the file then parses.

Upstream: `apply_edits` in pi-edit's modes/hashline/apply.rs (`repairAfterInsertLandings` in omp 17, which lacks the
third rule).
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ._hunks import Edit, Place, runs
from ._source import Source
from ._splice import splice
from ._text import depth, indent, is_blank, is_closer, is_inside


def landed(edits: Sequence[Edit], source: Source) -> list[Edit]:
    """No insert crosses a line that an edit names."""
    result = list(edits)
    named = {number for run in runs(edits) for number in run}
    for index, edit in enumerate(edits):
        level = _level(edit.rows) if edit.place is Place.AFTER else None
        if level is None:
            continue
        line = _past_closers(edit, level, source, named) or _into_block(edit, level, source, named)
        if line:
            result[index] = replace(edit, first=line, last=line)
            continue
        for line in _construct_ends(edit, level, source, named):
            result[index] = replace(edit, first=line, last=line)
            if splice(source, result).parses:
                break
            result[index] = edit
    return result


def _level(rows: Sequence[str]) -> str | None:
    """The least indentation of a body. None if it only closes brackets, or mixes tabs and spaces."""
    filled = [row for row in rows if not is_blank(row)]
    if all(map(is_closer, filled)):
        return None
    level = indent(filled[0])
    for other in map(indent, filled):
        if level.startswith(other):
            level = other
        elif not other.startswith(level):
            return None
    return level


def _past_closers(edit: Edit, level: str, source: Source, named: set[int]) -> int | None:
    """A body shallower than its line goes below the closers that follow, down to its own level."""
    anchor = source.line(edit.first)
    if is_blank(anchor) or not is_inside(indent(anchor), level):
        return None
    landing = None
    for number, line in source.filled(edit.first + 1, 1):
        if not is_closer(line) or not line.startswith(level):
            break
        if number in named:
            return None
        landing = number
        if indent(line) == level:
            break
    return landing


def _into_block(edit: Edit, level: str, source: Source, named: set[int]) -> int | None:
    """A `>N*` body deeper than the block's last closers goes above them."""
    if edit.opener is None or is_blank(source.line(edit.first)):
        return None
    for number, line in source.filled(edit.first, -1):
        if number <= edit.opener or not is_closer(line) or not is_inside(level, indent(line)):
            return max(number, edit.opener)
        if number != edit.first and number in named:
            return None
    return None


def _construct_ends(edit: Edit, level: str, source: Source, named: set[int]) -> Iterator[int]:
    """Where to try a whole construct that was put, outdented, right after the opener of another."""
    if edit.opener is not None or depth(level) >= depth(source.line(edit.first)):
        return
    around = [s for s in source.enclosing(edit.first) if s.last > edit.first and s.kind != "ERROR"]
    if not any(span.first == edit.first for span in around) or not _ends_in_construct(edit.rows, source):
        return
    clear = edit.first
    for end in sorted({span.last for span in around if depth(source.line(span.first)) <= depth(level)}):
        if not named.isdisjoint(range(clear + 1, end + 1)):
            return
        clear = end
        yield end


def _ends_in_construct(rows: Sequence[str], source: Source) -> bool:
    """Whether the rows, read alone, are a series of nodes of which the last has several lines."""
    body = source.rewritten("\n".join(rows))
    start = end = 0
    for number, _ in body.filled(1, 1):
        if number > end:
            ends = [s.last for s in body.enclosing(number) if s.first == number and s.kind != "ERROR"]
            if not ends:
                return False
            start, end = number, max(ends)
    return end > start
