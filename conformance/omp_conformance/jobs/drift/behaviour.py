"""The third depth: the fixed cases, then a search, with one omp as the subject and another as the oracle."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from omp_conformance import declarations
from omp_conformance.protocol import cases, operations
from omp_conformance.protocol.messages import Request
from omp_conformance.results import HARMS, Finding
from omp_conformance.search import rounds
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.rounds import Tally
from omp_conformance.search.sides import OpenSides
from omp_conformance.search.triage import Triage, explained
from omp_oracle.errors import SetupError

EFFORT = 2
"""A default search tries this many times the inputs of `check`."""


@dataclass
class Differences:
    findings: dict[str, Finding] = field(default_factory=dict)
    fixed: int = 0
    fixed_differing: int = 0
    generated: int = 0
    new_operations: list[str] = field(default_factory=list)

    def add(self, more: Iterable[Finding]) -> None:
        """One stands for each id, whatever its class."""
        self.findings = {one.id: one for one in reversed(rounds.smallest([*self.findings.values(), *more]))}

    @property
    def effort(self) -> str:
        return f"{self.fixed} fixed cases and {self.generated:,} generated inputs"


def find(
    sides: OpenSides,
    name: str,
    *,
    witnesses: Mapping[str, Request],
    more_cases: Iterable[Request] = (),
    jobs: int,
    generated: int | None = None,
    first_is_enough: bool = False,
) -> Differences:
    """`witnesses` are tried first, and a difference on one keeps its id."""
    comparison = sides.comparison(name)
    shared, new = _operations(comparison)
    found = Differences(new_operations=new)
    for id_, request in witnesses.items():
        if request.op in shared and (differing := comparison.judge(request)[1]):
            found.findings[id_] = explained(comparison, differing, check=id_)
    fixed = [*(case.request for case in cases.of_area(name)), *more_cases]
    _try_cases(comparison, (request for request in fixed if request.op in shared), found)
    if found.findings and first_is_enough:
        return found
    tallies = [Tally(name, prop) for prop in declarations.load(name).properties if prop.op in shared]
    generated = generated or EFFORT * rounds.inputs_of(tallies)
    if tallies:
        rounds.run(
            sides.sides,
            tallies,
            jobs=jobs,
            cases=generated,
            settled={name: {id_.rpartition("/")[2]: HARMS for id_ in found.findings}},
        )
    for tally in tallies:
        if tally.error:
            raise SetupError(tally.error)
        found.generated += tally.searched.inputs
        found.add(tally.searched.findings)
    if not found.fixed + found.generated:
        raise SetupError(f"{comparison.oracle.name} and {comparison.subject.name} share no operation of {name}")
    return found


def _operations(comparison: Comparison) -> tuple[set[str], list[str]]:
    """Those that both sides answer, and those that only the later does."""
    ops = operations.of_area(comparison.area.name)
    before, after = ({op for op in ops if side.supports(op)} for side in (comparison.oracle, comparison.subject))
    if gone := sorted(before - after):
        raise SetupError(f"{comparison.subject.name} has lost the entry points behind {', '.join(gone)}")
    return before, sorted(after - before)


def _try_cases(comparison: Comparison, requests: Iterable[Request], found: Differences) -> None:
    triage = Triage(comparison)
    for request in requests:
        found.fixed += 1
        if differing := comparison.judge(request)[1]:
            found.fixed_differing += 1
            triage.take(differing)
    found.add(map(triage.finding, triage.causes.values()))
