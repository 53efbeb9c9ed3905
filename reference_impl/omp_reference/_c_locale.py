"""omp never sets a locale, so to a grammar's scanner only ASCII has blanks and letters. Python does set one."""

import contextlib
import ctypes
import functools
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def c_locale() -> Iterator[None]:
    """For this thread alone, which `locale.setlocale` cannot do. Windows has no such call."""
    if sys.platform == "win32":
        yield
        return
    use, plain = _switch()
    before = use(plain)
    try:
        yield
    finally:
        use(before)


@functools.cache
def _switch() -> tuple[Callable[[int], int], int]:
    libc = ctypes.CDLL(None)
    libc.newlocale.restype = libc.uselocale.restype = ctypes.c_void_p
    libc.uselocale.argtypes = [ctypes.c_void_p]
    return libc.uselocale, libc.newlocale(0, b"C", None)
