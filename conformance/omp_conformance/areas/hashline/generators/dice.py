"""The one source of choice for the generators."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Choices made from `below(n)`, which is in `range(n)`. 0 always gives the plainest outcome.

    Over Hypothesis's `draw` a generator shrinks. Over `Random.randrange` it is quick enough for a census.
    """

    def __init__(self, below: Callable[[int], int]) -> None:
        self._below = below

    def between(self, low: int, high: int) -> int:
        return low + self._below(high - low + 1) if high > low else low

    def one_in(self, times: int) -> bool:
        return self._below(times) == times - 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def rarely(self, usual: T, others: Sequence[T], times: int) -> T:
        return self.pick(others) if self.one_in(times) else usual

    def several(self, make: Callable[[], T], low: int, high: int) -> list[T]:
        return [make() for _ in range(self.between(low, high))]
