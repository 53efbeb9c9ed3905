"""An isolated copy of a git repository, and the way back for its changes.

It answers to `ensureIsolation` in omp's `src/task/worktree.ts` with the copy backend, and to `runIsolatedSubprocess`
in `src/task/isolation-runner.ts` in patch mode. The copy has the project's last commit, its index, and every file
that is tracked or not ignored. A merge changes the project's files, and leaves its index and commits alone.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

from omp_reference.isolation._files import (
    Change,
    Conflict,
    WorkingTree,
    folders_above,
    is_folder,
    make_folder,
    write_file,
)
from omp_reference.isolation._git import Git
from omp_reference.isolation._merging import combine, spare_uncommitted
from omp_reference.isolation._owner import claim
from omp_reference.isolation._patching import patch
from omp_reference.isolation._snapshots import Snapshot, Snapshots
from omp_reference.isolation._transaction import Merges, Plan

Outcome = Literal["applied", "unchanged", "conflict"]

_LIST = "ls-files", "-z", "--cached", "--others", "--exclude-standard"


class Workspace:
    """Claims `sandbox` for this process and copies the repository around `project` to `sandbox/m`.

    The copy has the uncommitted changes, and no ignored file. Removing the sandbox is up to the caller.
    `environment` stands in for `os.environ`, and tells where git and the user's list of ignored files are.
    With `omp_faults` the merge is omp's own, which can lose the parent's work: it is for comparisons only.
    """

    def __init__(
        self,
        project: Path,
        sandbox: Path,
        task: str,
        *,
        environment: Mapping[str, str] | None = None,
        omp_faults: bool = False,
    ) -> None:
        git = Git.around(project, os.environ if environment is None else environment)
        self.project, self.copy = git.folder, sandbox.absolute() / "m"
        self.conflict: str | None = None
        """The file that stopped the last merge, and why."""
        self.displaced: Path | None = None
        """A folder with the files that the last merge replaced or removed. It outlives the sandbox."""
        if os.path.lexists(self.copy):
            raise FileExistsError(f"{sandbox} already holds a copy")
        self._omp_faults, self._git = omp_faults, git
        self._merges = Merges(self.project, git.path("--git-dir"))
        self._merges.settle()
        self._in_copy = git.inside(self.copy, GIT_DIR=str(self.copy / ".git"), GIT_WORK_TREE=str(self.copy))
        names = set(self._with_nested(self.project, git.names(*_LIST)))
        claim(sandbox, task)
        git.clone(self.copy)
        self._in_copy.run("update-index", "-z", "--index-info", given=git.run("ls-files", "-z", "--stage"))
        store = self.copy / ".git" / "snapshots"
        self._store = Snapshots(git, store, self.copy)
        if (rules := git.path("--git-path", "info/exclude")).is_file():
            for repository in (self.copy / ".git", store):
                (repository / "info").mkdir(exist_ok=True)
                (repository / "info" / "exclude").write_bytes(rules.read_bytes())
        self._copy_files(names)
        self._copied = self._baseline = self._store.take(names)

    def merge(self) -> Outcome:
        """Bring all that changed in the copy to the project's files, uncommitted, or else none of it.

        A later call brings what has changed since. After an OSError or a GitError the project is as it was.
        """
        self.conflict = self.displaced = None
        now = self._snapshot()
        changes = self._store.changes(self._baseline, now)
        try:
            with self._merges.turn():
                plan = self._plan(changes)
                if needed := bool(plan.leaving or plan.arriving):
                    self._carry_out(plan)
        except Conflict as conflict:
            self.conflict = f"{conflict.path}: {conflict}"
            return "conflict"
        self._baseline = now
        return "applied" if needed else "unchanged"

    def _copy_files(self, names: Iterable[str]) -> None:
        project = WorkingTree(self.project)
        for file in filter(None, map(project.read, names)):
            for folder in folders_above(self.copy, file.path):
                if not is_folder(folder):
                    make_folder(folder, like=self.project / folder.relative_to(self.copy))
            write_file(self.copy / file.path, file)

    def _with_nested(self, root: Path, names: Iterable[str]) -> Iterator[str]:
        """git lists a submodule or a nested repository as one name. Here its files count like any others."""
        for name in (name.rstrip("/") for name in names):
            folder = root / name
            is_repository = os.path.exists(folder / ".git") and all(map(is_folder, folders_above(root, f"{name}/.git")))
            if is_repository and not self._omp_faults:
                nested = self._git.inside(folder, GIT_DIR=str(folder / ".git"), GIT_WORK_TREE=str(folder))
                yield from (f"{name}/{inner}" for inner in self._with_nested(folder, nested.names(*_LIST)))
            else:
                yield name

    def _snapshot(self) -> Snapshot:
        """omp loses sight of an untracked file once it is ignored, and takes it for deleted."""
        listed = self._store.not_ignored() + self._in_copy.names("ls-files", "-z", "--cached")
        known = () if self._omp_faults else self._baseline.blobs
        return self._store.take([*self._with_nested(self.copy, set(listed)), *known])

    def _plan(self, changes: Sequence[Change]) -> Plan:
        if self._omp_faults:
            return patch(changes, WorkingTree(self.project), self._store)
        plan = combine(changes, WorkingTree(self.project), self._store)
        names = [change.path for change in changes]
        committed, copied = (self._store.files(one, names) for one in (self._store.last_commit(), self._copied))
        spare_uncommitted(plan, changes, committed, copied, self._stashed())
        return plan

    def _stashed(self) -> set[str]:
        stashes = self._in_copy.names("stash", "list", "-z", "--format=%H")
        show = "stash", "show", "-z", "--name-only", "--no-renames", "--include-untracked"
        return {name for stash in stashes for name in self._in_copy.names(*show, stash)}

    def _carry_out(self, plan: Plan) -> None:
        transaction = self._merges.begin()
        try:
            transaction.carry_out(plan, self.copy)
        finally:
            self.displaced = transaction.displaced
