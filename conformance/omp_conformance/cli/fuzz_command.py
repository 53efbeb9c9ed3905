"""`omp-conformance fuzz`."""

import math
import random
from pathlib import Path
from typing import Annotated

import typer

from omp_conformance.subjects.process import TIMEOUT

from . import _shared as shared

SECONDS = 60


def fuzz(
    area: shared.Areas = None,
    subject: shared.SubjectCommand = None,
    seconds: Annotated[
        float | None,
        typer.Option(min=0.1, metavar="N", help=f"How long to search. Default: {SECONDS}, without --cases."),
    ] = None,
    cases: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after at least this many inputs.")] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Generate an earlier run's inputs again. Default: a new one."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Only matching searches, as in 'memory/search/keys'."),
    ] = None,
    corpus: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also build inputs from this folder's files. Reports may then quote them."),
    ] = None,
    omp: shared.Omp = None,
    known_failures: shared.KnownFailures = None,
    exclude: shared.Exclude = None,
    fail_on: shared.FailOn = None,
    no_shrink: shared.NoShrink = False,
    baseline: shared.Baseline = None,
    out: shared.Out = shared.DEFAULT_OUT,
    jobs: shared.Jobs = shared.CORES,
    timeout: shared.Timeout = TIMEOUT,
    dsh_plugin: shared.DshPlugin = None,
    plugin_option: shared.PluginOptions = None,
    plugin_names: shared.PluginNames = None,
) -> None:
    """Search for disagreements with omp. Each is shrunk, and saved as a case."""
    from omp_conformance.checks.settings import Settings
    from omp_conformance.jobs import fuzz
    from omp_conformance.suite.catalogue import Selection

    if "" in (subject, omp):
        raise typer.BadParameter("--subject and --omp cannot be empty")
    if subject is not None and dsh_plugin is not None:
        raise typer.BadParameter("give either --subject or --dsh-plugin")
    if seconds is not None and math.isnan(seconds):
        raise typer.BadParameter("it is not a number", param_hint="--seconds")
    settings = Settings(subject, omp, random.randrange(10**6) if seed is None else seed, timeout)
    settings = shared.with_plugin(settings, dsh_plugin, plugin_option, plugin_names)
    settings = shared.strictness(settings, exclude, fail_on, no_shrink)
    with shared.judging("fuzz", settings, out, every_result=True, baseline=baseline) as report:
        fuzz.fuzz(
            report,
            settings,
            Selection(tuple(dict.fromkeys(area or (["memory"] if dsh_plugin else ()))), tuple(only or ())),
            jobs=jobs,
            cases=cases or math.inf,
            seconds=seconds or (math.inf if cases else SECONDS),
            known_failures=known_failures,
            corpus=corpus,
        )
