"""Writes a merge to the project, all of it or none. omp has no counterpart.

Each merge gets a folder of its own. First every arriving file is written there in full, and then a journal of what
is to be done. Then the project's old files are moved into the folder, and the new ones take their places. Nothing is
overwritten, so each step can be taken back without room on the disk. Removing the journal completes the merge. While
it is there the merge is taken back: at once after an error, and after a crash by whoever next works on the project.
"""

import contextlib
import errno
import hashlib
import json
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from omp_reference.isolation._files import (
    LINK,
    Conflict,
    File,
    WorkingTree,
    files_below,
    folders_above,
    is_folder,
    make_folder,
    mode_at,
    read_file,
    write_file,
)

_JOURNAL = "unfinished.json"
_BUSY = "the parent changed it during the merge"
_NO_HARD_LINKS = errno.EPERM, errno.ENOTSUP, errno.ENOSYS


@dataclass(frozen=True)
class Plan:
    leaving: Sequence[File]
    """The project's files that go or are replaced, as they were when the plan was made."""
    arriving: Sequence[File]

    def require_room(self, project: WorkingTree) -> None:
        """Raises `Conflict` if something that stays is in the way of a file that arrives."""
        # By inode, since a disk may know one file by several spellings.
        going = {(project.root / file.path).lstat().st_ino for file in self.leaving}
        for file in self.arriving:
            for path in project.obstacles(file.path):
                if path.lstat().st_ino not in going:
                    raise Conflict(file.path, f"the parent's {path.relative_to(project.root)} is in the way")


class Merges:
    """The folder that holds a project's merges: in its git folder, unless files cannot be moved there."""

    def __init__(self, project: Path, git_folder: Path) -> None:
        self._project, self._folder = project, git_folder / "omp-merges"
        if git_folder.stat().st_dev != project.stat().st_dev or not os.access(git_folder, os.W_OK):
            # Under a name that no commit can foresee, since a journal in it is obeyed.
            self._folder = project / f".omp-merges-{project.stat().st_ino}"

    def settle(self) -> None:
        """Wait for a merge that is under way, and take back one that was cut off."""
        if self._folder.exists():
            with self.turn():
                pass

    @contextlib.contextmanager
    def turn(self) -> Iterator[None]:
        """No other merge runs meanwhile, and none is left half done."""
        self._folder.mkdir(exist_ok=True)
        with FileLock(self._folder / "lock"):
            (self._folder / ".gitignore").write_text("*\n")
            for journal in list(self._folder.glob(f"*/{_JOURNAL}")):
                Transaction(self._project, journal.parent).end()
            yield

    def begin(self) -> "Transaction":
        folder = tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-%H%M%S-"), dir=self._folder)
        return Transaction(self._project, Path(folder))


class Transaction:
    def __init__(self, project: Path, folder: Path) -> None:
        self._project, self._folder = project, folder
        self._old, self._new, self._journal = folder / "displaced", folder / "arriving", folder / _JOURNAL

    @property
    def displaced(self) -> Path | None:
        """The folder with the project's files that are no longer in their places, if there are any."""
        return self._old if os.path.isdir(self._old) else None

    def carry_out(self, plan: Plan, copy: Path) -> None:
        """Raises `Conflict` if the project is no longer as the plan found it, and OSError if a write fails.

        `copy` shows which folders the sub-agent has, and how private they are.
        """
        with contextlib.ExitStack() as stack:
            try:
                self._prepare(plan)
                stack.enter_context(_undisturbed())
                for file in plan.leaving:
                    self._take_out(file)
                for number, file in enumerate(plan.arriving):
                    self._put_in(file, number, copy)
                self._journal.unlink()
            finally:
                self.end()
            with contextlib.suppress(OSError):
                self._drop_emptied_folders(plan, copy)

    def end(self) -> None:
        """Take the merge back if it is not complete, and keep nothing but files of the project."""
        if mode_at(self._journal):
            self._take_back(**json.loads(self._journal.read_bytes()))
            self._journal.unlink()
        shutil.rmtree(self._new, ignore_errors=True)
        for folder, _, _ in os.walk(self._folder, topdown=False):
            _remove_if_empty(Path(folder))

    def _prepare(self, plan: Plan) -> None:
        self._new.mkdir()
        for file in plan.leaving:
            (self._old / file.path).parent.mkdir(parents=True, exist_ok=True)
        replaced = {file.path for file in plan.leaving if file.mode != LINK}
        arriving = []
        for number, file in enumerate(plan.arriving):
            ready = self._new / str(number)
            write_file(ready, file, durably=True)
            if file.path in replaced and file.mode != LINK:
                owner = (self._project / file.path).lstat()
                with contextlib.suppress(PermissionError):
                    os.chown(ready, owner.st_uid, owner.st_gid)
            arriving.append((file.path, _identity(ready)))
        above = {str(folder) for file in plan.arriving for folder in Path(file.path).parents}
        folders = sorted(folder for folder in above if not self._has_folder(folder))
        steps = {"leaving": [file.path for file in plan.leaving], "arriving": arriving, "folders": folders}
        write_file(self._new / _JOURNAL, File(_JOURNAL, 0o600, json.dumps(steps).encode()), durably=True)
        (self._new / _JOURNAL).rename(self._journal)

    def _take_out(self, file: File) -> None:
        if not (self._reaches(file.path) and mode_at(self._project / file.path)):
            raise Conflict(file.path, _BUSY)
        (self._project / file.path).rename(self._old / file.path)
        if read_file(self._old / file.path, file.path) != file:
            raise Conflict(file.path, _BUSY)

    def _put_in(self, file: File, number: int, copy: Path) -> None:
        path = self._project / file.path
        try:
            for folder in folders_above(self._project, file.path):
                if not is_folder(folder):
                    make_folder(folder, like=copy / folder.relative_to(self._project))
            if is_folder(path) and files_below(path.rename(self._emptied(number))):
                raise Conflict(file.path, _BUSY)
            _place(self._new / str(number), path)
        except FileExistsError:
            raise Conflict(file.path, _BUSY) from None

    def _take_back(self, leaving: list[str], arriving: list[tuple[str, str]], folders: list[str]) -> None:
        """Goes by what is on the disk, so it may be done from any step, and again. What the parent wrote stays."""
        for number, (name, identity) in enumerate(arriving):
            if self._reaches(name) and _identity(self._project / name) == identity:
                (self._project / name).unlink()
            self._put_back(self._emptied(number), name)
        for folder in filter(self._has_folder, reversed(folders)):
            _remove_if_empty(self._project / folder)
        for name in leaving:
            self._put_back(self._old / name, name)

    def _put_back(self, kept: Path, name: str) -> None:
        if mode_at(kept) and self._reaches(name) and not mode_at(self._project / name):
            kept.rename(self._project / name)

    def _drop_emptied_folders(self, plan: Plan, copy: Path) -> None:
        above = {str(folder) for file in plan.leaving for folder in Path(file.path).parents[:-1]}
        for folder in sorted(above, reverse=True):
            if self._has_folder(folder) and not is_folder(copy / folder):
                _remove_if_empty(self._project / folder)

    def _emptied(self, number: int) -> Path:
        """Where a folder goes when that arriving file takes its place."""
        return self._folder / f"folder-{number}"

    def _reaches(self, name: str) -> bool:
        """Whether the way to a path of the project leads through folders only, and through no link."""
        return all(map(is_folder, folders_above(self._project, name)))

    def _has_folder(self, name: str) -> bool:
        return self._reaches(name) and is_folder(self._project / name)


@contextlib.contextmanager
def _undisturbed() -> Iterator[None]:
    """A request to stop waits until the files are all moved, or all back."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _identity(path: Path) -> str | None:
    """It stays the same when the file is moved, and changes when it is written to or replaced."""
    file = read_file(path, "")
    return file and f"{path.lstat().st_ino} {hashlib.sha256(file.content).hexdigest()}"


def _place(source: Path, target: Path) -> None:
    """Raises FileExistsError where a rename would overwrite. The source may stay, as a second name of the file."""
    try:
        os.link(source, target, follow_symlinks=False)
    except OSError as error:
        if error.errno not in _NO_HARD_LINKS:
            raise
        if mode_at(target):
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target)) from None
        source.rename(target)


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
