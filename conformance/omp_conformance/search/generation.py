"""Running Hypothesis so that a seed gives the same draws anywhere, and letting it shrink one of them."""

import contextlib
import itertools
import zlib
from collections.abc import Callable
from typing import TypeVar

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers
from hypothesis.stateful import run_state_machine_as_test

from omp_conformance.declarations import Ask, Machine, Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import Answer, Request
from omp_oracle import cache

MACHINE_STEPS = 25
SHRINK_STEPS = 300
"""Requests that Hypothesis may spend on shrinking one failure."""

T = TypeVar("T")


def generate(prop: Property | Machine, ask: Ask, hints: Hints, *, seed: str, examples: int) -> None:
    """Run a property. The same seed gives the same requests."""
    settings, seeded = _settings(examples), hypothesis.seed(zlib.crc32(f"{prop.name} {seed}".encode()))
    try:
        if isinstance(prop, Machine):
            run_state_machine_as_test(seeded(prop.machine(_escaping(ask), hints)), settings=settings)
        else:
            seeded(settings(prop.test(_escaping(ask), hints)))()
    except _Escape as escape:
        raise escape.args[0] from None


def shrink(run: Callable[[Ask], None], ask: Ask, number: int, fails: Callable[[Request], bool]) -> None:
    """Repeat a run of `generate` up to its request of this number, then offer `fails` ever simpler forms of that."""
    steps = itertools.count(-number)

    def judge(request: Request) -> Answer:
        if (step := next(steps)) > SHRINK_STEPS:
            raise _Enough
        if step == 0 or (step > 0 and fails(request)):
            raise _Failed
        return ask(request)

    with contextlib.suppress(_Failed, _Enough, hypothesis.errors.Flaky):
        run(judge)


def samples(strategy: st.SearchStrategy[T], count: int) -> list[T]:
    drawn: list[T] = []

    @hypothesis.seed(0)
    @_settings(count)
    @hypothesis.given(strategy)
    def keep(value: T) -> None:
        drawn.append(value)

    keep()
    return drawn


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


def _settings(examples: int) -> hypothesis.settings:
    set_hypothesis_home_dir(cache.root() / "hypothesis")
    # Hypothesis mixes in constants from every loaded module of the user's, and has no setting against that.
    # So pyproject.toml caps its version, and tests/inputs/test_generation.py sees that this line still works.
    providers._get_local_constants = lambda: providers._local_constants
    return hypothesis.settings(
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
