"""Looking again after a write, and putting back what a race with omp has cost either side.

omp takes no lock. It reads learned.md, and a moment later opens it and writes in place. If the bridge replaces the
file in between, one of two things happens:

- omp has the old file open, or wrote to it just after the bridge's last check. omp's lesson is then in a file that
  has no name any more, but that the bridge still holds.
- omp opens the new file, and overwrites it with text that lacks the bridge's lesson.

So the bridge waits, reads both files, and adds what is missing. That is a write like the first, and is watched in
turn. Only an omp that stalls within one write for longer than the wait escapes this.
"""

import codecs
import contextlib
import os
import time

from ..memory._lessons import is_lesson
from . import _files
from ._gates import Refused
from ._lock import locked
from ._replacing import Replacer

WAIT = 0.25
"""Seconds. omp's read and write are about a millisecond apart, and a model's turn takes far longer than this."""
PATIENCE = 15
"""Seconds for all rounds together, which is within the plugin's own time limit."""

_LOCK_TIMEOUT_MS = 1000


def watch(replacer: Replacer, line: bytes) -> list[bytes]:
    """Follows a write of `line`. Returns the lines that are missing and could not be put back, usually none."""
    deadline = time.monotonic() + PATIENCE
    pause = WAIT
    while True:
        time.sleep(pause)
        now = _files.content(replacer.target) or b""
        wanted, residues = _to_mend(replacer, line)
        if _mended(now, wanted, residues) == now:
            return []
        if time.monotonic() > deadline:
            return _missing(now, wanted)
        pause = _files.PAUSE
        with contextlib.suppress(Refused), locked(os.path.dirname(replacer.target), _LOCK_TIMEOUT_MS):
            old = replacer.settled()
            # A file of zero bytes is one that omp is about to fill.
            if not old or old.data:
                replacer.replace(old, _mended(old.data if old else b"", wanted, residues))
            # Whoever has put the lines back, a write of omp's that began before may still undo it.
            pause = WAIT


def _to_mend(replacer: Replacer, line: bytes) -> tuple[list[bytes], list[bytes]]:
    """The lines that the file must have, oldest first, and ends that it must not have."""
    wanted, residues = [line], []
    for before, file in replacer.displaced:
        file.seek(0)
        after = file.read()
        wanted += _missing(before, _lines(after)[:-1])[::-1]
        # omp writes over a longer text and only then shortens the file. The bridge has read it in between.
        if after.endswith(b"\n") and after != before and before.startswith(after):
            residues.append((b"\n" + after).rsplit(b"\n", 2)[1] + b"\n" + before[len(after) :])
    return wanted, residues


def _mended(data: bytes, wanted: list[bytes], residues: list[bytes]) -> bytes:
    """Lessons go where omp puts them, and other lines last. Nothing is evicted: omp's next write sees to that."""
    for residue in residues:
        if data.endswith(residue):
            data = data.removesuffix(residue.partition(b"\n")[2])
    missing = _missing(data, wanted)[::-1]
    if not missing:
        return data
    lines = _lines(data.removesuffix(b"\n")) if data else []
    top = next((at for at, line in enumerate(lines) if _is_lesson(line)), len(lines))
    lines[top:top] = filter(_is_lesson, missing)
    lines += [line for line in missing if not _is_lesson(line)]
    mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
    return mark + b"\n".join(lines) + b"\n"


def _missing(data: bytes, wanted: list[bytes]) -> list[bytes]:
    present = {b"", *map(bytes.strip, _lines(data))}
    return [line for line in dict.fromkeys(wanted) if line.strip() not in present]


def _lines(data: bytes) -> list[bytes]:
    return data.removeprefix(codecs.BOM_UTF8).split(b"\n")


def _is_lesson(line: bytes) -> bool:
    return is_lesson(line.decode(errors="replace"))
