"""`omp-conformance doctor`."""

import contextlib
from pathlib import Path
from typing import Annotated

import typer

from . import _shared as shared


def doctor(
    project: Annotated[
        Path | None, typer.Argument(exists=True, file_okay=False, help="A project's folder. Default: this one.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every project that has memory.")] = False,
    root: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The memory root. Default: where omp has it.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of text.")] = False,
    omp: shared.Omp = None,
) -> None:
    """Tell whether omp and dsh share memory here, and how to mend it. It only reads, and never prints the memory."""
    from omp_conformance.checks.context import Context
    from omp_conformance.checks.settings import Settings
    from omp_conformance.reports.display import printable
    from omp_conformance.sharing import doctor

    if project and everything:
        raise typer.BadParameter("give either a PROJECT or --all")
    with contextlib.closing(Context(Settings(omp=omp))) as context:
        topics = doctor.examine(project or Path(), root, everything, context)
    print(doctor.as_json(topics) if as_json else printable(doctor.as_text(topics)))
    raise typer.Exit(doctor.status(topics))
