"""Searching one property for disagreements, each shrunk, and each of a different kind.

A disagreement's kind is the trait of its shrunk input. Once a trait is *settled* (found, or known
beforehand) the search passes over further failures of that kind and goes on, so one fault hides no other.
"""

import contextlib
import functools
import itertools
import zlib
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import hypothesis
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers
from hypothesis.stateful import run_state_machine_as_test

from omp_conformance.declarations import Ask, Machine, Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import BROKEN, Answer, Request
from omp_oracle import cache

from .clock import Clock
from .comparison import Comparison, Disagreement
from .trimming import trim

SHRINK_STEPS = 300
"""Requests that Hypothesis may spend on shrinking one failure."""
SECOND_LOOKS = 10
"""Failures with a settled trait that are shrunk all the same, in case the trait is a bystander."""
MAX_BROKEN = 10
"""A search ends after this many crashes or hangs: each costs a restart."""
MAX_FINDINGS = 8
MACHINE_STEPS = 25
BATCH = 100
"""Requests that are judged in a row: a worker that sleeps between requests takes twice as long over each."""


@dataclass
class Searched:
    found: list[Disagreement] = field(default_factory=list)
    inputs: int = 0
    cut_short: Disagreement | None = None
    """The crash or hang after which the search was given up."""


def search(
    comparison: Comparison,
    prop: Property | Machine,
    hints: Hints,
    *,
    seed: int | str,
    examples: int,
    settled: Iterable[str] = (),
    clock: Clock | None = None,
) -> Searched:
    """Past the `clock`'s limit, one crash or hang ends the search."""
    state = _Search(comparison, set(settled), clock or Clock())
    for attempt in range(MAX_FINDINGS):
        run = functools.partial(generate, prop, hints=hints, seed=f"{seed} {attempt}", examples=examples)
        with contextlib.suppress(_Failed, _Enough):
            if isinstance(prop, Machine):
                run(state.ask)
            else:
                _in_batches(run, state.ask)
        if not state.conclude():
            break
    # A trait that was found later may explain an earlier finding, in which it was not the first.
    names = {comparison.traits(found)[0].name for found in state.searched.found}
    distinct = [one for one in state.searched.found if names.isdisjoint(t.name for t in comparison.traits(one)[1:])]
    return Searched(distinct, state.searched.inputs, state.searched.cut_short)


def generate(prop: Property | Machine, ask: Ask, hints: Hints, *, seed: str, examples: int) -> None:
    """Run a property. The same seed gives the same requests."""
    _isolate_hypothesis()
    settings = hypothesis.settings(
        parent=hypothesis.settings.get_profile("default"),
        max_examples=examples,
        stateful_step_count=MACHINE_STEPS,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
        report_multiple_bugs=False,
        derandomize=False,
        database=None,
        deadline=None,
    )
    seeded = hypothesis.seed(zlib.crc32(f"{prop.name} {seed}".encode()))
    try:
        if isinstance(prop, Machine):
            run_state_machine_as_test(seeded(prop.machine(_escaping(ask), hints)), settings=settings)
        else:
            seeded(settings(prop.test(_escaping(ask), hints)))()
    except _Escape as escape:
        raise escape.args[0] from None
    except hypothesis.errors.Flaky:  # The subject is not deterministic; the failure that was seen stands.
        raise _Failed from None


def _in_batches(run: Callable[[Ask], None], ask: Ask) -> None:
    """For requests that depend on no answer. To shrink a failure, the run is repeated up to it."""
    waiting: deque[Request] = deque()
    passed = 0

    def judge() -> None:
        nonlocal passed
        while waiting:
            try:
                ask(waiting.popleft())
            except _Failed:
                raise _Interrupted from None
            passed += 1

    def collect(request: Request) -> Answer:
        waiting.append(request)
        if len(waiting) == BATCH:
            judge()
        return Answer()

    try:
        run(collect)
        judge()
    except _Interrupted:
        numbers = itertools.count()
        run(lambda request: Answer() if next(numbers) < passed else ask(request))


class _Interrupted(BaseException):
    """A request of a batch failed, some time after Hypothesis made it."""


class _Failed(Exception):
    """Tells Hypothesis to shrink this example."""


class _Enough(BaseException):
    """Ends a run of Hypothesis at once."""


class _Escape(BaseException):
    """Carries an error of ours past Hypothesis, which would otherwise shrink it."""


def _escaping(ask: Ask) -> Ask:
    def guarded(request: Request) -> Answer:
        try:
            return ask(request)
        except _Failed:
            raise
        except Exception as error:
            raise _Escape(error) from None

    return guarded


class _Search:
    def __init__(self, comparison: Comparison, settled: set[str], clock: Clock) -> None:
        self._comparison, self._settled, self._clock = comparison, settled, clock
        self.searched = Searched()
        self._trimmed: Disagreement | None = None
        self._shrunk: Disagreement | None = None
        self._steps = self._looks = self._broken = 0

    def ask(self, request: Request) -> Answer:
        if self.searched.cut_short or self._steps >= SHRINK_STEPS:
            raise _Enough
        if self._clock.is_overdue() or (not self._trimmed and self._clock.has_had_its_share()):
            raise _Enough
        expected, found = self._comparison.judge(request)
        if self._trimmed:
            self._steps += 1
        else:
            self.searched.inputs += 1
        if found is None:
            return expected
        if found.got.kind in BROKEN:
            self._broken += 1
            if self._broken >= MAX_BROKEN or self._clock.is_past_limit():
                self.searched.cut_short = found
        if self._trimmed:
            if found.got.is_fault == self._trimmed.got.is_fault:
                self._shrunk = found
                raise _Failed
            return expected
        if self._is_settled(found):
            self._looks += 1
            if self._looks > SECOND_LOOKS or found.got.kind in BROKEN:
                return expected
        trimmed = trim(self._comparison, found, self._clock.is_overdue)
        if self._is_settled(trimmed):
            return expected
        self._trimmed, self._shrunk = trimmed, found
        raise _Enough if found.got.kind in BROKEN else _Failed

    def conclude(self) -> bool:
        """Record the failure that ended a run of Hypothesis, if one did."""
        if not self._trimmed or not self._shrunk:
            return False
        forms = [self._trimmed, trim(self._comparison, self._shrunk, self._clock.is_overdue)]
        best = min((form for form in forms if not self._is_settled(form)), key=lambda form: form.size)
        self.searched.found.append(best)
        self._settled.add(self._comparison.traits(best)[0].name)
        self._trimmed, self._shrunk, self._steps = None, None, 0
        return True

    def _is_settled(self, found: Disagreement) -> bool:
        return any(trait.name in self._settled for trait in self._comparison.traits(found))


def _isolate_hypothesis() -> None:
    """Keep Hypothesis's files out of the user's folder, and its draws independent of what is imported.

    It mixes in constants from every loaded module of the user's, and has no setting against that.
    """
    set_hypothesis_home_dir(cache.root() / "hypothesis")
    providers._get_local_constants = lambda: providers._local_constants
