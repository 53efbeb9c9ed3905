"""`fuzz`: a subject against omp, on generated input only, for as long as asked."""

import contextlib
import dataclasses
from collections.abc import Sequence
from pathlib import Path

from omp_conformance import declarations
from omp_conformance.checks import definition
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol.cases import Case
from omp_conformance.results import Report, Result
from omp_conformance.search import rounds
from omp_conformance.search.rounds import Tally
from omp_conformance.search.sides import Sides
from omp_conformance.suite import catalogue, known
from omp_conformance.suite.catalogue import Selection
from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError, UnfitMachine


def fuzz(
    report: Report,
    settings: Settings,
    selection: Selection,
    *,
    jobs: int,
    cases: float,
    seconds: float,
    known_failures: Path | None = None,
) -> None:
    entries = known.read(known_failures) if known_failures else {}
    tallies = _chosen(selection)
    with contextlib.closing(Context(settings)) as context:
        report.subject, report.oracle = context.subject.name, context.oracle.name
        settings = dataclasses.replace(settings, omp=context.upstream.label)
        tallies = [tally for tally in tallies if _can_run(report, context, tally)]
        searched = {tally.area for tally in tallies}
        entries = {name: one for name, one in entries.items() if one.request and one.request.area in searched}
        for name, request in known.witnesses(entries).items():
            witness = catalogue.case_check(name, Case(name, request, about="The input of a known failure"))
            report.results.append(definition.perform(witness, context))
    try:
        if tallies:
            rounds.run(Sides(settings), tallies, jobs=jobs, cases=cases, seconds=seconds, settled=entries)
    finally:  # An interrupted run keeps what it found.
        report.results += map(_result, tallies)
        known.excuse(report.results, entries)
    for name in selection.areas or ([] if searched else ["any area"]):
        if name not in searched and not report.counts()["error"]:
            report.could_not("nothing-compared", f"the subject's hello lists no operation of {name}")
    report.notes = [*dict.fromkeys(report.notes), f"--seed {settings.seed} generates these inputs again"]


def _chosen(selection: Selection) -> list[Tally]:
    offered = oracle_areas.names()
    catalogue.require_areas(selection.areas, offered)
    every = [Tally(name, one) for name in selection.areas or offered for one in declarations.load(name).properties]
    _require_matches(every, selection.only)
    return [tally for tally in every if selection.wants(tally.id)]


def _require_matches(tallies: Sequence[Tally], patterns: Sequence[str]) -> None:
    for pattern in patterns:
        if not any(catalogue.matches(tally.id, pattern) for tally in tallies):
            raise SetupError(f"no search matches {pattern!r}; `check --list --only '*/search'` shows them")


def _can_run(report: Report, context: Context, tally: Tally) -> bool:
    """If not, the report is told why."""
    op, result = tally.prop.op, Result(tally.id, tally.area, "unsupported", tally.prop.behaviour)
    try:
        if not context.subject.supports(op):
            result.message = f"the subject's hello does not list {op}"
        elif not context.oracle.supports(op):
            result.message = f"{context.oracle.name} has nothing that answers {op}"
        else:
            report.notes += context.oracle.build(tally.area).all_notes()
            return True
    except UnfitMachine:
        raise
    except SetupError as error:
        result.status, result.message = "error", str(error)
    report.results.append(result)
    return False


def _result(tally: Tally) -> Result:
    declared = ", ".join(f"{name} ({count})" for name, count in tally.excused.items())
    message = f"{tally.inputs:,} inputs" + (declared and f"; declared divergences met: {declared}")
    findings = list(tally.findings.values())
    result = Result(tally.id, tally.area, "passed", tally.prop.behaviour, message, findings, kind="search")
    result.inputs = tally.inputs
    result.settle()
    if tally.error or not tally.inputs:
        result.status, result.message = "error", tally.error or "no input was compared"
    return result
