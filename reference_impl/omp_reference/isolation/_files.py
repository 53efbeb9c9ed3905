"""The files of a working tree, as git counts them: plain files and symlinks. No symlink is ever followed."""

import os
import stat
import unicodedata
from pathlib import Path
from typing import NamedTuple

PLAIN, EXECUTABLE, LINK = 0o100644, 0o100755, 0o120000

_SNIFFED = 8000
"""Git takes a file for binary if so many of its first bytes hold a NUL."""


class File(NamedTuple):
    path: str
    mode: int
    """`LINK`, or the `st_mode` of a plain file, with all its permissions."""
    content: bytes
    """For a link, its target."""

    @property
    def is_binary(self) -> bool:
        return b"\0" in self.content[:_SNIFFED]

    def as_in_git(self) -> "File":
        """Of the permissions, git records only whether the owner may run the file."""
        return self if self.mode == LINK else self._replace(mode=EXECUTABLE if self.mode & 0o100 else PLAIN)


class Change(NamedTuple):
    """What the sub-agent did to one file. A rename has two paths."""

    old: File | None
    new: File | None

    @property
    def path(self) -> str:
        return next(file.path for file in self if file)


class Conflict(Exception):
    """A change does not fit what is in the project. The message says why."""

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(reason)
        self.path = path


class WorkingTree:
    """A look at a folder. Each listing is read once, so make a new one to look again."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._listings: dict[Path, set[str]] = {}

    def mode(self, name: str) -> int | None:
        """None if no file has just this name, even on a disk that takes `A` for `a`."""
        path, mode = self.root, stat.S_IFDIR
        for part in name.split("/"):
            if not stat.S_ISDIR(mode) or _composed(part) not in self._listing(path):
                return None
            path /= part
            mode = mode_at(path)
        return LINK if stat.S_ISLNK(mode) else mode if stat.S_ISREG(mode) else None

    def read(self, name: str) -> File | None:
        return read_file(self.root / name, name) if self.mode(name) else None

    def obstacles(self, name: str) -> list[Path]:
        """All but folders that would have to go for a file to be put there."""
        for path in (*folders_above(self.root, name), self.root / name):
            if not is_folder(path):
                return [path] if mode_at(path) else []
        return files_below(self.root / name)

    def _listing(self, folder: Path) -> set[str]:
        if folder not in self._listings:
            self._listings[folder] = set(map(_composed, os.listdir(folder)))
        return self._listings[folder]


def mode_at(path: Path) -> int:
    """0 if nothing is there. What cannot be looked at is an error, lest it pass for deleted."""
    try:
        return path.lstat().st_mode
    except (FileNotFoundError, NotADirectoryError):
        return 0


def is_folder(path: Path) -> bool:
    return stat.S_ISDIR(mode_at(path))


def folders_above(root: Path, name: str) -> list[Path]:
    """From the top down, without the root."""
    return [root / folder for folder in reversed(Path(name).parents[:-1])]


def files_below(path: Path) -> list[Path]:
    return [file for inner in path.iterdir() for file in files_below(inner)] if is_folder(path) else [path]


def read_file(path: Path, name: str) -> File | None:
    mode = mode_at(path)
    if stat.S_ISLNK(mode):
        return File(name, LINK, os.readlink(bytes(path)))
    return File(name, mode, path.read_bytes()) if stat.S_ISREG(mode) else None


def write_file(path: Path, file: File, *, durably: bool = False) -> None:
    """To a path that is free."""
    if file.mode == LINK:
        path.symlink_to(os.fsdecode(file.content))
        return
    with path.open("xb") as stream:
        stream.write(file.content)
        stream.flush()
        os.fchmod(stream.fileno(), stat.S_IMODE(file.mode))
        if durably:
            os.fsync(stream.fileno())


def make_folder(path: Path, like: Path) -> None:
    """No more open to others than its model, if that exists."""
    path.mkdir(mode=(stat.S_IMODE(mode_at(like)) | 0o700) if is_folder(like) else 0o777)


def _composed(name: str) -> str:
    """macOS may list a name in another Unicode form than git does."""
    return unicodedata.normalize("NFC", name)
