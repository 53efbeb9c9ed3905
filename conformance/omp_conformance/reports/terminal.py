"""The summary on standard output."""

import itertools
import textwrap
from collections import defaultdict
from collections.abc import Iterable

from rich.console import Console

from omp_conformance.results import Problem, Report, Result, urgency

from . import excused, feature_table, porting, promises, words
from .display import clipped, one_line, printable

MOST_SHOWN = 12
MOST_EXCUSED = 30
MOST_LINES = 60
LONGEST_LINE = 2000

_COLOURS = ("green", "red", "yellow")


def summarise(report: Report, *, every_result: bool = False) -> None:
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)

    def say(text: str, style: str | None = None) -> None:
        text = printable(text).encode(console.encoding, "backslashreplace").decode(console.encoding)
        console.print(text, style=style)

    for heading, lines in porting.sections(report).items():
        say(f"{heading}:", "bold")
        say("".join(f"  {line}\n" for line in lines))
    if opening := list(feature_table.lines(report)):
        say("\n".join(textwrap.fill(line, 120, subsequent_indent=" " * 12) for line in opening) + "\n")
    groups = report.problems()
    for group in _most_urgent(groups):
        result, finding = group[0]
        say(f"{result.status.upper()} {one_line(words.title(group), LONGEST_LINE)}", "bold red")
        say(textwrap.indent(_bounded(words.details(report, result, finding)), "  ") + "\n")
    if len(groups) > MOST_SHOWN:
        say(f"… and {len(groups) - MOST_SHOWN} more kinds of problem in the report.\n")
    for result in report.results:
        if result.source_diff and result.status == "failed":
            say(words.head(result.source_diff, 80) + "\n")
    for heading, rows in (("Known", excused.known(report)), ("Safer than omp", excused.safer(report))):
        for row in rows[:MOST_EXCUSED]:
            say(one_line(f"{heading}: {row.name} {row.what}: {row.reason}", 300))
        if rows[MOST_EXCUSED:]:
            say(f"{heading}: … and {len(rows) - MOST_EXCUSED} more in the report")
    for heading, changes in report.since_baseline.items():
        say(f"{heading} since the baseline{':' * bool(changes)}", "bold")
        say(_bounded(f"  {one_line(line, LONGEST_LINE)}" for line in changes))
    if table := promises.lines(report):
        say("\n".join(table) + "\n")
    for note in report.notes:
        say(f"Note: {one_line(note, LONGEST_LINE)}")
    if every_result:
        for result in filter(_gets_a_line, report.results):
            say(one_line(f"{result.status:12}{result.id}  {result.message}".rstrip(), LONGEST_LINE))
    else:
        for area in report.areas():
            say(f"{area:11} {words.counts(report, area)}")
    parties = f" ({words.parties(report)})" if words.parties(report) else ""
    say(f"{words.verdict(report)}{parties}: {words.totals(report)}", f"bold {_COLOURS[report.exit_status]}")


def _gets_a_line(result: Result) -> bool:
    """Errors, fixed cases and the searches that a subject does not offer are told in the table and the problems."""
    unasked = result.kind == "search" and result.status == "unsupported"
    return not (result.status == "error" or result.kind == "case" or unasked)


def _most_urgent(groups: list[Problem]) -> list[Problem]:
    """Within a class the areas share the room, so that the first cannot crowd out the rest."""
    ranked: list[Problem] = []
    for _, alike in itertools.groupby(groups, key=lambda group: urgency(*group[0])):
        by_area: dict[str, list[Problem]] = defaultdict(list)
        for group in alike:
            by_area[group[0][0].area].append(group)
        ranked += (group for turn in itertools.zip_longest(*by_area.values()) for group in turn if group)
    return ranked[:MOST_SHOWN]


def _bounded(details: Iterable[str]) -> str:
    """A subject's words may be of any length. The line to paste stays whole."""
    texts = (one if one.startswith("$ omp-conformance ") else clipped(one, 3 * LONGEST_LINE) for one in details)
    lines = "\n".join(texts).split("\n")
    if len(lines) > MOST_LINES:
        kept = MOST_LINES // 2
        lines[kept:-kept] = [f"… {len(lines) - 2 * kept} more lines; see report.json"]
    return "\n".join(lines)
