"""CUT and paste. They run in patch order, across all the files of one patch.

A CUT puts its lines in the register that it names, or in the unnamed one, and pasting leaves them there. An unnamed
paste is refused if no unnamed CUT came before it, or several did since the last one. A named register that is empty
is refused over a range, and pastes nothing into a gap.

Upstream: `resolve_clipboard_edits` and `validate_clipboard_sequence` in pi-edit's modes/hashline/clipboard.rs.
"""

from dataclasses import replace

from ._hunks import Action, Edit, Hunk, Place
from ._refusal import Refusal
from ._source import Source


class Registers:
    def __init__(self) -> None:
        self._held: dict[str | None, list[str]] = {}
        self._unnamed_since_paste = 0

    def run(self, hunk: Hunk, source: Source) -> Edit:
        """The hunk's edit, with the rows that it pastes."""
        if hunk.action is Action.WRITE:
            return hunk.edit
        if hunk.action is Action.CUT:
            source.budget.spend(hunk.edit.length, "cutting")
            self._held[hunk.register] = source.lines[hunk.edit.first - 1 : hunk.edit.last]
            self._unnamed_since_paste += hunk.register is None
            return hunk.edit
        rows = self._paste(hunk)
        source.budget.spend(len(rows) + sum(map(len, rows)) // 2, "pasting")
        return replace(hunk.edit, rows=rows)

    def _paste(self, hunk: Hunk) -> list[str]:
        if hunk.register is None:
            if self._unnamed_since_paste > 1:
                raise Refusal("register", f"row {hunk.row}: several CUTs come before this paste; name them")
            self._unnamed_since_paste = 0
        if hunk.register in self._held:
            return self._held[hunk.register]
        if hunk.register is None:
            raise Refusal("register", f"row {hunk.row}: no unnamed CUT comes before this paste")
        if hunk.edit.place is Place.RANGE:
            raise Refusal("register", f"row {hunk.row}: nothing was cut to @{hunk.register}")
        # omp only warns here, so a paste above its CUT loses the text.
        return []
