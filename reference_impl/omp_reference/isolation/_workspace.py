"""An isolated copy of a git repository, and the merge of its changes as one patch."""

import contextlib
import functools
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Literal

from omp_reference.isolation._changes import (
    EXECUTABLE,
    LINK,
    PLAIN,
    Change,
    Conflict,
    File,
    Hunks,
    read_hunks,
)
from omp_reference.isolation._owner import claim

Outcome = Literal["applied", "unchanged", "conflict"]

_AS_BYTES = "* -text -filter -ident -working-tree-encoding\n"


class GitError(Exception):
    """git is missing or refused, for instance because the folder is in no repository."""


class Workspace:
    """Claims `sandbox` for this process and copies the repository around `project` to `sandbox/m`.

    The copy has the uncommitted changes, and no ignored file. Removing the sandbox is up to the caller.
    `environment` is git's.
    """

    def __init__(
        self, project: Path, sandbox: Path, task: str, *, environment: Mapping[str, str] | None = None
    ) -> None:
        self._environment = dict(os.environ if environment is None else environment)
        self.project = Path(os.fsdecode(self._git(project, "rev-parse", "--show-toplevel")[:-1]))
        self.copy = sandbox.absolute() / "m"
        if os.path.lexists(self.copy):
            raise FileExistsError(f"{sandbox} already holds a copy")
        names = self._git(self.project, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        claim(sandbox, task)
        self._git(self.project, "clone", "--shared", "--no-checkout", "--template=", ".", str(self.copy))
        staged = self._git(self.project, "ls-files", "-z", "--stage")
        self._git(self.copy, "update-index", "-z", "--index-info", given=staged)
        for name in set(os.fsdecode(names).split("\0")[:-1]):
            if file := _read(self.project, name):
                _write(self.copy, file)
        self._store = self._make_store()
        self._baseline = self._snapshot()

    def merge(self) -> Outcome:
        """Bring all that changed in the copy to the project's files, uncommitted, or else none of it.

        A later call brings what has changed since.
        """
        now = self._snapshot()
        outcome = self._apply(list(self._changes(now)))
        if outcome != "conflict":
            self._baseline = now
        return outcome

    def _apply(self, changes: list[Change]) -> Outcome:
        if not changes:
            return "unchanged"
        results = self._try(changes)
        if results is None:
            done_already = self._try([change.backwards() for change in changes]) is not None
            return "unchanged" if done_already else "conflict"
        for name in self._leaving(changes):
            (self.project / name).unlink()
            with contextlib.suppress(OSError):
                for folder in Path(name).parents[:-1]:
                    (self.project / folder).rmdir()
        for file in results:
            _write(self.project, file)
        return "applied"

    def _try(self, changes: list[Change]) -> list[File] | None:
        """The files that the changes would write, or None if one does not fit."""
        try:
            results = [change.applied(functools.partial(_read, self.project)) for change in changes]
        except Conflict:
            return None
        files = list(filter(None, results))
        leaving = {self.project / name for name in self._leaving(changes)}
        return files if all(_obstacles(self.project, file.path) <= leaving for file in files) else None

    def _leaving(self, changes: list[Change]) -> set[str]:
        """The files that go or are written anew. As in omp, a rename replaces a file that has taken its new name."""
        targets = (_read(self.project, change.new.path) for change in changes if change.old and change.new)
        replaced = {file.path for file in targets if file and file.mode != LINK}
        return replaced | {change.old.path for change in changes if change.old}

    def _make_store(self) -> Path:
        """A repository for the snapshots, in which no attribute or setting converts a file."""
        store = self.copy / ".git" / "snapshots"
        self._git(self.copy, "clone", "--shared", "--bare", "--template=", ".", str(store))
        (store / "info").mkdir(exist_ok=True)
        (store / "info" / "attributes").write_text(_AS_BYTES)
        return store

    def _snapshot(self) -> str:
        """The copy's files as a git tree. Its own index is left as it is."""
        git = functools.partial(self._git, self.copy, GIT_DIR=str(self._store), GIT_WORK_TREE=str(self.copy))
        (self._store / "index").unlink(missing_ok=True)
        git("update-index", "-z", "--index-info", given=self._git(self.copy, "ls-files", "-z", "--stage"))
        git("add", "--all")
        return git("write-tree").decode().strip()

    def _changes(self, now: str) -> Iterator[Change]:
        options = "-r", "-z", "--find-renames", "--ignore-submodules"
        listing = self._git(self._store, "diff-tree", *options, self._baseline, now)
        fields = iter(os.fsdecode(listing).split("\0")[:-1])
        for header in fields:
            old_mode, new_mode, old_blob, new_blob, letter = header[1:].split()
            old_path = next(fields)
            new_path = next(fields) if letter.startswith("R") else old_path
            old, new = self._file(old_path, old_mode, old_blob), self._file(new_path, new_mode, new_blob)
            yield Change(old, new, functools.partial(self._hunks, old_blob, new_blob))

    def _file(self, path: str, mode: str, blob: str) -> File | None:
        return File(path, mode, self._git(self._store, "cat-file", "blob", blob)) if int(mode) else None

    def _hunks(self, old: str, new: str) -> Hunks:
        options = "--no-ext-diff", "--no-color", "--text", "--unified=3", "--inter-hunk-context=0"
        return read_hunks(self._git(self._store, "diff", *options, old, new))

    def _git(self, cwd: Path, *words: str, given: bytes = b"", **variables: str) -> bytes:
        try:
            done = subprocess.run(
                ["git", "-C", cwd, *words],
                input=given,
                env=self._environment | variables,
                capture_output=True,
            )
        except OSError as error:
            raise GitError(f"cannot run git: {error}") from error
        if done.returncode:
            raise GitError(f"git {words[0]} failed in {cwd}: {done.stderr.decode(errors='replace').strip()}")
        return done.stdout


def _is_folder(path: Path) -> bool:
    return not os.path.islink(path) and os.path.isdir(path)


def _read(root: Path, name: str) -> File | None:
    """No link is followed, at the end of the path or on the way."""
    path = root / name
    if not all(_is_folder(root / folder) for folder in Path(name).parents):
        return None
    if path.is_symlink():
        return File(name, LINK, os.readlink(bytes(path)))
    if not path.is_file():
        return None
    return File(name, EXECUTABLE if path.stat().st_mode & 0o111 else PLAIN, path.read_bytes())


def _obstacles(root: Path, name: str) -> set[Path]:
    """What would be lost if a file were put there."""
    path = root / name
    in_the_way = [path, *(root / folder for folder in Path(name).parents)]
    if _is_folder(path):
        in_the_way += path.rglob("*")
    return {one for one in in_the_way if os.path.lexists(one) and not _is_folder(one)}


def _write(root: Path, file: File) -> None:
    path = root / file.path
    if _is_folder(path):
        shutil.rmtree(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    if file.mode == LINK:
        path.symlink_to(os.fsdecode(file.content))
    else:
        path.write_bytes(file.content)
        path.chmod(0o755 if file.mode == EXECUTABLE else 0o644)
