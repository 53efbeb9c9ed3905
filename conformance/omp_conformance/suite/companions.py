"""Checks that run although they were not selected, because a verdict on the selected ones rests on them."""

from collections.abc import Collection, Iterator

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.results import Report
from omp_conformance.search import allowances
from omp_oracle.errors import SetupError

from . import catalogue
from .catalogue import Selection
from .known import Entries


def of(
    report: Report, context: Context, entries: Entries, ops: Collection[str], searched: Collection[str]
) -> Iterator[Check]:
    """For a run that asks the subject about `ops`, and passes over known faults in the `searched` areas.

    What a search passes over is held by the fault's pins and the fixed cases. A prerequisite that is bypassed
    would not show at all.
    """
    for area in map(declarations.load, sorted({op.partition(".")[0] for op in ops})):
        try:
            failed = allowances.failed_prerequisite(context, area)
        except SetupError:  # The selected checks report it.
            failed = None
        only = [f"{area.name}/case", f"{area.name}/generated"] * (area.name in searched)
        if failed and area.prerequisite:
            report.notes.append(area.prerequisite.told)
            only.append(f"{area.name}/case/{failed.name}")
        if only:
            yield from catalogue.select(context.settings, Selection([area.name], only, known=entries))
