"""Options that several commands take, and the way that each judging command ends."""

import contextlib
import json
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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


@contextlib.contextmanager
def judging(command: str, settings: "Settings", out: Path | None, *, every_result: bool = False) -> Iterator["Report"]:
    """Gives a report to fill. Afterwards it is written and summarised, and its status ends the program."""
    from omp_conformance import reports
    from omp_conformance.reports import terminal
    from omp_conformance.results import Report

    report = Report(command, seed=settings.seed)
    started = time.monotonic()
    if out:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"cannot write reports to {out}: {error.strerror}") from error
    try:
        yield report
    except SetupError as error:
        report.could_not("set-up", str(error))
    except KeyboardInterrupt:
        report.could_not("interrupted", "the run was interrupted")
    report.seconds = round(time.monotonic() - started, 1)
    _add_reproductions(report, settings, out)
    if out:
        reports.write(report, out)
    terminal.summarise(report, every_result=every_result)
    if out:
        print(f"Reports: {out}")
    raise typer.Exit(report.exit_status)


def _add_reproductions(report: "Report", settings: "Settings", out: Path | None) -> None:
    """Give each finding its line to paste, and save each shrunk input as a case."""
    from omp_conformance.protocol import cases
    from omp_conformance.protocol.messages import Answer, Request

    flags = ("subject", "omp", "timeout")
    for result in report.results:
        for number, finding in enumerate(result.findings):
            if finding.request is None:
                finding.reproduce = finding.reproduce or settings.command("check", "--only", result.id)
                continue
            case = json.dumps(finding.request, separators=(",", ":"))
            if out and not finding.known:
                name = re.sub(
                    r"[^\w.-]+",
                    "-",
                    result.id if finding.id == result.id else f"{result.id}-{finding.trait or number}",
                )
                file = out / "cases" / f"{name}.jsonl"
                answer = Answer.from_json(finding.expected)
                cases.write(file, [cases.Case(finding.id, Request(**finding.request), answer, finding.behaviour)])
                case = case if len(case) <= _LONGEST_PASTED_CASE else str(file)
            finding.reproduce = settings.command("replay", case, flags=flags)
