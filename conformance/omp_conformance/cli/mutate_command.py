"""`omp-conformance mutate`."""

from typing import Annotated

import typer

from . import _shared as shared


def mutate(
    area: shared.Areas = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Only matching mutants, as in 'memory/mutant/PATTERNS'."),
    ] = None,
    out: shared.Out = shared.DEFAULT_OUT,
    jobs: shared.Jobs = shared.CORES,
) -> None:
    """Measure the suite. Makes small edits to omp's code, and counts those that check would catch."""
    from omp_conformance.checks.settings import Settings
    from omp_conformance.jobs import mutate

    with shared.judging("mutate", Settings(), out) as report:
        mutate.mutate(report, list(dict.fromkeys(area or ())), only or (), jobs=jobs)
