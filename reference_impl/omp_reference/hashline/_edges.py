"""Repairs that need a grammar: a range that took one line too many, or a body that repeats one.

They are tried only when the patched file does not parse. Each replacement offers a few other readings of itself:
without its echoes, or with the first or last line of its range left in the file. The cheapest mix of readings that
parses is used, provided that no other as cheap gives another text. If there is none the patch stands as written,
unless it removes a needed line on either side of which the body could belong: then it is refused.

Upstream: `group_variants` and its caller in pi-edit's modes/hashline/apply.rs (`repairBoundaryVariants` in omp 17).
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, product
from typing import NamedTuple

from ._echoes import echoes, trimmed
from ._hunks import Edit
from ._refusal import Refusal
from ._source import Source
from ._splice import removed_lines, splice
from ._text import depth, is_blank, is_closer

_MAX_MIXES = 512
"""omp keeps this many of the cheapest mixes, so a repair beyond them must not be found here either."""


class _Mix(NamedTuple):
    cost: tuple[int, int, int]
    """Edits changed, then lines kept, then rows dropped."""
    changes: tuple[tuple[int, Edit], ...]

    def joined(self, other: "_Mix") -> "_Mix":
        (a, b, c), (x, y, z) = self.cost, other.cost
        return _Mix((a + x, b + y, c + z), self.changes + other.changes)


_AS_WRITTEN = _Mix((0, 0, 0), ())


def mended(edits: Sequence[Edit], source: Source, broken: Source) -> Source | None:
    """The one best repair of `broken`, which is what the edits give as written."""
    gone = removed_lines(edits)
    mixes = [_AS_WRITTEN]
    doubtful = None
    for index, edit in enumerate(edits):
        if not edit.replaces:
            continue
        edges = _Edges(source, edit.first, edit.last, _true_end(edit, source, gone))
        options = [_AS_WRITTEN]
        for top, bottom in product(*(sorted({0, count}) for count in echoes(edit, source))):
            shorter = trimmed(edit, top, bottom)
            if top + bottom >= len(edit.rows) or all(map(is_blank, shorter.rows)):
                continue
            if top + bottom:
                options.append(_Mix((1, 0, top + bottom), ((index, shorter),)))
            if kept := edges.keeping_one(shorter):
                options.append(_Mix((1, 1, top + bottom), ((index, kept),)))
            if not doubtful and edges.in_doubt(shorter.rows):
                doubtful = edit
        if len(options) > 1:
            source.budget.spend(len(mixes) * len(options), "trying repairs")
            options.sort(key=_cost)
            mixes = sorted((a.joined(b) for a, b in product(mixes, options)), key=_cost)[:_MAX_MIXES]

    repair = _only_cheapest(mixes[1:], edits, source, broken)
    if repair is None and doubtful:
        raise Refusal(
            "ambiguous",
            f"the file needs line {doubtful.first} to parse, and the body could go on either side of it",
        )
    return repair


def _cost(mix: _Mix) -> tuple[int, int, int]:
    return mix.cost


def _only_cheapest(mixes: list[_Mix], edits: Sequence[Edit], source: Source, broken: Source) -> Source | None:
    for _, equals in groupby(mixes, _cost):
        found = None
        for mix in equals:
            changes = dict(mix.changes)
            trial = splice(source, [changes.get(index, edit) for index, edit in enumerate(edits)])
            if trial.text != broken.text and trial.parses:
                if found and found.text != trial.text:
                    return None
                found = trial
        if found:
            return found
    return None


def _true_end(edit: Edit, source: Source, gone: set[int]) -> int:
    """The last line of the range that is really lost: one with a twin that stays just below it is not."""
    end = edit.last
    for below in range(edit.last + 1, min(edit.last + edit.length, len(source.lines) + 1)):
        if below in gone or source.line(below) != source.line(end):
            break
        end -= 1
    return end


@dataclass(frozen=True)
class _Edges:
    """The lines at the two ends of a range, judged against a body by indentation and by syntax."""

    source: Source
    first: int
    last: int
    end: int

    def keeping_one(self, edit: Edit) -> Edit | None:
        """The edit with one end of its range left in the file, if the body looks to have forgotten it."""
        if 1 < edit.length < len(edit.rows):
            return None
        top, bottom = _outer_depths(edit.rows)
        short = self.first < self.end < self.last and len(edit.rows) < edit.length
        if self.first < self.end and self._follows_first(top, short) and self._needed(self.first):
            return replace(edit, first=self.first + 1)
        precedes_end = bottom > self._depth(self.end) and self._nearest(self.end, -1) in (None, bottom)
        if precedes_end and (short or self._needed(self.end)):
            return replace(edit, spared=self.end)
        return None

    def in_doubt(self, rows: Sequence[str]) -> bool:
        """Whether the first line is needed while the body's indentation does not say on which side."""
        top, bottom = _outer_depths(rows)
        level = self._depth(self.first)
        if self.first == self.end:
            unplaced = bottom == level
        else:
            unplaced = top > level and (self._nearest(self.first, -1) or 0) > level
        return unplaced and self.source.parses and self._needed(self.first)

    def _follows_first(self, top: int, short: bool) -> bool:
        if is_closer(self.source.line(self.first)) and top == self._depth(self.first) == self._depth(self.last):
            return True
        return self._nearest(self.first, 1) in (None, top) and (short or self.source.closes_by(self.first, self.last))

    def _needed(self, number: int) -> bool:
        """Whether the file stops parsing without this line. If it never parsed, any line may be needed."""
        if not self.source.parses:
            return True
        lines = self.source.lines
        return not self.source.rewritten("\n".join(lines[: number - 1] + lines[number:])).parses

    def _depth(self, number: int) -> int:
        return depth(self.source.line(number))

    def _nearest(self, number: int, step: int) -> int | None:
        """The depth of the next line above or below that is not blank."""
        return next((depth(line) for _, line in self.source.filled(number + step, step)), None)


def _outer_depths(rows: Sequence[str]) -> tuple[int, int]:
    filled = [row for row in rows if not is_blank(row)]
    return depth(filled[0]), depth(filled[-1])
