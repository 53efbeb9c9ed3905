"""A whole patch: find each file, work out all the new texts, and only then say what changes.

Every section is planned from the files as they were before the patch, and one refusal refuses them all. A tag that is
not the file's own matters only if a hunk names a line; the hunks are then moved over from the version that was read.
A section that changes nothing succeeds if it is the only one and its tag needed no recovery.

Upstream: pi-edit's modes/hashline/patcher.rs (`apply_with_recovery`; `Patcher` in omp 17), which session.rs runs.
"""

import posixpath
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from omp_reference import _js, _languages

from . import _blocks, _editing, _generated, _notebooks, _parser, _paths, _recovery, _sections
from ._hunks import Hunk
from ._refusal import Budget, Refusal
from ._registers import Registers
from ._source import Source
from ._text import Style, editable, fold, tag


def apply(patch: str, files: Mapping[str, str], seen: Mapping[str, str] | None = None) -> dict[str, str | None]:
    """What the patch changes: the new text of each file that it writes, or None where it removes one.

    `files` maps plain relative paths (`src/a.py`) to their text now, with line ends and BOM as on disk.
    `seen` holds files as they were last read, from which a patch with a stale tag may be recovered.
    Raises `Refusal` if any part of the patch cannot be applied.
    """
    if _js.well_formed(patch) != patch:
        raise Refusal("syntax", "the patch holds half of a surrogate pair")
    project = _Project(files, seen or {})
    project.budget.admit(patch, "the patch")
    sections = _sections.split(patch)
    steps: dict[str, _Step] = {}
    for section in sections:
        try:
            step = project.plan(section)
            if step.path in steps:
                raise Refusal("conflict", f"another header already names {step.path}")
            if step.idle and len(sections) > 1:
                raise Refusal("no_change", "its hunks change nothing")
        except Refusal as refusal:
            raise Refusal(refusal.kind, f"{section.path[:200]}: {refusal}") from None
        steps[step.path] = step
    return project.carry_out([step for step in steps.values() if not step.idle])


class _Step(NamedTuple):
    path: str
    text: str | None
    move_to: str | None = None
    idle: bool = False


class _Project:
    def __init__(self, files: Mapping[str, str], seen: Mapping[str, str]) -> None:
        self.budget = Budget()
        self._files = files
        self._seen = seen
        self._registers = Registers()

    def plan(self, section: _sections.Section) -> _Step:
        script = _parser.parse(section.rows)
        if section.tag is None:
            raise Refusal("missing_tag", "the header needs the #TAG that reading the file shows")
        path = self._locate(section.path, section.tag)
        self.budget.admit(self._files[path], "the file")
        raw = _js.well_formed(self._files[path])
        if _generated.looks_generated(path, raw):
            raise Refusal("protected_file", "it looks generated; change what generates it")
        shown = editable(path, raw)
        if script.remove:
            return _Step(path, None)

        current = Source(fold(shown), _languages.for_edit(path), self.budget)
        text = self._patched(path, section.tag, script.hunks, current, fresh=tag(shown) == section.tag)
        saved = _notebooks.rewritten(raw, text) if _notebooks.is_notebook(path) else Style.of(raw).restore(text)
        if script.move_to is None:
            return _Step(path, saved, idle=text == current.text)
        target = _paths.resolve(script.move_to)
        if target == path:
            raise Refusal("bad_path", "MV names the file itself")
        return _Step(path, saved, target)

    def carry_out(self, steps: list[_Step]) -> dict[str, str | None]:
        """Steps were planned from the old files and run in order, so one can undo another, as in omp."""
        changes: dict[str, str | None] = {}

        def exists(path: str) -> bool:
            return changes[path] is not None if path in changes else path in self._files

        for path, text, move_to, _ in steps:
            if move_to is None:
                changes[path] = text
                continue
            parents = _paths.folders([move_to])
            if move_to in self._folders or any(map(exists, parents)):
                raise Refusal("bad_path", f"cannot move {path} to {move_to}: a file and a folder would clash")
            self._folders.update(parents)
            changes[move_to], changes[path] = text, None
        return changes

    def _patched(self, path: str, wanted: str, hunks: list[Hunk], current: Source, *, fresh: bool) -> str:
        stale = not fresh and any(hunk.edit.anchored for hunk in hunks)
        if stale:
            snapshot = self._snapshot(path)
            if snapshot is None or tag(snapshot) != wanted:
                raise Refusal("stale", f"#{wanted} is not its tag, nor that of the version last read")
            self.budget.admit(snapshot, "the file")
            read = current.rewritten(fold(snapshot))
            hunks = _recovery.rebase([_blocks.resolve(hunk, read) for hunk in hunks], read, current)
        else:
            hunks = [_blocks.resolve(hunk, current) for hunk in hunks]
        text = _editing.edited(current, [self._registers.run(hunk, current) for hunk in hunks])
        if stale and text == current.text:
            raise Refusal("stale", "it has changed since it was read, and the hunks change nothing")
        return text

    def _locate(self, spelling: str, wanted: str) -> str:
        """A path that does not exist stands for the one file that was read under its name and tag."""
        path = _paths.resolve(spelling)
        if path not in self._files and path not in self._folders:
            namesakes = self._read_as.get((posixpath.basename(path), wanted), [])
            others = [other for other in namesakes if other != path]
            path = others[0] if len(others) == 1 else path
        if path not in self._files:
            raise Refusal("missing_file", "no such file; a patch cannot create one")
        return path

    def _snapshot(self, path: str) -> str | None:
        """What the last read showed, if there was one and it succeeded."""
        try:
            return editable(path, _js.well_formed(self._seen[path])) if path in self._seen else None
        except Refusal:
            return None

    @cached_property
    def _folders(self) -> set[str]:
        return _paths.folders(self._files)

    @cached_property
    def _read_as(self) -> dict[tuple[str, str], list[str]]:
        paths = defaultdict(list)
        for path in self._seen:
            if (snapshot := self._snapshot(path)) is not None:
                paths[posixpath.basename(path), tag(snapshot)].append(path)
        return paths
