"""The two omps of a run, with what all areas share of them."""

import contextlib
import functools
from typing import TYPE_CHECKING

from omp_oracle import runnable, toolchain
from omp_oracle.prerequisites import host
from omp_oracle.upstream import Upstream
from omp_oracle.watch import Watch

if TYPE_CHECKING:
    from .observer import Observer


class Pair:
    def __init__(self, before: Upstream, after: Upstream, seed: int) -> None:
        self.before, self.after, self._seed = before, after, seed
        self.watch = Watch(before, after)
        self.observer = functools.cache(self._observer)
        self._until_closed = contextlib.ExitStack()

    def foreign_engines(self, area: str) -> list[str]:
        """In words, each side on which the pin's native module would stand in for the area's very engine."""
        from omp_conformance.subjects.whole.door import door_of

        binary = toolchain.natives_package(host())
        sides = (self.before, self.after) if door_of(area).native else ()
        lacking = [side for side in sides if binary in runnable.stand_ins(side)]
        return [
            f"the native engine of omp {side.label} is not served, so only the code around it ran" for side in lacking
        ]

    def close(self) -> None:
        self._until_closed.close()

    def _observer(self, label: str) -> "Observer":
        from .observer import Observer  # The harness is slow to load.

        return self._until_closed.enter_context(contextlib.closing(Observer(Upstream.named(label), self._seed)))
