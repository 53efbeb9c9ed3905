"""Writing a file all or nothing."""

import contextlib
import errno
import os
import secrets
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from omp_oracle.errors import SetupError


def write(file: Path, content: str | bytes) -> None:
    """Put `content` in place, or raise `SetupError` and leave what was there. A file keeps its permissions.

    A symlink is replaced, not followed. To follow one that the user named, pass `file.resolve()`.
    """
    new = file.parent / f".omp-conformance-{secrets.token_hex(8)}"
    with _writing(file):
        mode = _mode(file)
        file.parent.mkdir(parents=True, exist_ok=True)
        try:
            with new.open("xb") as stream:
                if mode is not None:
                    os.fchmod(stream.fileno(), mode)
                stream.write(content.encode() if isinstance(content, str) else content)
                stream.flush()
                os.fsync(stream.fileno())
            new.replace(file)
        finally:
            new.unlink(missing_ok=True)


def require_writable(file: Path) -> None:
    """Raise now what `write` would raise after a long run."""
    with _writing(file):
        _mode(file)
        nearest = next(folder for folder in file.absolute().parents if os.path.lexists(folder))
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"\n")


def _mode(file: Path) -> int | None:
    """The permissions to keep. A folder, a device or a read-only file is not to be replaced."""
    if file.is_symlink() or not file.exists():
        return None
    if not file.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")
    if not os.access(file, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    return stat.S_IMODE(file.stat().st_mode)


@contextlib.contextmanager
def _writing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SetupError(f"cannot write {file}: {error.strerror}") from error
