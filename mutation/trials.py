"""Putting requests to the reference's mutants."""

import hashlib
import os
import pickle
import signal
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from omp_conformance import declarations
from omp_conformance.protocol import operations
from omp_conformance.search.comparison import Comparison, Disagreement
from omp_conformance.subjects.reference import Reference
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins

from . import forks, scope
from .edits import Edit
from .probes import Probes, Trace
from .questions import Asked

FREE_SECONDS, SLOWDOWN = 1.0, 50
"""A mutant hangs if a request takes it so many CPU seconds more than so many times what it took the reference."""
SLOW_SECONDS = 0.01
STALLED_SECONDS = 300
"""By the clock, for a mutant that waits and so uses no CPU."""


class Fate(NamedTuple):
    kind: Literal["differs", "crashes", "survives", "invalid"]
    how: str


class Trials:
    def __init__(self, sources: Mapping[str, str], asked: Mapping[str, Asked], kept: Path) -> None:
        """`sources` has the modules that may be edited and those that call them. Traces are kept in `kept`."""
        self._sources, self._probes = sources, Probes(sources)
        subject = Reference(pins().omp)
        areas = map(declarations.load, {one.request.area for one in asked.values()})
        self._comparisons = {area.name: Comparison.of_subject(area, subject, subject) for area in areas}
        self._on_import, traces = self._traces(asked, kept)
        traced = list(zip(asked.values(), traces, strict=True))
        self._traced = {
            area: [(one, trace) for one, trace in traced if trace.agrees and one.request.area == area]
            for area in scope.AREAS
        }
        self.disputed = [one.check for one, trace in traced if not trace.agrees]
        """The checks of the requests that the reference itself gets wrong. They are put to no mutant."""

    def fates(self, edits: Sequence[Edit], area: str, *, seconds: float, jobs: int) -> Iterator[tuple[Edit, Fate]]:
        """A mutant that has used `seconds` of CPU without a wrong answer survives."""
        for edit, fate in forks.each(lambda edit: self._try(edit, area, seconds), edits, jobs):
            yield edit, fate or Fate("crashes", "it hangs or dies")

    def _try(self, edit: Edit, area: str, seconds: float) -> Fate:
        try:
            code = compile(edit.apply(self._sources[edit.module]), edit.module, "exec")
        except SyntaxError:
            return Fate("invalid", "it is not Python")
        reaching = self._reaching(edit, area)
        forks.swap({edit.module: code})
        forks.confine()
        _allow(FREE_SECONDS * 3)
        try:
            operations.of_area(area)
        except Exception:
            return Fate("crashes", "on loading")
        for number, (one, trace) in enumerate(reaching):
            if sum(os.times()[:4]) > seconds:
                return Fate("survives", f"{number} of {len(reaching)} requests, and then its time was up")
            _allow(FREE_SECONDS + SLOWDOWN * trace.seconds)
            try:
                found = self._disagreement(one)
            except Exception:
                return Fate("crashes", one.check)
            if found:
                return Fate("crashes" if found.got.is_fault else "differs", one.check)
        return Fate("survives", f"all {len(reaching)} requests that reach it")

    def _reaching(self, edit: Edit, area: str) -> list[tuple[Asked, Trace]]:
        """The slow come last. Before that: fixed cases, the smallest of each way through the code, and the rest."""
        affected = self._probes.affected(edit.module, edit.place, self._on_import)
        areas = scope.askers(edit.module, area)
        reaching = [two for name in areas for two in self._traced[name] if two[1].statements & affected]
        smallest = {trace.statements: one for one, trace in reversed(reaching)}

        def rank(two: tuple[Asked, Trace]) -> tuple[bool, ...]:
            one, trace = two
            return trace.seconds > SLOW_SECONDS, "/case/" not in one.check, smallest[trace.statements] is not one

        return sorted(reaching, key=rank)

    def _disagreement(self, one: Asked) -> Disagreement | None:
        comparison = self._comparisons[one.request.area]
        got = comparison.subject.ask(one.request)
        return None if got.agrees_with(one.answer) else comparison.weigh(one.request, got, one.answer)

    def _agrees(self, one: Asked) -> bool:
        return not self._disagreement(one)

    def _traces(self, asked: Mapping[str, Asked], kept: Path) -> tuple[int, list[Trace]]:
        file = kept / f"traces-{_digest(repr(self._sources))}.pickle"
        traces: dict[str, Trace]
        on_import, traces = pickle.loads(file.read_bytes()) if file.exists() else (0, {})
        keys = {_digest(text): one for text, one in asked.items()}
        if new := {key: one for key, one in keys.items() if key not in traces}:
            [(_, traced)] = forks.each(lambda some: self._probes.trace(some, self._agrees), [list(new.values())])
            if traced is None:
                raise SetupError("the reference died while it was traced")
            on_import, traces = on_import | traced[0], traces | dict(zip(new, traced[1], strict=True))
            file.write_bytes(pickle.dumps((on_import, traces)))
        return on_import, [traces[key] for key in keys]


def _allow(seconds: float) -> None:
    """Neither signal has a handler, so each ends the process even in the middle of a regex."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    signal.alarm(STALLED_SECONDS)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
