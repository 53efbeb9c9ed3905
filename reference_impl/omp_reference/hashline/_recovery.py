"""Moving a patch written for an older version of a file onto the file as it is now.

The two versions are compared line by line. The patch is moved if every line that it names is still there, all of them
have moved by the same distance, and their neighbours confirm that they are the same lines and not look-alikes.

Upstream: `try_recover` in pi-edit's modes/hashline/recovery.rs.
"""

from collections import Counter
from dataclasses import replace

from . import _diff
from ._hunks import Edit, Hunk, runs
from ._refusal import Refusal
from ._source import Source


def rebase(hunks: list[Hunk], read: Source, current: Source) -> list[Hunk]:
    """Shift all hunks by one distance, or refuse.

    Every line that a hunk names must survive. Each run of such lines also needs a witness: a line next to
    it that moved as it did. If any of the run's text occurs twice, every line next to it must be one.
    """
    targets = list(runs(hunk.edit for hunk in hunks))
    old, new = terminated(read), terminated(current)
    # A rewritten file is the dearest to diff, and the answer is plain without.
    hopeless = not set(new).issuperset(old[targets[0].start - 1 : targets[0].start])
    moved = {} if hopeless else _diff.surviving(old, new, current.budget)
    distance = moved.get(targets[0].start, 0)
    repeated = {line for source in (read, current) for line, n in Counter(source.lines).items() if n > 1}

    def require(number: int) -> None:
        if moved.get(number) != distance:
            fate = "moved apart from the other hunks" if number in moved else "changed"
            raise Refusal("stale", f"line {number} has {fate} since the file was read")

    for run in targets:
        for number in run:
            require(number)
        beside = [n for n in (run.start - 1, run.stop) if 1 <= n <= len(read.lines)]
        witnesses = sum(moved.get(number) == distance for number in beside)
        if not witnesses or (witnesses < len(beside) and any(read.line(n) in repeated for n in run)):
            raise Refusal("stale", f"the lines around line {run.start} have changed since the file was read")
    for hunk in hunks:
        if hunk.edit.opener:
            require(hunk.edit.opener)
    return [replace(hunk, edit=_shifted(hunk.edit, distance)) for hunk in hunks]


def terminated(source: Source) -> list[str]:
    """Lines with their LF: a last line that lacks it is another line, and nothing follows the last LF."""
    *whole, rest = source.lines
    return [line + "\n" for line in whole] + ([rest] if rest else [])


def _shifted(edit: Edit, distance: int) -> Edit:
    if not edit.anchored:
        return edit
    opener = edit.opener and edit.opener + distance
    return replace(edit, first=edit.first + distance, last=edit.last + distance, opener=opener)
