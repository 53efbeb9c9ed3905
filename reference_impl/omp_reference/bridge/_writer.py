"""Storing a lesson on disk: lock, read, merge, check, replace, read back."""

import contextlib
import errno
import os
import sys
import time
from typing import NamedTuple

from .. import _js, memory
from . import _files
from ._files import Version
from ._gates import Refused, admit, merge
from ._lock import locked
from ._options import Options
from ._places import Place

TEMPORARY = ".omp-memory.tmp"
"""One name, used under the lock, so the next write clears what a killed one left."""


class Stored(NamedTuple):
    line: str
    write: memory.Write
    doubt: str | None = None
    """Why the file could not be read back."""


def store(place: Place, content: str, context: str | None, options: Options) -> Stored:
    line = admit(content, context, options)
    try:
        _require_folder(place)
        target = os.path.realpath(place.lessons)  # A symlink stays one.
        with locked(os.path.dirname(target), options["lockTimeoutMs"]):
            for _ in range(_files.ATTEMPTS):
                old = _settled(target)
                write = merge(old.data if old else None, content, context, options)
                if _replace(target, old, write.file or b"") and (stored := _read_back(target, line, write)):
                    return stored
                time.sleep(_files.PAUSE)
    except OSError as error:
        advice = "Ask the user to look at the file, its folder and the disk."
        raise Refused("io", f"{place.lessons} is as it was: {error.strerror}. {advice}") from error
    raise Refused("conflict", "learned.md kept changing, or could not be checked just before the write. Try again.")


def _require_folder(place: Place) -> None:
    try:
        os.stat(os.path.join(place.folder, "."))
    except (FileNotFoundError, NotADirectoryError):
        raise Refused(
            "no_directory",
            f"omp has no memory folder for this project ({place.folder}), and the bridge never creates one. "
            f"Tell the user: {place.why_no_folder}",
        ) from None


def _settled(target: str) -> Version | None:
    """omp ends each write with a newline. A file without one was edited by hand, or is half written."""
    first = _files.version(target)
    if first and first.data and not first.data.endswith(b"\n"):
        time.sleep(_files.PAUSE)
        if _files.version(target) != first:
            raise Refused("torn", "Another program is in the middle of writing learned.md. Try again.")
    return first


def _replace(target: str, old: Version | None, data: bytes) -> bool:
    """Put `data` in the file's place in one step, if the file is still `old`."""
    if old and not (old.mode & 0o222 and os.access(target, os.W_OK)):  # A rename would not ask.
        raise PermissionError(errno.EACCES, "it is write-protected")
    temporary = os.path.join(os.path.dirname(target), TEMPORARY)
    _discard(temporary)
    try:
        _write_new(temporary, data, like=old)
        if not _unchanged(target, old):
            return False
        os.replace(temporary, target)
        return True
    finally:
        _discard(temporary)


def _write_new(temporary: str, data: bytes, like: Version | None) -> None:
    mode = 0o600 if like else 0o666
    with open(temporary, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
        file.write(data)
        file.flush()
        if like and sys.platform != "win32":
            status = os.fstat(file.fileno())
            if (status.st_uid, status.st_gid) != like.owner:
                os.fchown(file.fileno(), *like.owner)
            os.fchmod(file.fileno(), like.mode)
        os.fsync(file.fileno())


def _discard(temporary: str) -> None:
    with contextlib.suppress(OSError):  # If it is in the way, creating it again fails and says so.
        os.unlink(temporary)


def _unchanged(target: str, old: Version | None) -> bool:
    try:
        return _files.version(target) == old
    except OSError:
        return False


def _read_back(target: str, line: str, write: memory.Write) -> Stored | None:
    """None if another writer has already overwritten the lesson."""
    try:
        now = _files.content(target)
    except OSError as error:
        return Stored(line, write, f"learned.md was written but could not be read back: {error.strerror}")
    return Stored(line, write) if now and _js.to_bytes(line + "\n") in now else None
