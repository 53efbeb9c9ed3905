"""How much work a search may spend on a regex."""

STEPS = 1_000_000
STEPS_PER_UNIT = 100
"""A search may take `STEPS`, and this many more for each unit of its text. Steps are counted, never timed."""
STEPS_AT_ONE_PLACE = 100_000
"""Bounds the memory that a search takes, however long its text is."""
NESTED_LOOKS = 50


class SearchLimitError(RuntimeError):
    """A regex search was given up, so it is not known whether the text matches."""


class Allowance:
    """The steps that one search may still take."""

    def __init__(self) -> None:
        self._left = STEPS

    def grant(self, units: str) -> None:
        self._left += STEPS_PER_UNIT * len(units)

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise SearchLimitError("it takes too many steps")


def limit_one_place(steps: int) -> None:
    if steps > STEPS_AT_ONE_PLACE:
        raise SearchLimitError("it has too many ways to go on at one place")
