"""A whole patch: find each file, work out all the new texts, and only then say what changes.

Every section is planned from the files as they were before the patch, and one refusal refuses them all. A tag that is
not the file's own matters only if a hunk names a line; the hunks are then moved over from the version that was read.
A section that changes nothing succeeds if it is the only one and its tag needed no recovery, but
not for the third time in a row.

Upstream: pi-edit's modes/hashline/patcher.rs (`apply_with_recovery`; `Patcher` in omp 17), which session.rs runs.
"""

import contextlib
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from omp_reference import _js, _languages

from . import _blocks, _editing, _generated, _notebooks, _parser, _paths, _recovery, _sections, _unseen
from ._history import History
from ._hunks import Hunk
from ._refusal import Budget, Refusal
from ._registers import Registers
from ._source import Source
from ._text import Style, digest, editable, fold

_IDLE_TIMES = 3


def apply(
    patch: str, files: Mapping[str, str], seen: Mapping[str, str] | None = None, *, allow_empty_paste: bool = False
) -> dict[str, str | None]:
    """What the patch changes: the new text of each file that it writes, or None where it removes one.

    `files` maps plain relative paths (`src/a.py`) to their text now, with line ends and BOM as on disk.
    `seen` holds files as they were last read, from which a patch with a stale tag may be recovered.
    With `allow_empty_paste`, a register that nothing was cut to pastes nothing into a gap, as in omp.
    Raises `Refusal` if any part of the patch cannot be applied.
    """
    history = History()
    for path, text in (seen or {}).items():
        with contextlib.suppress(Refusal):  # A read that failed showed nothing.
            history.record(path, fold(editable(path, _js.well_formed(text))))
    project = Project(files, history, enforce_seen_lines=False, allow_empty_paste=allow_empty_paste)
    return project.changes(project.plan(patch))


class Planned(NamedTuple):
    """What one section comes to."""

    path: str
    before: Source
    after: Source
    saved: str | None
    """The file's new content, or None if it is removed."""
    move_to: str | None = None

    @property
    def idle(self) -> bool:
        return self.saved is not None and self.move_to is None and self.after.text == self.before.text


class Project:
    """The files as one patch finds them."""

    def __init__(
        self, files: Mapping[str, str], history: History, *, enforce_seen_lines: bool, allow_empty_paste: bool
    ) -> None:
        self._budget = Budget()
        self._files = files
        self._history = history
        self._enforce_seen_lines = enforce_seen_lines
        self._registers = Registers(history.registers, allow_empty_paste=allow_empty_paste)

    def plan(self, patch: str) -> list[Planned]:
        """Some refusals leave a trace in the history, so it matters which comes first. The order is omp's."""
        if _js.well_formed(patch) != patch:
            raise Refusal("syntax", "the patch holds half of a surrogate pair")
        self._budget.admit(patch, "the patch")
        steps: dict[str, Planned] = {}
        for section in _sections.split(patch):
            try:
                step = self._plan(section, steps)
            except Refusal as refusal:
                raise Refusal(refusal.kind, f"{section.path[:200]}: {refusal}") from None
            steps[step.path] = step
        if idle := next((path for path, step in steps.items() if step.idle), None):
            times = self._history.count_idle(idle, patch)
            if times >= _IDLE_TIMES:
                raise Refusal("no_change", f"{idle[:200]}: this patch has changed nothing {times} times in a row")
            if len(steps) > 1:
                raise Refusal("no_change", f"{idle[:200]}: its hunks change nothing")
        return list(steps.values())

    def changes(self, steps: list[Planned]) -> dict[str, str | None]:
        """Steps were planned from the old files and run in order, so one can undo another, as in omp."""
        changes: dict[str, str | None] = {}

        def exists(path: str) -> bool:
            return changes[path] is not None if path in changes else path in self._files

        for path, _, _, text, move_to in (step for step in steps if not step.idle):
            if move_to is None:
                changes[path] = text
                continue
            parents = _paths.folders([move_to])
            if move_to in self._folders or any(map(exists, parents)):
                raise Refusal("bad_path", f"cannot move {path} to {move_to}: a file and a folder would clash")
            self._folders.update(parents)
            changes[move_to], changes[path] = text, None
        return changes

    def remember(self, steps: list[Planned]) -> None:
        """Bring the history up to date with steps that were carried out."""
        self._registers.keep()
        for step in steps:
            if step.saved is None:
                self._history.forget(step.path)
                continue
            if step.move_to:
                self._history.move(step.path, step.move_to)
            if not step.idle:
                self._history.end_idling(step.path)
            self._history.record(step.move_to or step.path, step.after.text)

    def _plan(self, section: _sections.Section, earlier: Mapping[str, Planned]) -> Planned:
        script = _parser.parse(section.rows)
        if section.tag is None:
            raise Refusal("missing_tag", "the header needs the #TAG that reading the file shows")
        path = self._locate(section.path, section.tag)
        self._budget.admit(self._files[path], "the file")
        raw = _js.well_formed(self._files[path])
        # omp tells the kind of file from the header's spelling, so `a.pb.go/` gets past its guard.
        spelling = section.path if path == _paths.resolve(section.path) else path
        if _generated.looks_generated(_paths.unbracketed(spelling), raw):
            raise Refusal("protected_file", "it looks generated; change what generates it")
        current = Source(fold(editable(path, raw)), _languages.for_edit(spelling), self._budget)
        if path in earlier:
            raise Refusal("conflict", f"another header already names {path}")
        if script.remove:
            return Planned(path, current, current, None)
        target = None if script.move_to is None else _paths.possible(_paths.resolve(script.move_to))
        if target == path:
            raise Refusal("bad_path", "MV names the file itself")

        text = self._patched(path, section.tag, script.hunks, current)
        saved = _notebooks.rewritten(raw, text) if _notebooks.is_notebook(path) else Style.of(raw).restore(text)
        return Planned(path, current, current.rewritten(text), saved, target)

    def _patched(self, path: str, wanted: str, hunks: list[Hunk], current: Source) -> str:
        snapshot = self._history.with_tag(path, wanted)
        if digest(current.text) == wanted or not any(hunk.edit.anchored for hunk in hunks):
            resolved = self._resolved(hunks, current)
            if self._enforce_seen_lines:
                _unseen.require_shown(self._history, path, hunks, current)
            return self._edited(resolved, current)

        read = None
        if snapshot:
            self._budget.admit(snapshot.text, "the file")
            read = current.rewritten(snapshot.text)
        if read or not any(hunk.block for hunk in hunks):
            hunks = self._resolved(hunks, read or current)
        try:
            if read is None:
                raise Refusal("stale", f"#{wanted} is not its tag, nor that of a version that was read")
            text = self._edited(_recovery.rebase(hunks, read, current), current)
            if text == current.text:
                raise Refusal("stale", "it has changed since it was read, and the hunks change nothing")
        except Refusal:
            self._history.record(path, current.text)  # omp's refusal tells the model the present tag.
            raise
        return text

    def _resolved(self, hunks: list[Hunk], source: Source) -> list[Hunk]:
        resolved = [_blocks.resolve(hunk, source) for hunk in hunks]
        self._registers.rehearse(resolved)
        return resolved

    def _edited(self, hunks: list[Hunk], source: Source) -> str:
        return _editing.edited(source, [self._registers.run(hunk, source) for hunk in hunks])

    def _locate(self, spelling: str, wanted: str) -> str:
        """A path that does not exist stands for the one file that was read under its name and tag."""
        path = _paths.resolve(spelling)
        if path not in self._files and path not in self._folders:
            others = self._history.namesakes(path, wanted)
            path = others[0] if len(others) == 1 else path
        if _paths.possible(path) not in self._files:
            raise Refusal("missing_file", "no such file; a patch cannot create one")
        return path

    @cached_property
    def _folders(self) -> set[str]:
        return _paths.folders(self._files)
