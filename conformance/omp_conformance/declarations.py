"""What an area brings to the engine. Each has `AREA` in `areas/<name>/area.py`."""

import functools
import importlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hypothesis import given
from hypothesis import strategies as st

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.inputs.growth import Growth
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import Answer, Json, Request, Subject
from omp_conformance.protocol.operations import AREAS, area_names

if TYPE_CHECKING:  # `drift` and `fuzz` start sooner without the black box.
    from omp_conformance.blackbox.frame import Scenario
    from omp_conformance.blackbox.playbook import Playbook

Ask = Callable[[Request], Answer]
"""Takes a generated request, and returns the oracle's answer."""


@dataclass(frozen=True)
class Property:
    """Generated requests of one operation."""

    name: str
    behaviour: str
    op: str
    arguments: Callable[[Hints], st.SearchStrategy[Json]]
    examples: int = 300
    """How many a default `check` generates, and derives more from. Other commands scale it."""

    def test(self, ask: Ask, hints: Hints) -> Callable[[], None]:
        @given(self.arguments(hints))
        def agree(args: Json) -> None:
            ask(Request(self.op, args))

        return agree


@dataclass(frozen=True)
class Machine:
    """A Hypothesis state machine whose steps depend on the oracle's earlier answers."""

    name: str
    behaviour: str
    op: str
    machine: Callable[[Ask, Hints], type]
    """Makes a `RuleBasedStateMachine` class."""
    examples: int = 20


@dataclass(frozen=True)
class Trait:
    """A feature of an input. Shrinking removes what is not needed to fail, so the rest names the fault.

    The first trait that holds for the shrunk input is its name, so list the rare and telling ones first.
    """

    name: str
    behaviour: str
    """The rule that a port most likely missed, in plain words."""
    holds: Callable[[Request], bool]
    broad: bool = False
    """It holds for many inputs of earlier traits, so it counts only where they do not: if known, it would hide them."""


@dataclass(frozen=True)
class Invariant:
    """Something true of every successful answer to `op`, whatever the oracle says."""

    name: str
    behaviour: str
    op: str
    holds: Callable[[Json, Json], bool]
    """From `args` and `ok`."""


@dataclass(frozen=True)
class Hazard:
    """One of omp's own faults, by which it loses or damages data. To decline such a request is safer than omp."""

    title: str
    """As in the area's `findings.yaml`."""
    shows: Callable[[Request, Answer], bool]
    """From a request and omp's answer."""


@dataclass(frozen=True)
class Area:
    name: str
    about: str
    properties: Sequence[Property | Machine] = ()
    traits: Sequence[Trait] = ()
    invariants: Sequence[Invariant] = ()
    divergences: Mapping[str, Callable[[Request, Answer, Answer], bool]] = field(default_factory=dict)
    """By the names in `divergences.yaml`: does it explain (request, reference's answer, oracle's)?"""
    hazards: Sequence[Hazard] = ()
    declines: Callable[[Request, Answer], bool] = field(default=lambda _, answer: bool(answer.kind))
    """Whether an answer refuses the request and leaves all as it was. Some operations say so inside `ok`."""
    checks: Callable[[], Iterable[Check]] = tuple
    """Further checks."""
    playbook: "Playbook | None" = None
    """Its black-box scenarios, with the steps that they are made of and the judge of those."""
    cuts: Mapping[str, Callable[[Json], Iterable[Json]]] = field(default_factory=dict)
    """By operation: simpler forms of interdependent arguments, which blind trimming would spoil."""
    growth: Mapping[str, Growth] = field(default_factory=dict)
    """By operation: what the inputs that are derived from its generated ones must respect."""
    oracle: Callable[[Context], Subject] | None = None
    """For operations that omp lacks: what says the right answer, from omp's answers to other requests."""
    mutated: Sequence[str] = ()
    """What `mutate` edits: patterns over `file:name` of the slices' statements."""


@functools.cache
def load(name: str) -> Area:
    area: Area = importlib.import_module(f"{AREAS}.{name}.area").AREA
    return area


def omp_scenarios_of(name: str) -> list[tuple["Playbook", "Scenario"]]:
    """Every scenario that shows how omp behaves in an area, whichever area declares it, without dsh's launches."""
    from omp_conformance.blackbox import loader

    playbooks = [book for book in (load(other).playbook for other in area_names()) if book and book.shows == name]
    return [(book, one.only("omp")) for book in playbooks for one in loader.load(book) if "omp" in one.agents]
