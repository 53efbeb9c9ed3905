"""Options that several commands take, and the way that each judging command ends."""

import contextlib
import dataclasses
import json
import os
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from omp_conformance import atomic, urls
from omp_oracle.errors import SetupError

if TYPE_CHECKING:
    from omp_conformance.checks.settings import Settings
    from omp_conformance.results import Report

DEFAULT_OUT = Path("omp-conformance-report")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_LONGEST_PASTED_CASE = 600

Areas = Annotated[list[str] | None, typer.Option("--area", metavar="AREA", help="Only this area. May be repeated.")]
SubjectCommand = Annotated[
    str | None,
    typer.Option("--subject", metavar="CMD", help="A program that speaks the protocol. Default: the reference."),
]
Omp = Annotated[
    str | None,
    typer.Option(
        "--omp",
        metavar="VERSION",
        help="The omp to judge by: a version, `latest` or a folder. Default: the pin.",
    ),
]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="Where the reports go.")]
Jobs = Annotated[
    int, typer.Option("--jobs", "-j", min=1, metavar="N", help="Processes to use.", show_default="all cores")
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", help="The same seed generates the same inputs.")]
Timeout = Annotated[
    float,
    typer.Option(
        "--timeout",
        min=0.1,
        max=86400,
        metavar="SECONDS",
        help="How long the subject may take over one request.",
    ),
]
KnownFailures = Annotated[
    Path | None, typer.Option("--known-failures", metavar="FILE", help="Failures to excuse, with reasons.")
]
Exclude = Annotated[
    list[str] | None,
    typer.Option(
        metavar="AREA/FEATURE",
        help="A feature that the subject leaves out on purpose, or a pattern such as 'hashline/language-*'. "
        "A leading ! keeps one. May be repeated.",
    ),
]
FailOn = Annotated[
    list[str] | None,
    typer.Option(
        metavar="CLASS",
        help="Classes that fail: other-bytes, accepts, refuses, no-answer, safer. Default: all but safer.",
    ),
]
Baseline = Annotated[
    Path | None, typer.Option(metavar="REPORT", help="An earlier report.json or its folder: show what changed since.")
]
NoShrink = Annotated[bool, typer.Option("--no-shrink", help="Report failing inputs as they are, which is quicker.")]
DshPlugin = Annotated[str | None, typer.Option(metavar="PATH", help="A dsh memory plugin to test: folder or tarball.")]
PluginOptions = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUE", help="An option for the plugin; the value is JSON or text. May be repeated."),
]
PluginNames = Annotated[
    str | None, typer.Option(metavar="FILE", help="The plugin's own names for tools and options, and what it lacks.")
]


def with_plugin(settings: "Settings", plugin: str | None, options: list[str] | None, names: str | None) -> "Settings":
    if plugin == "":
        raise typer.BadParameter("it cannot be empty", param_hint="--dsh-plugin")
    if plugin is None and (options or names):
        raise typer.BadParameter("--plugin-option and --plugin-names need --dsh-plugin")
    return dataclasses.replace(settings, dsh_plugin=plugin, plugin_option=tuple(options or ()), plugin_names=names)


def strictness(
    settings: "Settings", exclude: list[str] | None, fail_on: list[str] | None, no_shrink: bool
) -> "Settings":
    """Each option may be repeated, or list several names with commas."""
    from omp_conformance.results import HARMS

    features, classes = (
        [name.strip() for one in names or () for name in one.split(",")] for names in (exclude, fail_on)
    )
    if unknown := [name for name in classes if name not in HARMS]:
        raise typer.BadParameter(f"{unknown[0]!r} is not one of {', '.join(HARMS)}", param_hint="--fail-on")
    harms = tuple(harm for harm in HARMS if harm in classes) or settings.fail_on
    return dataclasses.replace(settings, exclude=tuple(features), fail_on=harms, no_shrink=no_shrink)


@contextlib.contextmanager
def judging(
    command: str, settings: "Settings", out: Path | None, *, every_result: bool = False, baseline: Path | None = None
) -> Iterator["Report"]:
    """Gives a report to fill. Afterwards it is written and summarised, and its status ends the program.

    The last run's reports in `out` are gone by then, so read any of them before.
    """
    from omp_conformance.reports import folder, terminal
    from omp_conformance.reports.baseline import changes
    from omp_conformance.results import Report
    from omp_conformance.suite import last_run

    report = Report(command, seed=settings.seed)
    started = time.monotonic()
    earlier = last_run.read(baseline / "report.json" if baseline.is_dir() else baseline) if baseline else None
    if out:
        folder.clear(out)
    try:
        yield report
    except SetupError as error:
        report.could_not("set-up", str(error))
    except KeyboardInterrupt:
        report.could_not("interrupted", "the run was interrupted")
    except typer.BadParameter:
        raise
    except Exception:
        report.could_not("unexpected", traceback.format_exc(limit=-6))
    report.seconds = round(time.monotonic() - started, 1)
    report.since_baseline = changes(earlier, report) if earlier else {}
    _hide_secrets(report)
    try:
        _add_reproductions(report, settings, out)
        if out:
            folder.write(report, out)
    except SetupError as error:  # What was found is still shown.
        report.could_not("reports", str(error))
        out = None
    terminal.summarise(report, every_result=every_result)
    if out:
        print(f"Reports: {out}")
    raise typer.Exit(report.exit_status)


def try_writing(file: Path | None) -> None:
    """For a file that the user named, and that is written when the run is over."""
    if file:
        atomic.require_writable(file.resolve())


def _hide_secrets(report: "Report") -> None:
    """These texts may quote a command line or a tool's complaint. Inputs and answers stay whole."""
    report.subject, report.notes = urls.hide(report.subject), list(map(urls.hide, report.notes))
    for result in report.results:
        result.message = urls.hide(result.message)


def _add_reproductions(report: "Report", settings: "Settings", out: Path | None) -> None:
    """Give each finding its line to paste, and save each shrunk input as a case."""
    from omp_conformance.protocol import cases
    from omp_conformance.protocol.messages import Answer, Request
    from omp_conformance.reports import folder

    flags = ("subject", "omp", "timeout", "fail_on", "dsh_plugin", "plugin_option", "plugin_names", "dsh_command")
    for result in report.results:
        for number, finding in enumerate(result.findings):
            if finding.request is None:
                finding.reproduce = finding.reproduce or settings.command("check", "--only", result.id)
                continue
            case = json.dumps(finding.request, separators=(",", ":"))
            if out and not finding.known:
                name = result.id if finding.id == result.id else f"{result.id}-{finding.trait or number}"
                answer = Answer.from_json(finding.expected)
                saved = cases.Case(finding.id, Request(**finding.request), answer, finding.behaviour)
                file = folder.save_case(saved, name, out)
                case = case if len(case) <= _LONGEST_PASTED_CASE else str(file)
            finding.reproduce = finding.reproduce or settings.command("replay", case, flags=flags)
