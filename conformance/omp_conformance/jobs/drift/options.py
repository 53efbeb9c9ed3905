"""What a run of `drift` was asked to do."""

from dataclasses import dataclass
from enum import StrEnum


class Depth(StrEnum):
    """Each takes in those before it."""

    SOURCE = "source"
    SLICES = "slices"
    WHOLE = "whole"

    def reaches(self, other: "Depth") -> bool:
        return list(Depth).index(self) >= list(Depth).index(other)


@dataclass(frozen=True)
class Options:
    jobs: int
    seed: int = 0
    generated: int | None = None
    strict: bool = False
    bisect: bool = False
    depth: Depth = Depth.WHOLE
    whole_cases: int | None = None
    """The most requests of one operation that are put to the whole omp, beside the witnesses."""
    fail_fast: bool = False
    scenarios: frozenset[str] | None = None
    """If given, of the black-box scenarios only those with one of these findings are played. The tours always are."""
