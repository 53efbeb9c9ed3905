"""One file's change, and omp's way to apply it: a hunk fits at its own line number or not at all."""

import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

PLAIN, EXECUTABLE, LINK = "100644", "100755", "120000"

_HUNK = re.compile(rb"^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@", re.MULTILINE)
_SNIFFED = 8000
"""Git takes a file for binary if so many of its first bytes hold a NUL."""

Span = slice
Hunks = list[tuple[Span, Span]]


class File(NamedTuple):
    path: str
    mode: str
    content: bytes
    """For a link, its target."""


class Conflict(Exception):
    """A change does not fit the file that is there."""


@dataclass(frozen=True)
class Change:
    old: File | None
    new: File | None
    hunks: Callable[[], Hunks]
    """The old and the new lines of each hunk, context included. Few changes need them, so they come lazily."""

    def backwards(self) -> "Change":
        return Change(self.new, self.old, lambda: [(new, old) for old, new in self.hunks()])

    def applied(self, look: Callable[[str], File | None]) -> File | None:
        """The file that results, given a way to look at what is there. Raises `Conflict`."""
        if self.old is None:
            if self.new and look(self.new.path):
                raise Conflict
            return self.new
        found = look(self.old.path)
        if found is None:
            raise Conflict
        before, after = self.old.content, self.new.content if self.new else b""
        # The patch for a plain rename names no mode.
        only_moves = self.new is not None and self.new[1:] == self.old[1:]
        if found.mode != self.old.mode and not only_moves:
            raise Conflict
        content = found.content if before == after else self._edited(found.content, before, after)
        return self.new and File(self.new.path, found.mode if only_moves else self.new.mode, content)

    def _edited(self, content: bytes, before: bytes, after: bytes) -> bytes:
        # omp replaces a binary file without a look at what it holds by now.
        if content == before or b"\0" in before[:_SNIFFED] + after[:_SNIFFED]:
            return after
        lines, old, new = (io.BytesIO(text).readlines() for text in (content, before, after))
        whole = [(slice(0, len(old)), slice(0, len(new)))]
        for old_span, new_span in reversed(self.hunks() if old and new else whole):
            if lines[old_span] != old[old_span]:
                raise Conflict
            lines[old_span] = new[new_span]
        return b"".join(lines)


def read_hunks(diff: bytes) -> Hunks:
    """From a unified diff, with context, of two files that are not empty."""

    def span(first: bytes, count: bytes) -> Span:
        return slice(int(first) - 1, int(first) - 1 + int(count or 1))

    return [(span(*numbers[:2]), span(*numbers[2:])) for numbers in _HUNK.findall(diff)]
