"""What an area brings to the engine. Each has `AREA` in `areas/<name>/area.py`."""

import functools
import importlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar

from hypothesis import given
from hypothesis import strategies as st

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.inputs.growth import Growth
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Answer, Json, Request, Subject

if TYPE_CHECKING:  # `drift` and `fuzz` start sooner without the black box.
    from omp_conformance.blackbox.frame import Scenario
    from omp_conformance.blackbox.playbook import Playbook

_Read = TypeVar("_Read")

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
    effort: float = 1
    """Scales how many are derived. Low where another search of the operation already has the sizes and traps."""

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
    about_size: bool = False
    """It names a limit of omp's, so an input that has it is expected to be large."""


LARGE = "large-input"
_LARGE_FROM = 1500
_SPECIAL = re.compile(r"\$[&$`'01<{]|\\\\g<|%[sd%]|\{0\}|\{\{\w|__proto__|constructor|hasOwnProperty|toString")
_HOST_TEXT = Trait(
    "host-language-text",
    "Text stays text: $&, %s, {0}, __proto__ and their like mean nothing to omp",
    lambda request: bool(_SPECIAL.search(json.dumps(request.args))),
)


@dataclass(frozen=True)
class Invariant:
    """Something true of every successful answer to `op`, whatever the oracle says."""

    name: str
    behaviour: str
    op: str
    holds: Callable[[Json, Json], bool]
    """From `args` and `ok`."""


@dataclass(frozen=True)
class Feature:
    """A part of an area that has a row in the reports, and that a port may leave out on purpose."""

    name: str
    about: str
    uses: Callable[[Request], bool]
    """Whether a port without the feature may answer this request otherwise than omp."""
    checks: Sequence[str] = ()
    """Shell patterns over ids, less the area: the checks of its row.

    Leaving the feature out skips those that are neither cases nor searches. For these, `uses` decides.
    """
    op: str | None = None
    """Set for the feature that is a whole operation."""


@dataclass(frozen=True)
class Prerequisite:
    """An operation on which the area's others rest, so that a port with a fault in it would fail them all."""

    op: str
    bypass: Callable[[Request, Subject], Answer]
    """The subject's answer to a request when it is asked in its own terms."""
    probe: Request
    """A plain request, to which the subject gives omp's answer if the bypass works."""
    told: str
    """What the report says while the bypass is in use."""


@dataclass(frozen=True)
class Hazard:
    """One of omp's own faults, by which it loses, damages or leaks data. To decline is then safer than omp."""

    title: str
    """As in the area's `findings.yaml`."""
    shows: Callable[[Request, Answer], bool]
    """From a request and omp's answer."""
    avoids: Callable[[Request, Answer, Answer], bool] = field(default=lambda *_: False)
    """From a request, the subject's answer and omp's: whether the subject did the work without the fault."""


@dataclass(frozen=True)
class Area:
    name: str
    about: str
    properties: Sequence[Property | Machine] = ()
    traits: Sequence[Trait] = ()
    invariants: Sequence[Invariant] = ()
    divergences: Mapping[str, Callable[[Request, Answer, Answer], bool]] = field(default_factory=dict)
    """By the names in `divergences.yaml`: does it explain (request, reference's answer, oracle's)?"""
    by_chance: Callable[[Request], bool] = field(default=lambda _: False)
    """Whether omp itself answers a request now one way and now another. A difference there is not judged."""
    features: Sequence[Feature] = ()
    """A check belongs to the first that fits. Each operation is a feature too, and comes after these."""
    prerequisite: Prerequisite | None = None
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

    @functools.cached_property
    def all_traits(self) -> list[Trait]:
        """Two that any area has, then its own."""

        def is_large(request: Request) -> bool:
            limits = (trait for trait in self.traits if trait.about_size)
            return len(json.dumps(request.args)) > _LARGE_FROM and not any(one.holds(request) for one in limits)

        why = (
            "Size makes no difference to omp here, but the subject is right only on the shorter inputs that were tried"
        )
        return [Trait(LARGE, why, is_large, broad=True), _HOST_TEXT, *self.traits]

    @functools.cached_property
    def all_features(self) -> dict[str, Feature]:
        """By `area/name`."""
        features = {f"{self.name}/{one.name}": one for one in self.features}
        for op, operation in operations.of_area(self.name).items():
            name = operations.short_name(op)
            whole = Feature(name, operation.about, functools.partial(_is_of, op), op=op)
            features.setdefault(f"{self.name}/{name}", whole)
        return features

    def feature_of(self, request: Request) -> str:
        return next((name for name, one in self.all_features.items() if one.uses(request)), "")


def once_a_request(read: Callable[[Request], _Read]) -> Callable[[Request], _Read]:
    """For a costly reading of a request, which an area's features ask for one after another."""
    last: list[tuple[Request, _Read]] = []

    @functools.wraps(read)
    def remembering(request: Request) -> _Read:
        found = next((pair for pair in last if pair[0] is request), None) or (request, read(request))
        last[:] = [found]
        return found[1]

    return remembering


def _is_of(op: str, request: Request) -> bool:
    return request.op == op


@functools.cache
def load(name: str) -> Area:
    area: Area = importlib.import_module(f"{operations.AREAS}.{name}.area").AREA
    return area


def omp_scenarios_of(name: str) -> list[tuple["Playbook", "Scenario"]]:
    """Every scenario that shows how omp behaves in an area, whichever area declares it, without dsh's launches."""
    from omp_conformance.blackbox import loader

    books = (load(other).playbook for other in operations.area_names())
    playbooks = [book for book in books if book and book.shows == name]
    return [(book, one.only("omp")) for book in playbooks for one in loader.load(book) if "omp" in one.agents]
