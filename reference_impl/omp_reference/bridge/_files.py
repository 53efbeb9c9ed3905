"""Reading omp's files, which omp may be rewriting at that moment."""

import codecs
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
"""How much of each end of a large file is read, at the least."""
_END_BYTES_A_TOKEN = 26
"""Over three times what can fill the window, which leaves room for lines that shrink or are left out."""
_LONGEST_SPARED = 10_000
"""The line at which an end breaks off is dropped, unless more than this much of it was read."""

_BUSY = (errno.EAGAIN, errno.EBUSY, errno.ESTALE, errno.ETXTBSY)


class Version(NamedTuple):
    """A file at one moment. Comparing the bytes themselves covers its size and any hash."""

    data: bytes
    modified: int
    mode: int
    owner: tuple[int, int]


class Ends(NamedTuple):
    """The text at a file's two ends. `tail` is None if `head` is all of it."""

    head: str
    tail: str | None = None


def version(path: str) -> Version | None:
    """None if there is no file. Any other trouble raises `OSError`, and is never taken for an empty memory."""
    return _read(path, lambda file, status: version_of(file))


def version_of(file: BufferedReader) -> Version:
    status = os.fstat(file.fileno())
    return Version(file.read(), status.st_mtime_ns, stat.S_IMODE(status.st_mode), (status.st_uid, status.st_gid))


def opened(path: str) -> BufferedReader:
    """Without blocking: opening a named pipe would wait for ever."""
    return open(path, "rb", opener=lambda path, flags: os.open(path, flags | getattr(os, "O_NONBLOCK", 0)))


def content(path: str) -> bytes | None:
    return _read(path, lambda file, status: file.read())


def ends(path: str, tokens: int) -> Ends:
    """Enough of the file for a window of so many tokens."""
    size = max(END_BYTES, tokens * _END_BYTES_A_TOKEN)

    def both(file: BufferedReader, status: os.stat_result) -> Ends:
        if status.st_size <= 2 * size:
            return Ends(_js.trim(_js.read_text(file.read())))
        start = file.read(size)
        file.seek((status.st_size - size) // 2 * 2)
        mark = codecs.BOM_UTF16_LE if start.startswith(codecs.BOM_UTF16_LE) else b""
        head, tail = _js.read_text(start), _js.read_text(mark + file.read())
        whole, _, broken = head.rpartition("\n")
        head = whole if len(broken) <= _LONGEST_SPARED else head
        broken, _, whole = tail.partition("\n")
        tail = whole if len(broken) <= _LONGEST_SPARED else tail
        return Ends(_js.trim_start(head), _js.trim_end(tail))

    return _read(path, both) or Ends("")


def _read(path: str, take: Callable[[BufferedReader, os.stat_result], T]) -> T | None:
    """A busy file, or an empty one, which omp has just truncated, gets a few more tries."""
    tries = ATTEMPTS
    while True:
        tries -= 1
        try:
            with opened(path) as file:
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
