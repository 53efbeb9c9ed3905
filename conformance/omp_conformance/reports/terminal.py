"""Progress on standard error, and the summary on standard output."""

import contextlib
import sys
import textwrap
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from .. import display
from ..results import STATUSES, Finding, Report, Result

MOST_SHOWN = 12
PLAIN_PROGRESS_EVERY = 10.0

_VERDICTS = {0: ("Agreement", "green"), 1: ("Disagreement", "red"), 2: ("Could not judge", "yellow")}


@contextlib.contextmanager
def progress(total: float) -> Iterator[Callable[[float, str], None]]:
    """Gives `update(done, words)`. A terminal gets a bar; a log gets a line now and then."""
    console = Console(stderr=True)
    if console.is_terminal:
        columns = BarColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("", total=total)
            yield lambda done, words: bar.update(task, completed=done, description=words)
        return
    last = time.monotonic()

    def update(done: float, words: str) -> None:
        nonlocal last
        if time.monotonic() - last >= PLAIN_PROGRESS_EVERY:
            last = time.monotonic()
            print(f"{done / total:4.0%} {words}", file=sys.stderr, flush=True)

    yield update


def summarise(report: Report, *, every_result: bool = False) -> None:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    groups = report.problems()
    for (result, finding), *alike in groups[:MOST_SHOWN]:
        more = f" (and {len(alike)} more like it)" if alike else ""
        console.print(
            f"{result.status.upper()} {finding.id if finding else result.id}{more}", style="bold red"
        )
        console.print(textwrap.indent("\n".join(_details(report, result, finding)), "  ") + "\n")
    if len(groups) > MOST_SHOWN:
        console.print(f"… and {len(groups) - MOST_SHOWN} more kinds of problem in the report.\n")
    for result in report.results:
        if result.source_diff and result.status == "failed":
            console.print(display.printable(_head(result.source_diff, 80)) + "\n")
    for note in report.notes:
        console.print(f"Note: {display.printable(note)}")
    if every_result:
        for result in report.results:
            if result.status != "error":
                console.print(f"{result.status:12}{result.id}  {display.printable(result.message)}".rstrip())
    else:
        for area in report.areas():
            console.print(f"{area:12}{_counts(report, area)}")
    verdict, colour = _VERDICTS[report.exit_status]
    between = f" between {report.subject} and {report.oracle}" if report.exit_status < 2 else ""
    inputs = sum(result.inputs for result in report.results)
    totals = f"{_counts(report)}; {inputs:,} inputs compared in {report.seconds:.0f} s"
    console.print(display.printable(f"{verdict}{between}: {totals}"), style=f"bold {colour}")


def _details(report: Report, result: Result, finding: Finding | None) -> Iterator[str]:
    if finding is None:
        yield display.printable(result.message)
        return
    if finding.id == result.id and result.behaviour != finding.behaviour:
        yield display.printable(result.behaviour)
    yield display.printable(finding.behaviour)
    yield from display.lines(finding, sides=report.sides(finding))
    if finding.reproduce:
        yield f"$ {finding.reproduce}"


def _counts(report: Report, area: str | None = None) -> str:
    counts = report.counts(area)
    return ", ".join(f"{counts[status]} {status}" for status in STATUSES if counts[status]) or "no checks"


def _head(text: str, most: int) -> str:
    lines = text.splitlines()
    return "\n".join(lines[:most]) + (
        f"\n… {len(lines) - most} more lines in the report" if lines[most:] else ""
    )
