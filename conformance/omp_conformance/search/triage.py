"""Sorting many failures into few causes.

The first failure of a kind is shrunk and named. A later one that has that cause's trait, and does the same harm,
is put down to it unshrunk. As the trait may be a bystander there, some get a second look: the first with each
symptom, and others on a budget that counts requests and so does not depend on the machine.
"""

import dataclasses
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field

from omp_conformance.declarations import Trait
from omp_conformance.protocol.messages import BROKEN, HUNG, Json, Request
from omp_conformance.results import HARMS, Finding, Harm

from . import naming
from .comparison import Comparison, Disagreement
from .requests import Shrink
from .trimming import trim

FIRST_CREDIT = 200
"""Requests that second looks may take. Every two inputs add one."""
NEIGHBOURS = 100
"""So many of the last right answers met while shrinking are the evidence for a name."""
MAX_BROKEN = 10
"""Each crash or hang costs a restart, so a search ends after this many, unless they are known and rare crashes."""
MAX_FAILURES = 200
"""A search also ends after this many failures, if they are most of its inputs: the rest would show the same."""
DEAR = 10_000
"""A second look at a larger input costs too much for the budget."""
SMALL = 400
"""A witness that trimming leaves larger than this is shrunk by its generator too."""

Settled = Mapping[str, Collection[Harm]]
"""Faults that are no news: by the name of the trait, the harm that each does."""


@dataclass
class Cause:
    trait: Trait
    witness: Disagreement
    contrast: Request | None = None
    original: Disagreement | None = None

    @property
    def key(self) -> tuple[str, Harm]:
        return self.trait.name, self.witness.harm


@dataclass
class Triage:
    comparison: Comparison
    settled: Settled = field(default_factory=dict)
    shrink: bool = True
    """Settled faults get their second looks even if not, since those decide the verdict."""
    is_overdue: Callable[[], bool] = bool
    causes: dict[tuple[str, Harm], Cause] = field(default_factory=dict, init=False)
    """Those that are not settled."""
    passed_over: Counter[str] = field(default_factory=Counter, init=False)
    given_up: bool = field(default=False, init=False)
    _bystanders: dict[tuple[str, Hashable], set[str]] = field(default_factory=dict, init=False)
    """By a cause's trait and a symptom: the other traits of the failures that were shrunk to it."""
    _met: Counter[tuple[str, Harm]] = field(default_factory=Counter, init=False)
    _broken: Counter[str | None] = field(default_factory=Counter, init=False)
    _failures: int = field(default=0, init=False)
    _spent_on_causes: int = field(default=0, init=False)
    _spent_on_looks: int = field(default=0, init=False)

    def take(self, found: Disagreement, regenerate: Shrink | None = None) -> Cause:
        """What this failure is put down to. The cause's witness is `found` itself, or what it was shrunk to."""
        self._count_if_broken(found)
        cause = self._cause(found, regenerate)
        if self._is_settled(cause.trait, found.harm):
            self.passed_over[cause.trait.name] += 1
            return cause
        if cause.key not in self.causes or _simpler(cause, self.causes[cause.key]):
            self.causes[cause.key] = cause
        self._failures += found.harm != "safer"
        self.given_up |= self._failures >= max(MAX_FAILURES, self._inputs / 2)
        return cause

    def finding(self, cause: Cause, *, check: str | None = None) -> Finding:
        area, witness, original = self.comparison.area, cause.witness, cause.original
        return Finding(
            id=check or naming.trait_id(area.name, cause.trait.name),
            behaviour=cause.trait.behaviour,
            **_shown(witness),
            trait=cause.trait.name,
            harm=witness.harm,
            feature=area.feature_of(self.causes.get(cause.key, cause).witness.request),
            original=_shown(original) if original and original.request != witness.request else None,
            contrast=cause.contrast.to_json() if cause.contrast else None,
            omp_fault=witness.omp_fault,
            prerequisite=bool(area.prerequisite and area.prerequisite.op == witness.request.op),
        )

    @property
    def _inputs(self) -> int:
        return self.comparison.weighed - self._spent_on_causes - self._spent_on_looks

    def _cause(self, found: Disagreement, regenerate: Shrink | None) -> Cause:
        if found.harm == "safer":
            return Cause(_safer(found), found)
        suspect = self._suspect(found)
        may_shrink = self.shrink or bool(suspect and self._is_settled(suspect, found.harm))
        if not may_shrink or (suspect and not self._worth_a_look(suspect, found)):
            return Cause(suspect or naming.candidates(self.comparison.area, found)[-1], found)
        before = self.comparison.weighed
        cause = self._trimmed(found)
        if regenerate and not suspect and cause.witness.size > SMALL and found.got.kind not in BROKEN:
            again = self._trimmed(self._regenerated(found, regenerate))
            cause = min(cause, again, key=lambda one: one.witness.size)
        if suspect and cause.trait.name == suspect.name and not suspect.broad:
            self._spent_on_looks += self.comparison.weighed - before
        else:
            self._spent_on_causes += self.comparison.weighed - before
        self._bystanders.setdefault((cause.trait.name, found.symptom), set()).update(found.held)
        return dataclasses.replace(cause, original=found)

    def _trimmed(self, found: Disagreement) -> Cause:
        area = self.comparison.area
        with self.comparison.watched() as tried:
            witness = trim(self.comparison, found, self.is_overdue)
        # Where omp took the request, that both refuse a spoilt one is no evidence.
        right = [one for one, answer, wrong in tried if not wrong and (found.expected.kind or not answer.kind)]
        trait, contrast = naming.name(area, witness, right[-NEIGHBOURS:])
        # One fault can show under several names, as where what is cleaned away moves a cut.
        for one in naming.candidates(area, witness):
            familiar = (one.name, found.harm) in self.causes or self._is_settled(one, found.harm)
            if familiar and not one.broad:
                return Cause(one, witness, contrast if one is trait else None)
        return Cause(trait, witness, contrast)

    def _regenerated(self, found: Disagreement, regenerate: Shrink) -> Disagreement:
        forms = [found]

        def fails(request: Request) -> bool:
            again = None if self.is_overdue() else self.comparison.judge(request)[1]
            if again and self.comparison.same_fault(found, again):
                forms.append(again)
            return forms[-1] is again

        regenerate(fails)
        return forms[-1]

    def _suspect(self, found: Disagreement) -> Trait | None:
        for trait in sorted(naming.candidates(self.comparison.area, found), key=lambda one: one.broad):
            if (trait.name, found.harm) in self.causes or self._is_settled(trait, found.harm):
                return trait
        return None

    def _worth_a_look(self, suspect: Trait, found: Disagreement) -> bool:
        key = suspect.name, found.harm
        self._met[key] += 1
        if found.got.kind in BROKEN:
            return False
        if (cleared := self._bystanders.get((suspect.name, found.symptom))) is None:
            self._bystanders[suspect.name, found.symptom] = set()
            return True
        new_company = not found.held <= cleared
        if suspect.broad and new_company:  # A broad trait would cover anything, so each other trait is cleared once.
            return True
        if found.size > DEAR:
            return False
        in_turn = self._met[key].bit_count() == 1
        return (new_company or in_turn) and self._spent_on_looks < FIRST_CREDIT + self._inputs // 2

    def _is_settled(self, trait: Trait, harm: Harm) -> bool:
        """A fault that writes other bytes may well refuse some input too, but not the other way round."""
        order = list(HARMS)
        harms = self.settled.get(trait.name, ())
        return harm in harms or (harm != "no-answer" and any(order.index(one) < order.index(harm) for one in harms))

    def _count_if_broken(self, found: Disagreement) -> None:
        if found.got.kind in BROKEN:
            self._broken[found.got.kind] += 1
            total = self._broken.total()
            bearable = naming.NO_ANSWER in self.settled and 2 * total <= self._inputs
            self.given_up |= self._broken[HUNG] >= MAX_BROKEN or (total >= MAX_BROKEN and not bearable)


def explained(comparison: Comparison, found: Disagreement, *, check: str | None = None, shrink: bool = True) -> Finding:
    """One disagreement by itself."""
    triage = Triage(comparison, shrink=shrink)
    return triage.finding(triage.take(found), check=check)


def _shown(found: Disagreement) -> Json:
    return {"request": found.request.to_json(), "expected": found.expected.to_json(), "got": found.got.to_json()}


def _simpler(one: Cause, other: Cause) -> bool:
    """One with evidence for its name stays, and so does one that was shrunk."""
    first, second = ((not cause.contrast, not cause.original, cause.witness.size) for cause in (one, other))
    return first < second


def _safer(found: Disagreement) -> Trait:
    title = found.omp_fault or ""
    name = "-".join("".join(letter if letter.isalnum() else " " for letter in title.lower()).split())
    return Trait(f"safer-{name}", f"The subject declines where omp has a fault: {title}", lambda _: True)
