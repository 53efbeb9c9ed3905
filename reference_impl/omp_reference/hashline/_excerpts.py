"""The lines that the model is shown, by `read` and in the reply to an edit.

Upstream: `ReadTool` in tools/read.ts; `generate_diff_string` and `build_compact_diff_preview` in pi-edit's
diff_string.rs; and `sanitizeText` in pi-utils, which every tool's result goes through.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from omp_reference import _js

from . import _diff
from ._brackets import other_ends
from ._recovery import terminated
from ._source import Source

_COLUMNS = 768
"""In UTF-16 units."""
_PAGE, _MOST_LINES = 300, 3000
_LEAST_BYTES, _BYTES_A_LINE = 50 * 1024, 512
_READ_ABOVE, _READ_BELOW = 1, 3
_NEAR = (-2, -1, 0, 1, 2)
_LONGEST_RUN, _RUN_ENDS = 5, 2
_UNPRINTED = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Excerpt:
    """Part of a file as the model sees it. `str` gives the header, then `N:line` for each line."""

    path: str
    tag: str
    lines: dict[int, str]

    def rows(self) -> list[str]:
        return [f"{number}:{line}" for number, line in self.lines.items()]

    def __str__(self) -> str:
        return "\n".join([f"[{self.path}#{self.tag}]", *self.rows()])


def of_file(raw: str, source: Source, first: int, count: int | None) -> dict[int, str] | None:
    """`read` ends a line at LF alone, so after a lone CR its numbers are not the editor's."""
    size = min((count + _READ_BELOW if count else _PAGE) + _READ_ABOVE * (first > 1), _MOST_LINES)
    window = _window(raw, first, size, max(_LEAST_BYTES, size * _BYTES_A_LINE))
    if not window:
        return None
    if raw and not source.text:  # A BOM alone.
        return {}
    total = source.text.removesuffix("\n").count("\n") + 1
    lines = {number: source.line(number) for number in other_ends(source, set(window), total)} | window
    return _printed({number: _clipped(line) for number, line in lines.items()})


def of_cells(source: Source, first: int, count: int | None) -> dict[int, str] | None:
    """A notebook is not shown by the page, and its lines are shown whole."""
    size = min(count + _READ_BELOW + _READ_ABOVE * (first > 1) if count else _MOST_LINES, _MOST_LINES)
    window = _window(source.text, first, size, _LEAST_BYTES)
    if not window or not source.text:
        return None
    total = source.text.removesuffix("\n").count("\n") + 1
    return _printed({number: source.line(number) for number in other_ends(source, set(window), total)} | window)


def of_change(before: Source, after: Source) -> dict[int, str]:
    """The new lines, and two on each side of each change. Of a long run of new lines, only the ends."""
    old, new = terminated(before), terminated(after)
    became = {number: number + moved for number, moved in _diff.surviving(old, new, after.budget).items()}
    removed = set(range(1, len(old) + 1)) - became.keys()
    added = set(range(1, len(new) + 1)) - set(became.values())
    by_removed, by_added = ({number + step for number in lines for step in _NEAR} for lines in (removed, added))
    near = {was: now for was, now in became.items() if was in by_removed or now in by_added}

    shown = {*near.values(), *_run_ends(added)}
    shown |= other_ends(after, added | set(near.values()), len(after.lines))
    shown |= {became[was] for was in other_ends(before, removed | set(near), len(before.lines)) if was in became}
    return _printed({number: after.line(number) for number in shown})


def _window(text: str, first: int, size: int, room: int) -> dict[int, str]:
    """Up to `size` lines from the one above `first`, as many as fit in `room` bytes."""
    lines = text.removesuffix("\n").split("\n")
    start = max(1, first - _READ_ABOVE)
    window = {}
    for number, line in enumerate(lines[start - 1 : start - 1 + size] if first <= len(lines) else (), start):
        room -= len(line.encode()) + (number > start)
        if room < 0:
            break
        window[number] = line
    return window


def _run_ends(numbers: set[int]) -> Iterator[int]:
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield from run if len(run) <= _LONGEST_RUN else run[:_RUN_ENDS] + run[-_RUN_ENDS:]


def _clipped(line: str) -> str:
    units = line.encode("utf-16-le")
    return line if len(units) <= 2 * _COLUMNS else units[: 2 * _COLUMNS].decode("utf-16-le", "surrogatepass") + "…"


def _printed(lines: dict[int, str]) -> dict[int, str]:
    """In order, without colour codes and control characters. A clipped half of a pair takes each U+FFFD with it."""
    if any(_js.well_formed(line) != line for line in lines.values()):
        lines = {number: _js.well_formed(line).replace("\ufffd", "") for number, line in lines.items()}
    return {number: _UNPRINTED.sub("", lines[number]) for number in sorted(lines)}
