"""Putting one request to two subjects. `check`, `fuzz`, `drift` and `mutate` differ only in which two."""

import contextlib
import json
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from omp_conformance.declarations import Area, Invariant
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import LEFT_OUT, TOO_LONG, Answer, Request, Subject
from omp_conformance.results import Harm
from omp_conformance.subjects import reference
from omp_oracle.errors import SetupError

Excuse = Callable[[Request, Answer, Answer], bool]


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
    def surplus(self) -> int:
        """By how much the subject's answer is longer than the oracle's."""
        return len(str(self.got.ok)) - len(str(self.expected.ok))

    @property
    def symptom(self) -> Hashable:
        """How the answer is wrong, roughly."""
        return self.harm, self.got.kind, frozenset(self.differing_keys), (self.surplus > 0) - (self.surplus < 0)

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
    weighed: int = 0
    """How many requests were judged: not those that either side was spared."""
    _watching: list[tuple[Request, Answer, Disagreement | None]] | None = None

    @classmethod
    def of_subject(cls, area: Area, subject: Subject, oracle: Subject) -> Self:
        """Declared divergences are the reference's own; they excuse no other subject."""
        return cls(area, subject, oracle, area.invariants, area.divergences if reference.is_own(subject) else {})

    def judge(self, request: Request) -> tuple[Answer, Disagreement | None]:
        """The oracle's answer, and the disagreement if there is one."""
        expected = self.oracle.ask(request)
        if expected.is_fault and expected.message.startswith(TOO_LONG):
            return Answer(kind=LEFT_OUT, message="the right answer is longer than the protocol allows"), None
        _require_answer(self.oracle, request, expected)
        got = self.subject.ask(request)
        if self.subject_is_upstream:
            _require_answer(self.subject, request, got)
        return expected, self.weigh(request, got, expected)

    def is_right(self, request: Request, got: Answer, expected: Answer) -> bool:
        """Unlike `weigh`, this counts nothing."""
        return got.agrees_with(expected) and not self._violated(request, got)

    def weigh(self, request: Request, got: Answer, expected: Answer, *, right: bool = False) -> Disagreement | None:
        """The disagreement between two answers that are at hand, if there is one. `right` is from `is_right`."""
        if LEFT_OUT in (got.kind, expected.kind):
            return None
        if not (right or got.is_fault or got.agrees_with(expected)) and self.area.by_chance(request):
            return None
        self.weighed += 1
        found = None if right else self._difference(request, got, expected)
        if self._watching is not None:
            self._watching.append((request, expected, found))
        return found

    @contextlib.contextmanager
    def watched(self) -> Iterator[list[tuple[Request, Answer, Disagreement | None]]]:
        """Collects each request that is weighed meanwhile, with the oracle's answer and the outcome."""
        self._watching = []
        try:
            yield self._watching
        finally:
            self._watching = None

    def _difference(self, request: Request, got: Answer, expected: Answer) -> Disagreement | None:
        if not got.agrees_with(expected):
            name = next((name for name, excuse in self.excuses.items() if excuse(request, got, expected)), None)
            if name is None:
                return self.disagreement(request, got, expected)
            self.excused[name] += 1
        elif violated := self._violated(request, got):
            return self.disagreement(request, got, expected, violated)
        return None

    def _violated(self, request: Request, got: Answer) -> Invariant | None:
        if (ok := got.ok) is None:
            return None
        return next((one for one in self.invariants if one.op == request.op and not one.holds(request.args, ok)), None)

    def disagreement(
        self, request: Request, got: Answer, expected: Answer, violated: Invariant | None = None
    ) -> Disagreement:
        hazard = next((one for one in self.area.hazards if one.shows(request, expected)), None)
        harm, fault = self._harm(request, got, expected), hazard.title if hazard else None
        may_be_safer = not (violated or got.is_fault or self.subject_is_upstream)
        if hazard and may_be_safer and (harm == "refuses" or hazard.avoids(request, got, expected)):
            harm = "safer"
        held = frozenset(trait.name for trait in self.area.all_traits if trait.holds(request))
        return Disagreement(request, got, expected, violated, harm, held, fault)

    def same_fault(self, first: Disagreement, again: Disagreement) -> bool:
        """Whether a simpler input fails as the first did, as far as that shows from outside.

        One that brings a trait of its own, as by emptying a file or splitting a character, may fail for that.
        And to keep what omp drops is another fault than to drop what omp keeps.
        """
        broad = {trait.name for trait in self.area.all_traits if trait.broad}
        return (
            (again.harm, again.got.kind, again.violated) == (first.harm, first.got.kind, first.violated)
            and again.differing_keys <= first.differing_keys
            and again.surplus * first.surplus >= 0
            and again.held <= first.held | broad
        )

    def _harm(self, request: Request, got: Answer, expected: Answer) -> Harm:
        if got.is_fault:
            return "no-answer"
        declined, should_decline = self.area.declines(request, got), self.area.declines(request, expected)
        if declined == should_decline or (got.kind and not declined):
            return "other-bytes"
        return "refuses" if declined else "accepts"


def declared_reason(area: str, name: str) -> str:
    reasons = {entry["name"]: entry["reason"] for entry in data.read(area, "divergences.yaml")}
    return f"declared divergence {name}: {reasons[name].strip()}"


def _require_answer(oracle: Subject, request: Request, answer: Answer) -> None:
    if answer.is_fault:
        raise SetupError(f"{oracle.name} could not run {json.dumps(request.to_json())[:400]}: {answer.message}")
