"""One bridge writer at a time. The kernel holds the lock, so it ends with its process and is never stale."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator

from ._gates import Refused

_POLL = 0.005

if sys.platform == "win32":
    import msvcrt

    from ._places import own_folder

    def _handle(folder: str) -> int:
        """Windows cannot lock a folder, so one file under dsh's home stands for them all."""
        os.makedirs(own_folder(), exist_ok=True)
        return os.open(os.path.join(own_folder(), "lock"), os.O_RDWR | os.O_CREAT)

    def _take(handle: int) -> None:
        msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _handle(folder: str) -> int:
        """Locking the folder itself puts nothing into it, and binds writers with different dsh homes too."""
        return os.open(folder, os.O_RDONLY)

    def _take(handle: int) -> None:
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextlib.contextmanager
def locked(folder: str, timeout_ms: int) -> Iterator[None]:
    deadline = time.monotonic() + timeout_ms / 1000
    handle = _handle(folder)
    try:
        while not _taken(handle):
            if time.monotonic() >= deadline:
                message = f"Another writer has held this project's memory for {timeout_ms} ms. Try again."
                raise Refused("lock_timeout", message)
            time.sleep(_POLL)
        yield
    finally:
        os.close(handle)


def _taken(handle: int) -> bool:
    try:
        _take(handle)
    except (BlockingIOError, PermissionError):
        return False
    return True
