"""A hunk is what the patch says. An edit is what it comes to once blocks and registers are looked up.

Upstream: `Edit` and `Cursor` in pi-edit's modes/hashline/types.rs. There a range is one edit for each line.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto


class Place(Enum):
    RANGE = auto()
    BEFORE = auto()
    AFTER = auto()
    START = auto()
    END = auto()


class Action(Enum):
    WRITE = auto()
    CUT = auto()
    PASTE = auto()


@dataclass(frozen=True, slots=True)
class Edit:
    """Rows to put at a place. Lines count from 1, always in the text before any edit.

    A gap has `first == last`. `START` and `END` name no line: both are 0.
    """

    place: Place
    first: int = 0
    last: int = 0
    rows: Sequence[str] = ()
    opener: int | None = None
    """For `>N*`, the first line of the block that the gap follows."""
    spared: int | None = None
    """A line of the range that a repair keeps."""

    @property
    def anchored(self) -> bool:
        return self.first > 0

    @property
    def length(self) -> int:
        return self.last - self.first + 1

    @property
    def replaces(self) -> bool:
        """Whether it both removes lines and writes some; only such edits have edges to repair."""
        return self.place is Place.RANGE and self.length > 0 and len(self.rows) > 0


@dataclass(frozen=True, slots=True)
class Hunk:
    row: int
    """Where its header is in the patch, for messages."""
    action: Action
    edit: Edit
    block: bool = False
    """The line is the `N` of `N*`, and the block is yet to be found."""
    register: str | None = None


def runs(edits: Iterable[Edit]) -> Iterator[range]:
    """The lines that the edits name, as ascending runs that neither overlap nor touch."""
    start = stop = 0
    for first, last in sorted((e.first, e.last) for e in edits if e.anchored):
        if first > stop:
            if start:
                yield range(start, stop)
            start = first
        stop = max(stop, first + 1, last + 1)
    if start:
        yield range(start, stop)
