"""A home that has been lived in, and what changes in it."""

import hashlib
import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .resident import DSH_OWN
from .sandbox import Sandbox

_LONG_AGO = 1_700_000_000
"""The time of all that is laid out, so that any write shows, and so that a sweep for stale files finds some."""

_HOME = (
    *(".bashrc", "notes.md", "Documents/learned.md", ".cache/tool/index.tmp", ".config/tool/settings.json"),
    *(".dsh/notes.md", ".dsh/other-plugin/ledger.jsonl", ".omp/logs/omp.log", ".omp/agent/history.db"),
    *(".omp/agent/sessions/old/1.jsonl", ".omp/agent/managed-skills/deploy/SKILL.md", ".omp/agent/skills/a/SKILL.md"),
    *(f".omp/agent/memories/--gone-away--/{name}" for name in ("learned.md", "memory_summary.md", "MEMORY.md")),
)
_PROJECT = ("README.md", "learned.md", "MEMORY.md", "src/main.py", "build/output.tmp", ".omp/notes.md")
_MEMORY = (
    *("MEMORY.md", "raw_memories.md", "rollout_summaries/first.md", "skills/deploy/SKILL.md"),
    *("learned.md.bak", "learned.md.by-hand.tmp", "MEMORY.md.tmp", "consolidation.lock", ".DS_Store"),
)


class Stamp(NamedTuple):
    mode: int
    size: int
    modified: int
    digest: bytes | None
    """None for anything but a plain file."""


class FileChange(NamedTuple):
    path: Path
    before: Stamp | None
    after: Stamp | None

    @property
    def is_folder(self) -> bool:
        """On both sides. Only its time has changed, then: something in it came or went."""
        return all(one and stat.S_ISDIR(one.mode) for one in (self.before, self.after))

    @property
    def verb(self) -> str:
        if not (self.before and self.after):
            return "removed" if self.before else "created"
        return "emptied" if self.before.digest and self.before.size and not self.after.size else "changed"


@dataclass(frozen=True)
class Site:
    """A project, and omp's folder for it."""

    cwd: Path
    folder: Path

    @property
    def lessons(self) -> Path:
        return self.folder / "learned.md"

    @property
    def summary(self) -> Path:
        return self.folder / "memory_summary.md"

    def put(self, lessons: bytes | None, summary: bytes | None = None) -> None:
        for path, content in ((self.lessons, lessons), (self.summary, summary)):
            path.unlink(missing_ok=True)
            if content is not None:
                lay(path, content)
        _age(self.folder)

    def read(self) -> bytes | None:
        return self.lessons.read_bytes() if self.lessons.is_file() else None

    def furnish(self) -> None:
        """Give both folders all that real ones hold, beside the two files of the memory."""
        _fill(self.cwd, _PROJECT)
        _fill(self.folder, _MEMORY)
        (self.folder / "skills" / "unfinished").mkdir()
        _age(self.folder)

    def remove(self) -> None:
        for folder in (self.cwd, self.folder):
            shutil.rmtree(folder, ignore_errors=True)


class Household:
    def __init__(self, sandbox: Sandbox) -> None:
        self.top = sandbox.root
        self.omp = sandbox.home / ".omp"
        self.root = self.omp / "agent" / "memories"
        self.settings = self.omp / "agent" / "config.yml"
        self._ignored = {str(sandbox.home / ".dsh" / name) for name in DSH_OWN} | {str(self.top / "logs")}
        self._known: dict[str, tuple[os.stat_result, Stamp]] = {}

    def furnish(self) -> None:
        _fill(self.omp.parent, _HOME)
        lay(self.settings, b"memory:\n  backend: local\n")

    def survey(self) -> dict[str, Stamp]:
        """Everything in the sandbox but what dsh and the harness keep for themselves."""
        return dict(self._stamps(str(self.top)))

    def changes_since(self, before: Mapping[str, Stamp]) -> list[FileChange]:
        after = self.survey()
        paths = sorted(path for path in {*before, *after} if before.get(path) != after.get(path))
        return [FileChange(Path(path), before.get(path), after.get(path)) for path in paths]

    def _stamps(self, folder: str) -> Iterator[tuple[str, Stamp]]:
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.path in self._ignored or entry.name.startswith(("dsh-patch-", "node-addon-")):
                    continue
                try:
                    yield entry.path, self._stamp(entry.path, entry.stat(follow_symlinks=False))
                    if entry.is_dir(follow_symlinks=False):
                        yield from self._stamps(entry.path)
                except FileNotFoundError:  # dsh tidies up in the background.
                    continue

    def _stamp(self, path: str, status: os.stat_result) -> Stamp:
        """A file is read again only if the kernel says that something has happened to it."""
        known = self._known.get(path)
        if known and (known[0].st_ino, known[0].st_ctime_ns) == (status.st_ino, status.st_ctime_ns):
            digest = known[1].digest
        else:
            digest = hashlib.sha256(Path(path).read_bytes()).digest() if stat.S_ISREG(status.st_mode) else None
        self._known[path] = status, Stamp(status.st_mode, status.st_size, status.st_mtime_ns, digest)
        return self._known[path][1]


def lay(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    _age(path)


def _age(path: Path) -> None:
    os.utime(path, (_LONG_AGO, _LONG_AGO))


def _fill(folder: Path, names: tuple[str, ...]) -> None:
    for name in names:
        lay(folder / name, f"- Somebody else's {name}\n\n".encode())
