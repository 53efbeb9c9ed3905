"""Reading omp's files, which omp may be rewriting at that moment."""

import errno
import os
import stat
import time
from collections.abc import Callable
from io import BufferedReader
from typing import NamedTuple, TypeVar

from .. import _js

T = TypeVar("T")

ATTEMPTS = 4
PAUSE = 0.02
END_BYTES = 128 * 1024
"""How much of each end of a large file is read: over three times what can fill the window."""

_BUSY = (errno.EAGAIN, errno.EBUSY, errno.ESTALE, errno.ETXTBSY)


class Version(NamedTuple):
    """A file at one moment. Comparing the bytes themselves covers its size and any hash."""

    data: bytes
    modified: int
    mode: int
    owner: tuple[int, int]


class Ends(NamedTuple):
    """The text of a file, in whole lines. `tail` is None if `head` is all of it."""

    head: str
    tail: str | None = None


def version(path: str) -> Version | None:
    """None if there is no file. Any other trouble raises `OSError`, and is never taken for an empty memory."""

    def whole(file: BufferedReader, status: os.stat_result) -> Version:
        mode = stat.S_IMODE(status.st_mode)
        return Version(file.read(), status.st_mtime_ns, mode, (status.st_uid, status.st_gid))

    return _read(path, whole)


def content(path: str) -> bytes | None:
    return _read(path, lambda file, status: file.read())


def ends(path: str) -> Ends:
    def both(file: BufferedReader, status: os.stat_result) -> Ends:
        if status.st_size <= 2 * END_BYTES:
            return Ends(_js.trim(_js.read_text(file.read())))
        head = file.read(END_BYTES)
        file.seek((status.st_size - END_BYTES) // 2 * 2)
        # The file's first two bytes carry its encoding over. They go with the tail's broken first line.
        tail = _js.read_text(head[:2] + file.read())
        return Ends(_js.trim_start(_js.read_text(head).rpartition("\n")[0]), _js.trim_end(tail.partition("\n")[2]))

    return _read(path, both) or Ends("")


def _read(path: str, take: Callable[[BufferedReader, os.stat_result], T]) -> T | None:
    """A busy file, or an empty one, which omp has just truncated, gets a few more tries."""
    tries = ATTEMPTS
    while True:
        tries -= 1
        try:
            with open(path, "rb", opener=_without_blocking) as file:
                status = os.fstat(file.fileno())
                if not stat.S_ISREG(status.st_mode):
                    raise OSError(errno.EINVAL, "Not a regular file", path)
                if status.st_size or not tries:
                    return take(file, status)
        except FileNotFoundError:
            if os.path.islink(path):
                raise OSError(errno.ENOENT, "It is a link to a file that does not exist", path) from None
            return None
        except OSError as error:
            if error.errno not in _BUSY or not tries:
                raise
        time.sleep(PAUSE)


def _without_blocking(path: str, flags: int) -> int:
    """Opening a named pipe would otherwise wait for ever."""
    return os.open(path, flags | getattr(os, "O_NONBLOCK", 0))
