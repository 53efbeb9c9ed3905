"""`omp-conformance check`."""

import contextlib
import dataclasses
import re
from pathlib import Path
from typing import Annotated

import typer

from omp_conformance import urls
from omp_conformance.subjects.process import TIMEOUT

from . import _shared as shared


def check(
    area: shared.Areas = None,
    subject: shared.SubjectCommand = None,
    omp: shared.Omp = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="PATTERN", help="Only checks whose id matches, as in 'memory/case/*'. May be repeated."),
    ] = None,
    list_only: Annotated[bool, typer.Option("--list", help="List the selected checks and run none.")] = False,
    list_features: Annotated[
        bool, typer.Option("--list-features", help="List the features that a subject may leave out, and run nothing.")
    ] = False,
    shard: Annotated[str, typer.Option(metavar="I/N", help="Run the I-th of N parts of the selection.")] = "1/1",
    known_failures: shared.KnownFailures = None,
    write_known_failures: Annotated[
        Path | None, typer.Option(metavar="FILE", help="List this run's failures there, keeping its reasons.")
    ] = None,
    exclude: shared.Exclude = None,
    fail_on: shared.FailOn = None,
    fail_fast: Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure.")] = False,
    last_failed: Annotated[
        bool, typer.Option("--last-failed", help="Run only what failed in the report that is in --out.")
    ] = False,
    no_shrink: shared.NoShrink = False,
    baseline: shared.Baseline = None,
    out: shared.Out = shared.DEFAULT_OUT,
    jobs: shared.Jobs = shared.CORES,
    seed: shared.Seed = 0,
    timeout: shared.Timeout = TIMEOUT,
    dsh_plugin: shared.DshPlugin = None,
    plugin_option: shared.PluginOptions = None,
    plugin_names: shared.PluginNames = None,
    omp_command: Annotated[str | None, typer.Option(metavar="CMD", help="Use your own omp.")] = None,
    dsh_command: Annotated[str | None, typer.Option(metavar="CMD", help="Use your own dsh.")] = None,
    model_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="An OpenAI-compatible endpoint for the answer scenarios. Key: OMP_CONFORMANCE_API_KEY.",
        ),
    ] = None,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="The model at --model-url.")] = None,
) -> None:
    """Compare with omp. Runs fixed cases, a short seeded search, and scenarios with the real agents."""
    from omp_conformance.checks.context import Context
    from omp_conformance.checks.settings import Settings
    from omp_conformance.suite import catalogue, last_run, run

    if (model_url is None) != (model is None):
        raise typer.BadParameter("--model-url and --model go together")
    if model_url is not None and (urls.HIDDEN in model_url or not re.match("https?://", model_url, re.IGNORECASE)):
        why = f"it must begin with http:// or https://, and have your own secret where a report shows {urls.HIDDEN}"
        raise typer.BadParameter(why, param_hint="--model-url")
    if "" in (subject, dsh_plugin, omp):
        raise typer.BadParameter("--subject, --dsh-plugin and --omp cannot be empty")
    settings = Settings(subject, omp, seed, timeout, dsh_plugin, omp_command, dsh_command, model_url, model)
    settings = shared.with_plugin(settings, dsh_plugin, plugin_option, plugin_names)
    settings = shared.strictness(settings, exclude, fail_on, no_shrink)
    if write_known_failures and (fail_fast or last_failed or no_shrink):
        raise typer.BadParameter(
            "--write-known-failures needs a whole run: no --fail-fast, --last-failed or --no-shrink"
        )
    selection = catalogue.Selection(tuple(dict.fromkeys(area or ())), tuple(only or ()), _shard(shard))
    if last_failed:
        ids, again = last_run.failed(last_run.read(out / "report.json"))
        if any(not id_.startswith("run/") for id_ in ids):
            selection = dataclasses.replace(selection, ids=ids, again=again)
    if list_features:
        for name, feature in catalogue.features(selection).items():
            print(f"{name}\t{feature.about}")
        return
    if list_only:
        listed = catalogue.select(settings, selection)
        whole = catalogue.select(settings, dataclasses.replace(selection, shard=(1, 1)))
        run.require_matches(whole, selection, settings)
        for one in listed:
            print(f"{one.id}\t{one.behaviour}")
        return
    with (
        shared.judging("check", settings, out, baseline=baseline) as report,
        contextlib.closing(Context(settings)) as context,
    ):
        shared.try_writing(write_known_failures)
        if selection.ids:
            report.notes.append("Only what failed last was run. Once that passes, --last-failed runs everything")
        run.check(
            report,
            context,
            selection,
            jobs=jobs,
            known_failures=known_failures,
            write_known_failures=write_known_failures,
            fail_fast=fail_fast,
        )


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([0-9]{1,6})/([0-9]{1,6})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise typer.BadParameter(f"{text!r} is not I/N with I from 1 to N, such as 2/3", param_hint="--shard")
    return int(match[1]), int(match[2])
