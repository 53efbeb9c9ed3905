"""The one source of choice for the generators."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from hypothesis import strategies as st

T = TypeVar("T")


class Dice:
    def __init__(self, source: random.Random) -> None:
        self.source = source
        self._below = source.randrange

    def between(self, low: int, high: int) -> int:
        return low + self._below(high - low + 1) if high > low else low

    def one_in(self, times: int) -> bool:
        return self._below(times) == 0

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def rarely(self, usual: T, others: Sequence[T], times: int) -> T:
        return self.pick(others) if self.one_in(times) else usual

    def several(self, make: Callable[[], T], low: int, high: int) -> list[T]:
        return [make() for _ in range(self.between(low, high))]


def throws(family: Callable[[Dice], T]) -> st.SearchStrategy[T]:
    """Hypothesis only seeds the dice, and `cuts` does the shrinking.

    When Hypothesis makes each choice itself, four inputs in ten are repeats, and each costs twice as much.
    """
    return st.randoms(use_true_random=True).map(lambda source: family(Dice(source)))
