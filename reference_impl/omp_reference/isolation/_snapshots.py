"""What changed in the copy. It answers to `captureBaseline` and `captureDeltaPatch` in omp's `src/task/worktree.ts`.

A snapshot records the bytes of some files of the copy, whether or not the sub-agent has staged or committed them.
The sub-agent's changes are the difference of two snapshots, with renames found as git finds them.
"""

import io
import os
import re
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from omp_reference.isolation._files import Change, File, WorkingTree
from omp_reference.isolation._git import Git, GitError

_AS_BYTES = "* -text -filter -ident -working-tree-encoding\n"
_ANY_NAME = "core.ignoreCase=false", "core.protectNTFS=false"
"""Otherwise git passes over a file such as `git~1` without a word."""
_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_MOST_CONFLICTS = 127
"""`git merge-file` exits with their number, up to this."""


class Blob(NamedTuple):
    mode: int
    id: str


class Snapshot(NamedTuple):
    tree: str
    blobs: dict[str, Blob]


class Snapshots:
    """A bare repository of its own, in which no attribute converts a file."""

    def __init__(self, project: Git, folder: Path, copy: Path) -> None:
        project.clone(folder, "--bare")
        (folder / "info").mkdir(exist_ok=True)
        (folder / "info" / "attributes").write_text(_AS_BYTES)
        self._folder, self._copy = folder, copy
        self._git = project.inside(copy, GIT_DIR=str(folder), GIT_WORK_TREE=str(copy)).setting(*_ANY_NAME)

    def not_ignored(self) -> list[str]:
        """The copy's files that no rule ignores. A nested repository is one name, which ends in a slash."""
        return self._git.names("ls-files", "-z", "--others", "--exclude-standard")

    def take(self, names: Iterable[str]) -> Snapshot:
        """Of those that are files of the copy."""
        tree = WorkingTree(self._copy)
        modes = {name: mode for name in sorted(set(names)) if (mode := tree.mode(name))}
        try:
            listing = b"".join(os.fsencode(name) + b"\0" for name in modes)
            self._git.run("update-index", "--add", "-z", "--stdin", given=listing)
            written = self._git.run("write-tree").decode().strip()
        finally:
            (self._folder / "index").unlink(missing_ok=True)
        blobs = self._blobs(written)
        return Snapshot(written, {name: Blob(modes.get(name, mode), id) for name, (mode, id) in blobs.items()})

    def last_commit(self) -> Snapshot:
        """The project's, when the copy was made."""
        head = self._git.attempt("rev-parse", "--quiet", "--verify", "HEAD", fine=(0, 1)).stdout.decode().strip()
        return Snapshot(head, self._blobs(head) if head else {})

    def changes(self, before: Snapshot, after: Snapshot) -> list[Change]:
        names = {name for name, _ in before.blobs.items() ^ after.blobs.items()}
        old, new = self.files(before, names), self.files(after, names)
        renames = []
        if old.keys() - new.keys() and new.keys() - old.keys():
            options = "-r", "-z", "--find-renames", "--diff-filter=R", "--name-status"
            fields = self._git.names("diff-tree", *options, before.tree, after.tree)
            renames = [Change(old.pop(a), new.pop(b)) for a, b in zip(fields[1::3], fields[2::3], strict=True)]
        return renames + [Change(old.get(name), new.get(name)) for name in sorted(old | new)]

    def files(self, snapshot: Snapshot, names: Iterable[str]) -> dict[str, File]:
        """Those of the names that the snapshot has."""
        blobs = {name: snapshot.blobs[name] for name in names if name in snapshot.blobs}
        if not blobs:
            return {}
        ids = "".join(f"{blob.id}\n" for blob in blobs.values())
        stream = io.BytesIO(self._git.run("cat-file", "--batch", given=ids.encode()))
        files = {}
        for name, blob in blobs.items():
            size = stream.readline().split()[-1]
            if not size.isdigit():
                raise GitError(f"the repository lacks the earlier content of {name}")
            files[name] = File(name, blob.mode, stream.read(int(size) + 1)[:-1])
        return files

    def hunks(self, old: bytes, new: bytes) -> list[tuple[slice, slice]]:
        """The old and the new lines of each hunk, with three of context. Neither text may be empty."""

        def span(first: bytes, count: bytes) -> slice:
            return slice(int(first) - 1, int(first) - 1 + int(count or 1))

        _, diff = self._on_texts(("diff", "--no-index", "--text", "--unified=3"), (old, new))
        return [(span(*numbers[:2]), span(*numbers[2:])) for numbers in _HUNK.findall(diff)]

    def binary_patch(self, old: bytes, new: bytes) -> bytes:
        """Uncompressed, since git otherwise gives up on a delta that is longer than the compressed content."""
        return self._on_texts(("-c", "core.compression=0", "diff", "--no-index", "--binary"), (old, new))[1]

    def merged(self, base: bytes, ours: bytes, theirs: bytes) -> bytes | None:
        """git's three-way merge of texts, or None where they clash."""
        conflicts, text = self._on_texts(("merge-file", "--stdout"), (ours, base, theirs))
        return None if conflicts else text

    def _on_texts(self, command: Sequence[str], texts: Sequence[bytes]) -> tuple[int, bytes]:
        with tempfile.TemporaryDirectory(dir=self._folder) as folder:
            paths = [Path(folder, str(number)) for number in range(len(texts))]
            for path, text in zip(paths, texts, strict=True):
                path.write_bytes(text)
            done = self._git.attempt(*command, *map(str, paths), fine=range(_MOST_CONFLICTS + 1))
        return done.returncode, done.stdout

    def _blobs(self, tree: str) -> dict[str, Blob]:
        rows = (row.split("\t", 1) for row in self._git.names("ls-tree", "-r", "-z", tree))
        entries = ((name, *about.split()) for about, name in rows)
        return {name: Blob(int(mode, 8), id) for name, mode, kind, id in entries if kind == "blob"}
