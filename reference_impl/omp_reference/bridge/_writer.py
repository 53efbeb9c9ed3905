"""Storing a lesson on disk: lock, read, merge, check, replace; then wait and look again."""

import contextlib
import os
import time
from typing import NamedTuple

from .. import _js, memory
from . import _files
from ._gates import Refused, admit, merge
from ._lock import locked
from ._masking import masked
from ._mending import watch
from ._options import Options
from ._places import Place
from ._replacing import Replacer
from ._splits import splits


class Stored(NamedTuple):
    line: str
    write: memory.Write
    doubt: str | None = None
    """What went wrong after the write."""


def store(place: Place, content: str, context: str | None, options: Options) -> Stored:
    line = admit(content, context, options)
    target = os.path.realpath(place.lessons)  # A symlink stays one.
    with contextlib.closing(Replacer(target)) as replacer:
        try:
            _require_folder(place)
            write = _write(replacer, content, context, options)
        except OSError as error:
            advice = "Ask the user to look at the file, its folder and the disk."
            raise Refused("io", f"{place.lessons} is as it was: {error.strerror}. {advice}") from error
        return Stored(line, write, _doubt(replacer, _js.to_bytes(line)))


def _require_folder(place: Place) -> None:
    try:
        os.stat(os.path.join(place.folder, "."))
    except (FileNotFoundError, NotADirectoryError):
        why = " Also, ".join(split.message for split in splits(place)) or place.why_no_folder
        raise Refused(
            "no_directory",
            f"omp has no memory folder for this project ({place.folder}), and the bridge never creates one. "
            f"Tell the user: {why}",
        ) from None


def _write(replacer: Replacer, content: str, context: str | None, options: Options) -> memory.Write:
    with locked(os.path.dirname(replacer.target), options["lockTimeoutMs"]):
        for _ in range(_files.ATTEMPTS):
            old = replacer.settled()
            write = merge(old.data if old else None, content, context, options)
            if replacer.replace(old, write.file or b""):
                return write
            time.sleep(_files.PAUSE)
    raise Refused("conflict", "learned.md kept changing, or could not be checked just before the write. Try again.")


def _doubt(replacer: Replacer, line: bytes) -> str | None:
    try:
        lost = watch(replacer, line)
    except OSError as error:
        return f"learned.md was written but could not be read back: {error.strerror}"
    theirs = " ".join(masked(memory.clean(one.decode(errors="replace"))) for one in lost if one != line)
    doubt = theirs and f"another program wrote this to learned.md meanwhile, and it must be saved again: {theirs}"
    if line in lost:
        raise Refused("conflict", f"Another program kept writing over the lesson. Try again. {doubt}".strip())
    return doubt or None
