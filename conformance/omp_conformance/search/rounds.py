"""A long search on several cores, as a fixed sequence of short ones.

A round searches one property with a seed of its own. Rounds are taken up in order, whichever ends first,
so what a seed finds depends neither on timing nor on the number of cores.
"""

import atexit
import itertools
import math
import multiprocessing
import signal
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field

from omp_conformance import declarations
from omp_conformance.declarations import Machine, Property
from omp_conformance.progress import progress
from omp_conformance.results import Finding
from omp_oracle.errors import SetupError

from .properties import search
from .sides import OpenSides, Sides

AHEAD = 32
"""Rounds under way at once. Each knows the findings of all rounds but those."""
FIRST_PASS = 1 / 8
"""The first rounds are short and always run, so that even a brief search tries every property."""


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
    settled: frozenset[str]
    until: float
    first: bool


def keep_smallest(findings: dict[str, Finding], more: Iterable[Finding]) -> None:
    for finding in more:
        rival = findings.get(finding.id, finding)
        findings[finding.id] = min(rival, finding, key=lambda one: len(str(one.request)))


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
        usual = sum(tally.prop.examples for tally in tallies)
        for number in itertools.count():
            wanted = cases - inputs() - sum(examples for _, examples, _ in under_way)
            alive = [tally for tally in tallies if not tally.error]
            if number and (wanted <= 0 or not alive or time.time() > started + seconds):
                if not under_way:
                    return
                yield None
                continue
            share = min(1 if number else FIRST_PASS, max(wanted / usual, FIRST_PASS if number else 0))
            for tally in alive:
                traits = frozenset(one.rpartition("/")[2] for one in found if one.startswith(f"{tally.area}/"))
                seed, examples = f"{sides.settings.seed}.{number}", math.ceil(tally.prop.examples * share)
                yield (
                    tally,
                    _Round(tally.area, tally.prop.name, seed, examples, traits, started + seconds, not number),
                )

    pool = ProcessPoolExecutor(min(jobs, AHEAD), multiprocessing.get_context("spawn"), _open, (sides,))
    try:
        with progress(1) as update:
            for step in plan():
                if step:
                    under_way.append((step[0], step[1].examples, pool.submit(_search, step[1])))
                if step is None or len(under_way) >= AHEAD:
                    tally, _, future = under_way.popleft()
                    _add(tally, future)
                    found.update(tally.findings)
                    done = min(1, max(inputs() / cases, (time.time() - started) / seconds))
                    kinds = len({name for one in tallies for name in one.findings})
                    update(done, f"{inputs():,} inputs, {kinds} distinct disagreements")
    except BrokenProcessPool:
        raise SetupError("a process of the search died") from None
    finally:
        pool.shutdown(cancel_futures=True)


_Outcome = tuple[int, list[Finding], Counter[str]]
_opened: OpenSides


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
    signal.signal(signal.SIGINT, lambda *_: None)  # The parent ends the pool, so that each process cleans up.
    _opened = OpenSides(sides)
    atexit.register(_opened.close)


def _search(one: _Round) -> _Outcome:
    if time.time() > one.until and not one.first:
        return 0, [], Counter()
    comparison = _opened.comparison(one.area)
    prop = next(prop for prop in declarations.load(one.area).properties if prop.name == one.name)
    hints = _opened.hints(one.area)
    searched = search(
        comparison, prop, hints, seed=one.seed, examples=one.examples, settled=one.settled, patient_until=one.until
    )
    return searched.inputs, [comparison.finding(found) for found in searched.found], comparison.excused
