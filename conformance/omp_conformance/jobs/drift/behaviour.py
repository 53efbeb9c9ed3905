"""The second depth: the slices of two omps answer the fixed cases, and then a search."""

import contextlib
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
from omp_conformance.subjects.oracle import Oracle
from omp_oracle.errors import SetupError, UnfitMachine

EFFORT = 2
"""A default search tries this many times the inputs of `check`."""
TRIALS = 8
"""An adapter is taken to fit an operation if it can run so many of its fixed cases."""


@dataclass
class Differences:
    """It is filled as the work goes on, so that an interrupted run has what was found."""

    findings: dict[str, Finding] = field(default_factory=dict)
    fixed: int = 0
    differing: list[Request] = field(default_factory=list)
    """Of the fixed cases."""
    generated: int = 0
    shared: set[str] = field(default_factory=set)
    """The operations that the slices of both omps answer."""
    new_operations: list[str] = field(default_factory=list)
    broken: dict[str, str] = field(default_factory=dict)
    """By operation: why the slices could not judge it."""

    def add(self, more: Iterable[Finding]) -> None:
        """One stands for each id, whatever its class."""
        self.findings = {one.id: one for one in reversed(rounds.smallest([*self.findings.values(), *more]))}

    def give_up(self, op: str, why: str) -> None:
        self.shared.discard(op)
        self.broken.setdefault(op, why)

    @property
    def effort(self) -> str:
        return f"{self.fixed} fixed cases and {self.generated:,} generated inputs"


def find(
    found: Differences,
    sides: OpenSides,
    name: str,
    *,
    witnesses: Mapping[str, Request],
    more_cases: Iterable[Request] = (),
    jobs: int,
    generated: int | None = None,
    first_is_enough: bool = False,
) -> None:
    """`witnesses` are tried first, and a difference on one keeps its id."""
    _sort_operations(found, sides, name)
    if not found.shared:
        return
    comparison = sides.comparison(name)
    for id_, request in witnesses.items():
        if request.op in found.shared and (differing := comparison.judge(request)[1]):
            found.findings[id_] = explained(comparison, differing, check=id_)
    _try_cases(comparison, [*(case.request for case in cases.of_area(name)), *more_cases], found)
    tallies = [Tally(name, prop) for prop in declarations.load(name).properties if prop.op in found.shared]
    if not tallies or generated == 0 or (first_is_enough and found.findings.keys() - witnesses.keys()):
        return
    settled = {name: {id_.rpartition("/")[2]: HARMS for id_ in found.findings}}
    try:
        rounds.run(
            sides.sides, tallies, jobs=jobs, cases=generated or EFFORT * rounds.inputs_of(tallies), settled=settled
        )
    finally:
        for tally in tallies:
            found.generated += tally.searched.inputs
            found.add(tally.searched.findings)
            if tally.error:
                found.give_up(tally.prop.op, tally.error)


def _sort_operations(found: Differences, sides: OpenSides, name: str) -> None:
    assert sides.sides.after
    with (
        contextlib.closing(Oracle(sides.context.upstream, fallback=False)) as before,
        contextlib.closing(Oracle(sides.oracle(sides.sides.after).upstream, fallback=False)) as after,
    ):
        for op in operations.of_area(name):
            try:
                had, has = _answers(before, op), _answers(after, op)
            except UnfitMachine:
                raise
            except SetupError as error:
                found.give_up(op, str(error))
                continue
            if had and has:
                found.shared.add(op)
            elif had:
                found.give_up(op, f"{after.name} has lost the entry points behind {op}")
            elif has:
                found.new_operations.append(op)


def _answers(oracle: Oracle, op: str) -> bool:
    """Raises `SetupError` if the slices offer the operation, but the adapter no longer fits them."""
    if not oracle.supports(op):
        return False
    own = [case for case in cases.of_area(op.partition(".")[0]) if case.request.op == op]
    for case in own[:: len(own) // TRIALS or 1]:
        if (answer := oracle.ask(case.request)).is_fault:
            raise SetupError(f"{oracle.name} could not run the case {case.name}: {answer.message}")
    return True


def _try_cases(comparison: Comparison, requests: Iterable[Request], found: Differences) -> None:
    triage = Triage(comparison)
    try:
        for request in (request for request in requests if request.op in found.shared):
            try:
                if differing := comparison.judge(request)[1]:
                    found.differing.append(request)
                    triage.take(differing)
                found.fixed += 1
            except SetupError as error:
                found.give_up(request.op, str(error))
    finally:
        found.add(map(triage.finding, triage.causes.values()))
