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
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field

from omp_conformance import declarations, environment, interrupts
from omp_conformance.declarations import Machine, Property
from omp_conformance.progress import progress
from omp_conformance.protocol.messages import Request
from omp_conformance.results import Finding, Harm
from omp_oracle.errors import SetupError

from . import requests
from .clock import Clock
from .properties import Searched, search
from .sides import OpenSides, Sides
from .triage import Settled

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
    searched: Searched = field(default_factory=Searched)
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
    settled: Settled
    until: float
    share: float | None
    """For a first round, how long it may wait on the subject."""


def smallest(findings: Iterable[Finding]) -> list[Finding]:
    """One for each id and class: of those that have evidence for their name, if any has, the smallest."""
    kept: dict[tuple[str, Harm], Finding] = {}
    for finding in findings:
        rival = kept.get((finding.id, finding.harm), finding)
        kept[finding.id, finding.harm] = min(rival, finding, key=lambda one: (not one.contrast, len(str(one.request))))
    return list(kept.values())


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
    settled: Mapping[str, Settled] | None = None,
) -> None:
    """Fill the tallies until either limit is reached. `settled` has the faults to pass over, by area."""
    started, known = time.time(), settled or {}
    under_way: deque[tuple[Tally, int, Future[Searched]]] = deque()

    def inputs() -> int:
        return sum(tally.searched.inputs + tally.searched.left_out for tally in tallies)

    def no_news(area: str) -> Settled:
        harms = defaultdict(set, {trait: set(harms) for trait, harms in known.get(area, {}).items()})
        for finding in (one for tally in tallies if tally.area == area for one in tally.searched.findings):
            harms[finding.trait or ""].add(finding.harm)
        return harms

    def plan() -> Iterator[tuple[Tally, _Round] | None]:
        """The next round, or None while those under way may be enough."""
        first_share = max(LEAST_SHARE, seconds / 2 * jobs / max(1, len(tallies)))
        for number in itertools.count():
            wanted = cases - inputs() - sum(size for _, size, _ in under_way)
            alive = [tally for tally in tallies if not tally.error and not tally.searched.given_up]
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
                traits = no_news(tally.area)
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
                    _add(tally, future, known.get(tally.area, {}))
                    done = min(1, max(inputs() / cases, (time.time() - started) / seconds))
                    kinds = len({finding.id for one in tallies for finding in one.searched.findings})
                    update(done, f"{inputs():,} inputs, {kinds} distinct disagreements")
    except BrokenProcessPool:
        raise SetupError("a process of the search died") from None
    except KeyboardInterrupt:
        for tally, _, future in under_way:
            if future.done() and not future.exception():
                _add(tally, future, known.get(tally.area, {}))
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


_opened: OpenSides
_clock = Clock()


def _add(tally: Tally, future: Future[Searched], known: Settled) -> None:
    try:
        more, total = future.result(), tally.searched
    except SetupError as error:
        tally.error = tally.error or str(error)
        return
    total.findings = smallest([*total.findings, *(one for one in more.findings if _is_news(one, tally))])
    total.inputs += more.inputs
    total.left_out += more.left_out
    total.declared += more.declared
    total.passed_over.update({trait: count for trait, count in more.passed_over.items() if trait in known})
    total.given_up |= more.given_up


def _is_news(finding: Finding, tally: Tally) -> bool:
    """Rounds that ran at the same time may have named one fault by different traits of the same input."""
    earlier = {one.trait for one in tally.searched.findings if one.harm == finding.harm} - {finding.trait}
    traits = (one for one in declarations.load(tally.area).all_traits if one.name in earlier and not one.broad)
    return not (finding.request and any(trait.holds(Request(**finding.request)) for trait in traits))


def _open(sides: Sides) -> None:
    global _opened
    interrupts.raise_on_signals(SystemExit)
    _opened = OpenSides(sides)
    atexit.register(_opened.close)


def _search(one: _Round) -> Searched:
    try:
        return _play(one)
    except SystemExit:  # The pool would take it for the round's outcome, and go on to the next.
        _opened.close()
        os._exit(2)


def _play(one: _Round) -> Searched:
    _clock.until = one.until
    if _clock.is_overdue() or (_clock.is_past_limit() and one.share is None):
        return Searched()
    comparison = _opened.comparison(one.area)
    _clock.begin_round(comparison.subject, math.inf if one.share is None else one.share)
    prop = next(prop for prop in declarations.load(one.area).properties if prop.name == one.name)
    hints = _opened.hints(one.area)
    return search(
        comparison,
        prop,
        hints,
        seed=one.seed,
        examples=one.examples,
        neighbours=one.neighbours,
        settled=one.settled,
        shrink=not _opened.sides.settings.no_shrink,
        clock=_clock,
    )
