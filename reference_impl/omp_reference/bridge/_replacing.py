"""Putting new bytes in learned.md's place in one step, under the bridge's lock, if nobody has changed it."""

import contextlib
import errno
import os
import sys
import time
from io import BufferedReader

from . import _files
from ._files import Version
from ._gates import Refused

TEMPORARY = ".omp-memory.tmp"
"""One name, used under the lock, so the next write clears what a killed one left."""


class Replacer:
    """Keeps each file that it displaces open: omp writes in place, and may yet write to one of them."""

    def __init__(self, target: str) -> None:
        self.target = target
        self.displaced: list[tuple[bytes, BufferedReader]] = []
        """What each held when it was replaced, and the open file."""

    def close(self) -> None:
        for _, file in self.displaced:
            file.close()

    def settled(self) -> Version | None:
        """omp ends each write with a newline. A file without one was edited by hand, or is half written."""
        first = _files.version(self.target)
        if first and first.data and not first.data.endswith(b"\n"):
            time.sleep(_files.PAUSE)
            if _files.version(self.target) != first:
                raise Refused("torn", "Another program is in the middle of writing learned.md. Try again.")
        return first

    def replace(self, old: Version | None, data: bytes) -> bool:
        """False, with nothing changed, if the file is no longer `old` or that cannot be checked."""
        if old and not (old.mode & 0o222 and os.access(self.target, os.W_OK)):  # A rename would not ask.
            raise PermissionError(errno.EACCES, "it is write-protected")
        temporary = os.path.join(os.path.dirname(self.target), TEMPORARY)
        _discard(temporary)
        try:
            _write_new(temporary, data, like=old)
            return self._displace(temporary, old) if old else _create(temporary, self.target)
        finally:
            _discard(temporary)

    def _displace(self, temporary: str, old: Version) -> bool:
        with contextlib.ExitStack() as stack:
            try:
                file = stack.enter_context(_files.opened(self.target))
                if _files.version_of(file) != old:
                    return False
            except OSError:
                return False
            if sys.platform == "win32":  # It does not replace a file that is open.
                file.close()
            os.replace(temporary, self.target)
            if not file.closed:
                self.displaced.append((old.data, file))
                stack.pop_all()
            return True


def _create(temporary: str, target: str) -> bool:
    """Unlike a rename, a link fails if omp has made the file meanwhile."""
    try:
        os.link(temporary, target)
    except OSError:
        if os.path.lexists(target):
            return False
        os.replace(temporary, target)  # This file system has no hard links.
    return True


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
