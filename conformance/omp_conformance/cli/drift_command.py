"""`omp-conformance drift`."""

import contextlib
import shlex
from pathlib import Path
from typing import Annotated

import typer

from omp_conformance.jobs.drift.options import Depth, Options
from omp_oracle.errors import SetupError

from . import _shared as shared

_OMP = "A version, `latest`, or the folder of omp's package or repository."


def drift(
    before: Annotated[str | None, typer.Option("--from", metavar="OMP", help=f"{_OMP} Default: the pin.")] = None,
    after: Annotated[str, typer.Option("--to", metavar="OMP", help=_OMP)] = "latest",
    area: shared.Areas = None,
    depth: Annotated[
        Depth, typer.Option(help="How far to go: read the source, run its slices too, or the whole omp as well.")
    ] = Depth.WHOLE,
    bisect: Annotated[
        bool, typer.Option("--bisect", help="Try each release on the way, and name the first that differs.")
    ] = False,
    fail_fast: Annotated[bool, typer.Option("--fail-fast", help="Stop at the first difference.")] = False,
    strict: Annotated[
        bool, typer.Option("--strict", help="Fail on any changed statement, even if no behaviour is found to differ.")
    ] = False,
    accepted: Annotated[Path | None, typer.Option(metavar="FILE", help="Differences to excuse, with reasons.")] = None,
    write_accepted: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="List this run's differences there, keeping its reasons."),
    ] = None,
    cases: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Inputs to generate per area. Default: twice those of check."),
    ] = None,
    whole_cases: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Requests of each operation to put to the whole omp."),
    ] = None,
    seed: shared.Seed = 0,
    out: shared.Out = shared.DEFAULT_OUT,
    jobs: shared.Jobs = shared.CORES,
) -> None:
    """Find out whether omp's behaviour changed. Compares the source, then its slices, then the whole omp."""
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
        options = Options(jobs, seed, cases, strict, bisect, depth, whole_cases, fail_fast)
        areas = list(dict.fromkeys(area or ()))
        gate.drift(report, old, new, areas, options, accepted=accepted, write_accepted=write_accepted)
