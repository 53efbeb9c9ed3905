"""Putting one request to two subjects. `check`, `fuzz`, `drift` and `mutate` differ only in which two."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from omp_conformance.declarations import Area, Invariant, Trait
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import BROKEN, Answer, Request, Subject
from omp_conformance.results import Finding, Harm
from omp_conformance.subjects import reference
from omp_oracle.errors import SetupError

Excuse = Callable[[Request, Answer, Answer], bool]

NO_ANSWER = "no-answer"


@dataclass(frozen=True)
class Disagreement:
    request: Request
    got: Answer
    expected: Answer
    violated: Invariant | None = None
    harm: Harm = "other-bytes"
    held: frozenset[str] = frozenset()
    """The names of the area's traits that the request has."""
    omp_fault: str | None = None

    @property
    def differing_keys(self) -> set[str]:
        got, expected = self.got.ok or {}, self.expected.ok or {}
        return {key for key in got.keys() | expected.keys() if got.get(key) != expected.get(key)}

    @property
    def size(self) -> int:
        return len(json.dumps(self.request.args))


@dataclass
class Comparison:
    area: Area
    subject: Subject
    oracle: Subject
    invariants: Sequence[Invariant] = ()
    excuses: Mapping[str, Excuse] = field(default_factory=dict)
    """Named differences that are counted in `excused` rather than reported."""
    subject_is_upstream: bool = False
    """If so its faults, like the oracle's, mean that nothing can be judged."""
    excused: Counter[str] = field(default_factory=Counter)

    @classmethod
    def of_subject(cls, area: Area, subject: Subject, oracle: Subject) -> Self:
        """Declared divergences are the reference's own; they excuse no other subject."""
        return cls(area, subject, oracle, area.invariants, area.divergences if subject.name == reference.NAME else {})

    def judge(self, request: Request) -> tuple[Answer, Disagreement | None]:
        """The oracle's answer, and the disagreement if there is one."""
        expected = _from_upstream(self.oracle, request)
        got = _from_upstream(self.subject, request) if self.subject_is_upstream else self.subject.ask(request)
        return expected, self.weigh(request, got, expected)

    def weigh(self, request: Request, got: Answer, expected: Answer) -> Disagreement | None:
        """The disagreement between two answers that are at hand, if there is one."""
        if not got.agrees_with(expected):
            name = next((name for name, excuse in self.excuses.items() if excuse(request, got, expected)), None)
            if name is None:
                return self.disagreement(request, got, expected)
            self.excused[name] += 1
        elif got.ok is not None:
            for invariant in self.invariants:
                if invariant.op == request.op and not invariant.holds(request.args, got.ok):
                    return self.disagreement(request, got, expected, invariant)
        return None

    def disagreement(
        self, request: Request, got: Answer, expected: Answer, violated: Invariant | None = None
    ) -> Disagreement:
        fault = next((one.title for one in self.area.hazards if one.shows(request, expected)), None)
        harm = self._harm(request, got, expected)
        if harm == "refuses" and fault and not self.subject_is_upstream:
            harm = "safer"
        held = frozenset(trait.name for trait in self.area.traits if trait.holds(request))
        return Disagreement(request, got, expected, violated, harm, held, fault)

    def same_fault(self, first: Disagreement, again: Disagreement) -> bool:
        """Whether a simpler input fails as the first did, as far as that shows from outside.

        One that brings a trait of its own, as by emptying a file or splitting a character, may fail for that.
        """
        broad = {trait.name for trait in self.area.traits if trait.broad}
        return (
            (again.harm, again.got.kind, again.violated) == (first.harm, first.got.kind, first.violated)
            and again.differing_keys <= first.differing_keys
            and again.held <= first.held | broad
        )

    def _harm(self, request: Request, got: Answer, expected: Answer) -> Harm:
        if got.is_fault:
            return "no-answer"
        declined, should_decline = self.area.declines(request, got), self.area.declines(request, expected)
        if declined == should_decline or (got.kind and not declined):
            return "other-bytes"
        return "refuses" if declined else "accepts"

    def traits(self, found: Disagreement) -> list[Trait]:
        """What a disagreement is about, most telling first. Never empty."""
        if found.violated:
            return [_always(found.violated.name, f"Both sides break an invariant: {found.violated.behaviour}")]
        if found.got.kind in BROKEN:
            return [_always(NO_ANSWER, "The subject answers each request with one line of JSON and keeps running")]
        op = found.request.op
        held = [trait for trait in self.area.traits if trait.name in found.held]
        held[1:] = [trait for trait in held[1:] if not trait.broad]
        return held or [_always(op.partition(".")[2].replace("_", "-"), f"{op} gives omp's answer on plain input")]

    def finding(self, found: Disagreement, *, check: str | None = None) -> Finding:
        trait = self.traits(found)[0]
        return Finding(
            id=check or trait_id(self.area.name, trait.name),
            behaviour=trait.behaviour,
            expected=found.expected.to_json(),
            got=found.got.to_json(),
            request=found.request.to_json(),
            trait=trait.name,
            harm=found.harm,
            omp_fault=found.omp_fault,
        )


def trait_id(area: str, trait: str) -> str:
    return f"{area}/generated/{trait}"


def declared_reason(area: str, name: str) -> str:
    reasons = {entry["name"]: entry["reason"] for entry in data.read(area, "divergences.yaml")}
    return f"declared divergence {name}: {reasons[name].strip()}"


def _always(name: str, behaviour: str) -> Trait:
    return Trait(name, behaviour, lambda _: True)


def _from_upstream(oracle: Subject, request: Request) -> Answer:
    answer = oracle.ask(request)
    if answer.is_fault:
        raise SetupError(f"{oracle.name} could not run {json.dumps(request.to_json())[:400]}: {answer.message}")
    return answer
