"""What omp keeps from one call to the next: versions of files, named registers, and patches that changed nothing.

Upstream: `EditStore` in pi-edit's store.rs.
"""

import posixpath
from collections import defaultdict
from dataclasses import dataclass, field

from ._registers import Held
from ._text import digest

_VERSIONS = 4
"""Of each file."""


@dataclass
class Snapshot:
    text: str
    """As line numbers refer to it."""
    tag: str
    shown: set[int] = field(default_factory=set)
    """The lines that the model has seen. None at all are on record for a version that was never read."""


class History:
    def __init__(self, most_files: int | None = None) -> None:
        self.registers: Held = {}
        self._most_files = most_files
        self._versions: dict[str, list[Snapshot]] = {}
        """The file that was used last comes last, and its newest version first."""
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._idle: dict[str, tuple[str, int]] = {}

    def record(self, path: str, text: str) -> Snapshot:
        """Make this text the newest version. If it is known, it keeps the lines that were shown."""
        snapshot = self.with_text(path, text) or Snapshot(text, digest(text))
        self._store(path, [snapshot, *(other for other in self.forget(path) if other is not snapshot)])
        return snapshot

    def with_text(self, path: str, text: str) -> Snapshot | None:
        return next((one for one in self._use(path) if one.text == text), None)

    def with_tag(self, path: str, tag: str) -> Snapshot | None:
        return next((one for one in self._use(path) if one.tag == tag), None)

    def namesakes(self, path: str, tag: str) -> list[str]:
        """The files of this name in other folders that have had this tag."""
        others = self._by_name.get(posixpath.basename(path), set()) - {path}
        return [other for other in others if any(one.tag == tag for one in self._versions[other])]

    def forget(self, path: str) -> list[Snapshot]:
        self._by_name[posixpath.basename(path)].discard(path)
        return self._versions.pop(path, [])

    def move(self, path: str, target: str) -> None:
        if moved := self.forget(path):
            by_tag: dict[str, Snapshot] = {}
            for snapshot in moved + self.forget(target):
                by_tag.setdefault(snapshot.tag, snapshot)
            self._store(target, list(by_tag.values()))

    def count_idle(self, path: str, patch: str) -> int:
        """Note that a patch changed nothing in a file. Gives how often in a row this very patch has."""
        last, times = self._idle.get(path, ("", 0))
        self._idle[path] = patch, times + 1 if patch == last else 1
        return self._idle[path][1]

    def end_idling(self, path: str) -> None:
        self._idle.pop(path, None)

    def _use(self, path: str) -> list[Snapshot]:
        if path in self._versions:
            self._versions[path] = self._versions.pop(path)
        return self._versions.get(path, [])

    def _store(self, path: str, versions: list[Snapshot]) -> None:
        self._versions[path] = versions[:_VERSIONS]
        self._by_name[posixpath.basename(path)].add(path)
        if self._most_files and len(self._versions) > self._most_files:
            self.forget(next(iter(self._versions)))
