"""Progress on standard error, and the summary on standard output."""

import contextlib
import itertools
import sys
import textwrap
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from ..display import printable
from ..results import Report
from . import words

MOST_SHOWN = 12
PLAIN_PROGRESS_EVERY = 10.0

_COLOURS = ("green", "red", "yellow")


@contextlib.contextmanager
def progress(total: float) -> Iterator[Callable[[float, str], None]]:
    """Gives `update(done, words)`. A terminal gets a bar; a log gets a line now and then."""
    console = Console(stderr=True)
    if console.is_terminal:
        columns = BarColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("", total=total)
            yield lambda done, said: bar.update(task, completed=done, description=said)
        return
    last = time.monotonic()

    def update(done: float, said: str) -> None:
        nonlocal last
        if time.monotonic() - last >= PLAIN_PROGRESS_EVERY:
            last = time.monotonic()
            print(f"{done / total:4.0%} {said}", file=sys.stderr, flush=True)

    yield update


def summarise(report: Report, *, every_result: bool = False) -> None:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)

    def say(text: str, style: str | None = None) -> None:
        text = printable(text).encode(console.encoding, "backslashreplace").decode(console.encoding)
        console.print(text, style=style)

    groups = report.problems()
    # The areas share the room, so that the first cannot crowd out the rest.
    by_area = [[group for group in groups if group[0][0].area == area] for area in report.areas()]
    shown = [group for turn in itertools.zip_longest(*by_area) for group in turn if group][:MOST_SHOWN]
    for (result, finding), *alike in (group for group in groups if group in shown):
        more = f" (and {len(alike)} more like it)" if alike else ""
        say(f"{result.status.upper()} {finding.id if finding else result.id}{more}", "bold red")
        say(textwrap.indent("\n".join(words.details(report, result, finding)), "  ") + "\n")
    if len(groups) > MOST_SHOWN:
        say(f"… and {len(groups) - MOST_SHOWN} more kinds of problem in the report.\n")
    for result in report.results:
        if result.source_diff and result.status == "failed":
            say(words.head(result.source_diff, 80) + "\n")
    for note in report.notes:
        say(f"Note: {note}")
    if every_result:
        for result in report.results:
            if result.status != "error":
                say(f"{result.status:12}{result.id}  {result.message}".rstrip())
    else:
        for area in report.areas():
            say(f"{area:11} {words.counts(report, area)}")
    parties = f" ({words.parties(report)})" if words.parties(report) else ""
    say(f"{words.verdict(report)}{parties}: {words.totals(report)}", f"bold {_COLOURS[report.exit_status]}")
