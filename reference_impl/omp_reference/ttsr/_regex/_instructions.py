"""What a regex is compiled to.

An instruction goes on to the next one unless it says otherwise. Distances count from the instruction itself,
so pieces of a program can be joined as they are.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from omp_reference.ttsr._regex._charsets import Alphabet


class Take(NamedTuple):
    """Pass over one unit of a set. `way` is -1 when reading backwards."""

    bit: int
    way: int = 1


class Fork(NamedTuple):
    """Go on at each of these distances, the first by preference."""

    distances: tuple[int, ...]


class Edge(NamedTuple):
    """Test whether the units on either side are in a set. Beyond the text there is none."""

    bit: int
    sign: Literal["^", "$", "b", "B"]

    def holds(self, kind_before: int, kind_after: int) -> bool:
        before, after = kind_before & self.bit, kind_after & self.bit
        if self.sign in "^$":
            return not (before if self.sign == "^" else after)
        return (before != after) == (self.sign == "b")


class Look(NamedTuple):
    """A lookaround. Its body follows and ends in `Done`; the search goes on at `distance`."""

    behind: bool
    wanted: bool
    distance: int


class Count(NamedTuple):
    """Begin a loop of so many rounds. Its `Round` follows."""

    least: int
    most: float


class Round(NamedTuple):
    """Run the loop's body once more, which empties the captures in it, or leave the loop at `distance`."""

    greedy: bool
    distance: int
    slots: frozenset[int] = frozenset()


class Return(NamedTuple):
    """End a round. One that was not required must have passed over something."""

    distance: int


class Capture(NamedTuple):
    """Either end of a group that is referred to."""

    slot: int


class Recall(NamedTuple):
    """A backreference. Several groups may share its name, but only one of them can hold text."""

    slots: tuple[int, ...]
    any_case: bool
    way: int


class Done(NamedTuple):
    """The end of the regex, or of a lookaround's body."""


Instruction = Take | Fork | Edge | Look | Count | Round | Return | Capture | Recall | Done


@dataclass(frozen=True, eq=False)
class Program:
    code: tuple[Instruction, ...]
    alphabet: Alphabet
    slots: int
    """How many groups are referred to. If any is, lookbehinds are compiled to be read backwards."""
    nested_looks: int
    lookbehinds: tuple[int, ...]
    """Where those that are read forwards stand in the code."""
    edge_bits: int
    """The sets that some `Edge` asks about."""
