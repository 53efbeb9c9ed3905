"""Carrying out edits exactly as they stand.

Every number refers to the text before any edit, so the order of hunks matters only among those at one place. `<1`
and `>$` are filled last. They keep the final newline as it is, and add none to an empty file.

Upstream: `materialize` in pi-edit's modes/hashline/apply.rs.
"""

from collections import defaultdict
from collections.abc import Sequence

from ._hunks import Edit, Place
from ._source import Source


def splice(source: Source, edits: Sequence[Edit]) -> Source:
    """At one line the order is: rows before it, its replacement, the line if it stays, rows after it."""
    rows: dict[tuple[Place, int], list[str]] = defaultdict(list)
    for edit in edits:
        rows[edit.place, edit.first] += edit.rows
    gone = removed_lines(edits)
    source.budget.spend(len(edits) + len(gone), "trying repairs")

    lines: list[str] = []
    done = 0
    for number in sorted(gone | {edit.first for edit in edits if edit.anchored}):
        lines += source.lines[done : number - 1]
        lines += rows.get((Place.BEFORE, number), ())
        lines += rows.get((Place.RANGE, number), ())
        if number not in gone:
            lines.append(source.line(number))
        lines += rows.get((Place.AFTER, number), ())
        done = number
    lines += source.lines[done:]

    # The two ends are filled last, and look at the text as it is by then.
    if head := rows[Place.START, 0]:
        lines = head if lines == [""] else head + lines
    if tail := rows[Place.END, 0]:
        if lines == [""]:
            lines = tail
        elif lines[-1:] == [""]:
            lines[-1:-1] = tail
        else:
            lines += tail
    return source.rewritten("\n".join(lines))


def removed_lines(edits: Sequence[Edit]) -> set[int]:
    # Blocks may overlap without limit, so each line is visited once however many ranges hold it.
    spans = []
    for edit in edits:
        if edit.place is Place.RANGE and edit.spared:
            spans += [(edit.first, edit.spared), (edit.spared + 1, edit.last + 1)]
        elif edit.place is Place.RANGE:
            spans.append((edit.first, edit.last + 1))
    gone: set[int] = set()
    reached = 0
    for start, stop in sorted(spans):
        gone.update(range(max(start, reached), stop))
        reached = max(reached, stop)
    return gone
