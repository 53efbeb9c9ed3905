"""A long search on several cores, as a fixed sequence of short ones.

A round searches one property with a seed of its own. Rounds are taken up in order, whichever ends first,
so what a seed finds depends neither on timing nor on the number of cores, until time runs out.
"""

import atexit
import contextlib
import itertools
import math
import multiprocessing
import os
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field

from omp_conformance import declarations, environment, interrupts
from omp_conformance.declarations import Machine, Property
from omp_conformance.progress import progress
from omp_conformance.results import Finding
from omp_oracle.errors import SetupError

from . import requests
from .clock import Clock
from .properties import search
from .sides import OpenSides, Sides

AHEAD = 32
"""Rounds under way at once. Each knows the findings of all rounds but those."""
FIRST_PASS = 1 / 8
"""The first rounds are short and always run, so that even a brief search tries every property."""
LEAST_SHARE = 0.5
"""Seconds. A first round may wait on the subject for its share of half the time, and at least for this long."""


@dataclass
class Tally:
    """What the rounds of one property came to."""

    area: str
    prop: Property | Machine
    inputs: int = 0
    findings: dict[str, Finding] = field(default_factory=dict)
    excused: Counter[str] = field(default_factory=Counter)
    error: str = ""

    @property
    def id(self) -> str:
        return f"{self.area}/search/{self.prop.name}"


@dataclass(frozen=True)
class _Round:
    area: str
    name: str
    seed: str
    examples: int
    neighbours: int
    settled: frozenset[str]
    until: float
    share: float | None
    """For a first round, how long it may wait on the subject."""


def keep_smallest(findings: dict[str, Finding], more: Iterable[Finding]) -> None:
    for finding in more:
        rival = findings.get(finding.id, finding)
        findings[finding.id] = min(rival, finding, key=lambda one: len(str(one.request)))


def inputs_of(tallies: Iterable[Tally], neighbours: int = requests.NEIGHBOURS) -> int:
    """About how many one whole round of each has. By default, as many as in `check`."""
    return sum(tally.prop.examples * (1 + neighbours) for tally in tallies)


def run(
    sides: Sides,
    tallies: Sequence[Tally],
    *,
    jobs: int,
    cases: float = math.inf,
    seconds: float = math.inf,
    settled: Iterable[str] = (),
) -> None:
    """Fill the tallies until either limit is reached. `settled` are ids of findings to pass over."""
    started, found = time.time(), set(settled)
    under_way: deque[tuple[Tally, int, Future[_Outcome]]] = deque()

    def inputs() -> int:
        return sum(tally.inputs for tally in tallies)

    def plan() -> Iterator[tuple[Tally, _Round] | None]:
        """The next round, or None while those under way may be enough."""
        first_share = max(LEAST_SHARE, seconds / 2 * jobs / max(1, len(tallies)))
        for number in itertools.count():
            wanted = cases - inputs() - sum(size for _, size, _ in under_way)
            alive = [tally for tally in tallies if not tally.error]
            if number and (wanted <= 0 or not alive or time.time() > started + seconds):
                if not under_way:
                    return
                yield None
                continue
            long = number > 1 and wanted >= inputs_of(alive, requests.MANY_NEIGHBOURS)
            neighbours = requests.MANY_NEIGHBOURS if long else requests.NEIGHBOURS
            usual = inputs_of(tallies, neighbours)
            share = min(1 if number else FIRST_PASS, max(wanted / usual, FIRST_PASS if number else 0))
            for tally in alive:
                traits = frozenset(one.rpartition("/")[2] for one in found if one.startswith(f"{tally.area}/"))
                seed, examples = f"{sides.settings.seed}.{number}", math.ceil(tally.prop.examples * share)
                limits = started + seconds, None if number else first_share
                yield tally, _Round(tally.area, tally.prop.name, seed, examples, neighbours, traits, *limits)

    try:
        with _pool(sides, min(jobs, AHEAD)) as pool, progress(1) as update:
            for step in plan():
                if step:
                    tally, one = step
                    size = inputs_of([tally], one.neighbours) * one.examples // tally.prop.examples
                    under_way.append((tally, size, pool.submit(_search, one)))
                if step is None or len(under_way) >= AHEAD:
                    tally, _, future = under_way.popleft()
                    _add(tally, future)
                    found.update(tally.findings)
                    done = min(1, max(inputs() / cases, (time.time() - started) / seconds))
                    kinds = len({name for one in tallies for name in one.findings})
                    update(done, f"{inputs():,} inputs, {kinds} distinct disagreements")
    except BrokenProcessPool:
        raise SetupError("a process of the search died") from None
    except KeyboardInterrupt:
        for tally, _, future in under_way:
            if future.done() and not future.exception():
                _add(tally, future)
        raise


@contextlib.contextmanager
def _pool(sides: Sides, jobs: int) -> Iterator[ProcessPoolExecutor]:
    """An exception ends the workers at once, in the middle of their rounds."""
    others, spawn = set(multiprocessing.active_children()), multiprocessing.get_context("spawn")
    with environment.for_workers(), ProcessPoolExecutor(jobs, spawn, _open, (sides,)) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


_Outcome = tuple[int, list[Finding], Counter[str]]
_opened: OpenSides
_clock = Clock()


def _add(tally: Tally, future: Future[_Outcome]) -> None:
    try:
        inputs, findings, excused = future.result()
    except SetupError as error:
        tally.error = tally.error or str(error)
        return
    tally.inputs += inputs
    tally.excused += excused
    keep_smallest(tally.findings, findings)


def _open(sides: Sides) -> None:
    global _opened
    interrupts.raise_on_signals(SystemExit)
    _opened = OpenSides(sides)
    atexit.register(_opened.close)


def _search(one: _Round) -> _Outcome:
    try:
        return _play(one)
    except SystemExit:  # The pool would take it for the round's outcome, and go on to the next.
        _opened.close()
        os._exit(2)


def _play(one: _Round) -> _Outcome:
    _clock.until = one.until
    if _clock.is_overdue() or (_clock.is_past_limit() and one.share is None):
        return 0, [], Counter()
    comparison = _opened.comparison(one.area)
    _clock.begin_round(comparison.subject, math.inf if one.share is None else one.share)
    prop = next(prop for prop in declarations.load(one.area).properties if prop.name == one.name)
    hints = _opened.hints(one.area)
    searched = search(
        comparison,
        prop,
        hints,
        seed=one.seed,
        examples=one.examples,
        neighbours=one.neighbours,
        settled=one.settled,
        clock=_clock,
    )
    return searched.inputs, [comparison.finding(found) for found in searched.found], comparison.excused
