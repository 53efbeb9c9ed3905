"""`omp-conformance export`."""

from pathlib import Path
from typing import Annotated

import typer

from . import _shared as shared


def export(
    area: shared.Areas = None,
    omp: Annotated[
        list[str] | None,
        typer.Option(metavar="VERSION", help="A version, `latest` or a folder. May be repeated. Default: the pin."),
    ] = None,
    generated: Annotated[
        int,
        typer.Option(min=0, max=100_000, metavar="N", help="Add up to N generated inputs of each search."),
    ] = 0,
    seed: shared.Seed = 0,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Gets a folder for each release.")] = Path("omp-cases"),
) -> None:
    """Write the cases with omp's answers as files. Using them needs neither Bun nor Python."""
    from omp_conformance.jobs import export

    for release in dict.fromkeys(omp or [""]):
        print(export.export(release or None, list(dict.fromkeys(area or ())), out, generated=generated, seed=seed))
