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
    omp: shared.Omp = None,
) -> None:
    """Examine your real omp memory, read-only. Its text is never printed. Exit status 1: something needs mending."""
    from omp_conformance.checks.context import Context
    from omp_conformance.checks.settings import Settings
    from omp_conformance.reports.display import printable
    from omp_conformance.sharing.doctor import Diagnosis
    from omp_oracle.errors import SetupError
    from omp_reference import memory
    from omp_reference.internal.bridge import locate

    if project and everything:
        raise typer.BadParameter("give either a PROJECT or --all")
    top = root.absolute() if root else Path(memory.find_root(str((project or Path()).resolve())))
    print(printable(f"Root: {top}"))
    place = locate(str(project or Path()), str(top))
    folders = sorted(filter(Path.is_dir, top.glob("--*--"))) if everything else [Path(place.folder)]
    if not folders:
        raise SetupError("no project has memory there. omp writes it only with `memory.backend: local`.")
    statuses = []
    with contextlib.closing(Context(Settings(omp=omp))) as context:
        for folder in folders:
            diagnosis = Diagnosis(folder, None if everything else place.project, context)
            print(printable("\n  ".join([f"\nKey: {folder.name}", *diagnosis.lines])), flush=True)
            statuses.append(diagnosis.status)
    raise typer.Exit(max(statuses))
