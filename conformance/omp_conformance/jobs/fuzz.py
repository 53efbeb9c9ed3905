"""`fuzz`: a subject against omp, on generated input only, for as long as asked."""

import contextlib
import dataclasses
from collections.abc import Sequence
from pathlib import Path

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Outcome
from omp_conformance.checks.settings import Settings
from omp_conformance.inputs.corpus import Corpus
from omp_conformance.protocol import operations
from omp_conformance.results import Report, Result
from omp_conformance.search import allowances, rounds
from omp_conformance.search.rounds import Tally
from omp_conformance.search.sides import Sides
from omp_conformance.suite import catalogue, companions, comparing, excusing, judgement, known, run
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
    corpus: Path | None = None,
) -> None:
    files = Corpus.of(corpus) if corpus else None
    if files:
        report.notes.append(f"Inputs are built from {len(files.names):,} files of --corpus, which reports may quote")
    entries = known.read(known_failures) if known_failures else {}
    tallies = _chosen(selection)
    if known_failures:
        run.require_pinned(known_failures, entries, settings, sorted({tally.area for tally in tallies}))
    with contextlib.closing(Context(settings)) as context:
        report.subject, report.oracle = context.subject.name, context.oracle.name
        allowances.require_features(context)
        settings = dataclasses.replace(settings, omp=context.upstream.label)
        tallies = [tally for tally in tallies if _can_run(report, context, tally)]
        searched = {tally.area for tally in tallies}
        settled = {name: faults for name in searched if (faults := excusing.settled(entries, name))}
        checks = companions.of(report, context, entries, [tally.prop.op for tally in tallies], settled)
        report.results += [judgement.of(one, context, entries) for one in checks]
        try:
            context.close()
            if tallies:
                sides = Sides(settings, corpus=files)
                rounds.run(sides, tallies, jobs=jobs, cases=cases, seconds=seconds, settled=settled)
        finally:  # An interrupted run keeps what it found.
            report.results += [_result(tally, context, entries) for tally in tallies]
    report.results += list(excusing.too_little(report.results))
    run.require_supported(report, selection.areas, report.supported_areas())
    report.notes = [*dict.fromkeys(report.notes), f"--seed {settings.seed} generates these inputs again"]


def _chosen(selection: Selection) -> list[Tally]:
    offered = oracle_areas.names()
    catalogue.require_areas(selection.areas, offered)
    every = [Tally(name, one) for name in selection.areas or offered for one in declarations.load(name).properties]
    _require_matches(every, selection.only)
    chosen = [tally for tally in every if selection.wants(tally.id)]
    for name in selection.areas:
        if not any(tally.area == name for tally in chosen):
            raise SetupError(f"the area {name} has no search that --only selects")
    return chosen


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
            result.kind, result.feature = "search", f"{tally.area}/{operations.short_name(op)}"
        elif not context.oracle.supports(op):
            result.message = f"{context.oracle.name} has nothing that answers {op}"
        else:
            report.notes += context.oracle.in_use(tally.area).all_notes()
            return True
    except UnfitMachine:
        raise
    except SetupError as error:
        result.status, result.message = "error", str(error)
    report.results.append(result)
    return False


def _result(tally: Tally, context: Context, entries: known.Entries) -> Result:
    def outcome(_: Context) -> Outcome:
        found = comparing.outcome(tally.searched)
        count = "" if found.left_out else f"{found.inputs:,} inputs"  # Otherwise the message has it.
        return dataclasses.replace(found, message="; ".join(filter(None, [count, found.message])))

    check = comparing.search_check(declarations.load(tally.area), tally.prop, {})
    result = judgement.of(dataclasses.replace(check, run=outcome), context, entries)
    if tally.error or (result.status == "passed" and not result.inputs):
        result.status, result.message = "error", tally.error or "no input was compared"
    return result
