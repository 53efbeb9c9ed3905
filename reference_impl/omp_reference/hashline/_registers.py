"""CUT and paste. They run in patch order, across all the files of one patch, and named registers outlast it.

A CUT puts its lines in the register that it names, or in the unnamed one, and pasting leaves them there. An unnamed
paste is refused if no unnamed CUT came before it, or several did since the last one. A named register that is empty
is refused over a range. Into a gap omp pastes nothing from it, so lines can be lost.
The library refuses that too, unless it is told to allow it.

Upstream: `resolve_clipboard_edits` and `validate_clipboard_sequence` in pi-edit's modes/hashline/clipboard.rs.
"""

from collections import ChainMap
from collections.abc import Iterable, MutableMapping
from dataclasses import replace

from ._hunks import Action, Edit, Hunk, Place
from ._refusal import Refusal
from ._source import Source

Held = MutableMapping[str | None, list[str]]


class Registers:
    def __init__(self, earlier: Held | None = None, *, allow_empty_paste: bool = True) -> None:
        """`earlier` has the named registers from before the patch, and changes only in `keep`."""
        self._earlier = {} if earlier is None else earlier
        self._cut: Held = {}
        self._held = ChainMap(self._cut, self._earlier)
        self._allow_empty_paste = allow_empty_paste
        self._unnamed_since_paste = 0

    def keep(self) -> None:
        self._earlier.update((name, lines) for name, lines in self._cut.items() if name is not None)

    def rehearse(self, hunks: Iterable[Hunk]) -> None:
        """Refuse a paste that has nothing to paste. omp does so before it looks at the lines."""
        trial = Registers(self._held, allow_empty_paste=self._allow_empty_paste)
        trial._unnamed_since_paste = self._unnamed_since_paste
        for hunk in hunks:
            if hunk.action is Action.CUT:
                trial._fill(hunk, [])
            elif hunk.action is Action.PASTE:
                trial._paste(hunk)

    def run(self, hunk: Hunk, source: Source) -> Edit:
        """The hunk's edit, with the rows that it pastes."""
        if hunk.action is Action.WRITE:
            return hunk.edit
        if hunk.action is Action.CUT:
            source.budget.spend(hunk.edit.length, "cutting")
            self._fill(hunk, source.lines[hunk.edit.first - 1 : hunk.edit.last])
            return hunk.edit
        rows = self._paste(hunk)
        source.budget.spend(len(rows) + sum(map(len, rows)) // 2, "pasting")
        return replace(hunk.edit, rows=rows)

    def _fill(self, hunk: Hunk, lines: list[str]) -> None:
        self._cut[hunk.register] = lines
        self._unnamed_since_paste += hunk.register is None

    def _paste(self, hunk: Hunk) -> list[str]:
        if hunk.register is None:
            if self._unnamed_since_paste > 1:
                raise Refusal("register", f"row {hunk.row}: several CUTs come before this paste; name them")
            self._unnamed_since_paste = 0
        if hunk.register in self._held:
            return self._held[hunk.register]
        if hunk.register is None:
            raise Refusal("register", f"row {hunk.row}: no unnamed CUT comes before this paste")
        if hunk.edit.place is Place.RANGE or not self._allow_empty_paste:
            raise Refusal("register", f"row {hunk.row}: nothing was cut to @{hunk.register} before this paste")
        return []
