"""`omp-conformance drift`."""

import contextlib
import shlex
from pathlib import Path
from typing import Annotated

import typer

from omp_oracle.errors import SetupError

from . import _shared as shared

_OMP = "A version, `latest`, or the folder of omp's package or repository."


def drift(
    before: Annotated[str | None, typer.Option("--from", metavar="OMP", help=f"{_OMP} Default: the pin.")] = None,
    after: Annotated[str, typer.Option("--to", metavar="OMP", help=_OMP)] = "latest",
    area: shared.Areas = None,
    bisect: Annotated[bool, typer.Option("--bisect", help="Name the first release that differs.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Also fail when the code differs and no answer is found to.")
    ] = False,
    accepted: Annotated[Path | None, typer.Option(metavar="FILE", help="Differences to excuse, with reasons.")] = None,
    write_accepted: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List this run's differences there, keeping its reasons."),
    ] = None,
    cases: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Inputs to generate per area. Default: three times those of check."),
    ] = None,
    seed: shared.Seed = 0,
    out: shared.Out = shared.DEFAULT_OUT,
    jobs: shared.Jobs = shared.CORES,
) -> None:
    """Find out whether omp's behaviour changed. Compares files, then the code that runs, then answers."""
    from omp_conformance.checks.settings import Settings
    from omp_conformance.jobs.drift import gate
    from omp_oracle.upstream import Upstream

    if "" in (before, after):
        raise typer.BadParameter("--from and --to cannot be empty")
    with contextlib.suppress(SetupError):  # It comes again below, where it reaches the report.
        before, after = (Upstream.named(name).label for name in (before, after))
    # These settings give the line that replays a difference.
    settings = Settings(shlex.join(["omp-conformance", "oracle", "--omp", after]), before, seed)
    with shared.judging("drift", settings, out, every_result=True) as report:
        shared.try_writing(write_accepted)
        old, new = Upstream.named(before), Upstream.named(after)
        options = gate.Options(jobs, seed, cases, strict, bisect)
        areas = list(dict.fromkeys(area or ()))
        gate.drift(report, old, new, areas, options, accepted=accepted, write_accepted=write_accepted)
