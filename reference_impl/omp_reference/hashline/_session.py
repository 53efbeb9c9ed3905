"""A conversation: reads and edits in turn, with all that omp remembers between them.

Upstream: `ReadTool` and `EditTool`, which share the `EditStore` of edit/store.ts.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from omp_reference import _js, _languages, _releases

from . import _excerpts, _notebooks, _paths
from ._engine import Project
from ._excerpts import Excerpt
from ._history import History
from ._refusal import Budget, Refusal
from ._source import Source
from ._text import digest, editable, fold

_FILES_KEPT = 256
_SNIFFED_BYTES = 8192


@dataclass(frozen=True)
class Reply:
    """What an edit did, and what the model is shown of it."""

    changes: dict[str, str | None]
    """The new text of each file that was written, or None for one that was removed."""
    shown: list[Excerpt]
    """For each file that was written, in the patch's order: its new tag, and the lines around the changes."""


class Session:
    """A model's work on a project. For a change from outside, change `files`."""

    def __init__(
        self,
        files: Mapping[str, str],
        *,
        omp: str = _releases.BASELINE,
        enforce_seen_lines: bool | None = None,
        allow_empty_paste: bool = False,
    ) -> None:
        """`enforce_seen_lines` is omp's setting `edit.enforceSeenLines`, and by default as in the release `omp`."""
        self.files = dict(files)
        if enforce_seen_lines is None:
            enforce_seen_lines = _releases.has(omp, "an edit of a line that was never shown is refused")
        self._enforce_seen_lines = enforce_seen_lines
        self._allow_empty_paste = allow_empty_paste
        self._history = History(_FILES_KEPT)

    def read(self, path: str, first: int = 1, count: int | None = None) -> Excerpt | None:
        """What `read` shows when asked for `count` lines, or for a page, from line `first` on.

        None if it shows no line: past the end, of a binary file, or where the first line is too long for a reply.
        """
        if first < 1 or (count is not None and count < 1):
            raise ValueError(f"first and count start at 1, and are {first} and {count}")
        path, budget = _paths.possible(_paths.resolve(path)), Budget()
        if path not in self.files:
            raise Refusal("missing_file", f"{path[:200]}: no such file")
        budget.admit(self.files[path], "the file")
        raw, language = _js.well_formed(self.files[path]), _languages.for_edit(path)
        if _notebooks.is_notebook(path):
            source = Source(editable(path, raw), language, budget)
            lines = _excerpts.of_cells(source, first, count)
        else:
            source = Source(fold(raw), language, budget)
            lines = None if b"\0" in raw.encode()[:_SNIFFED_BYTES] else _excerpts.of_file(raw, source, first, count)
        if lines is None:
            return None
        snapshot = self._history.record(path, fold(source.text))  # Folded again, which drops a second BOM.
        snapshot.shown.update(lines)
        return Excerpt(path, snapshot.tag, lines)

    def edit(self, patch: str) -> Reply:
        """Apply a patch to `files`. Raises `Refusal`, and changes no file, if any part of it cannot be applied."""
        project = Project(
            self.files,
            self._history,
            enforce_seen_lines=self._enforce_seen_lines,
            allow_empty_paste=self._allow_empty_paste,
        )
        steps = project.plan(patch)
        changes = project.changes(steps)
        shown = [
            Excerpt(step.move_to or step.path, digest(step.after.text), _excerpts.of_change(step.before, step.after))
            for step in steps
            if step.saved is not None and not step.idle
        ]
        project.remember(steps)
        for path, text in changes.items():
            if text is None:
                self.files.pop(path, None)
            else:
                self.files[path] = text
        return Reply(changes, shown)
