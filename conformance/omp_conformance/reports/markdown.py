"""Markdown that fits a GitHub job summary or a pull request."""

import re
from collections.abc import Iterator

from omp_conformance.results import STATUSES, Problem, Report

from . import excused, feature_table, porting, promises, words
from .display import printable

MAX_BYTES = 900_000
"""GitHub drops a job summary of over 1 MiB."""
MOST_ALIKE = 8
MOST_DIFF_LINES = 400


def render(report: Report) -> str:
    kept, size = [], 0
    for block in _blocks(report):
        if (size := size + len(block.encode()) + 2) > MAX_BYTES:
            kept.append("The rest is in `report.html`.")
            break
        kept.append(block)
    return "\n\n".join(kept) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    yield f"# omp-conformance {report.command}: {words.verdict(report)}"
    yield ": ".join(filter(None, [_prose(words.parties(report)), words.totals(report)])) + "."
    for heading, lines in porting.sections(report).items():
        yield f"## {heading}"
        yield "\n".join(f"- {_prose(line)}" for line in lines)
    if features := feature_table.rows(report):
        yield _table(["Feature", "Verdict"], [[_prose(f"{one.area}/{one.name}"), one.verdict] for one in features])
    for heading, changes in report.since_baseline.items():
        yield f"## {heading} since the baseline"
        yield "\n".join(f"- {_prose(line)}" for line in changes)
    counts = {area: report.counts(area) for area in report.areas()}
    rows = [[_prose(area), *(str(counts[area][status] or "") for status in STATUSES)] for area in counts]
    yield _table(["Area", *STATUSES], rows, numbers=True)
    for note in report.notes:
        yield f"> {_prose(note)}"

    if table := promises.rows(report):
        yield "## The plugin's promises"
        yield _table(["Kind", "Name", "Verdict", "Evidence or reason"], [list(map(_prose, row[:4])) for row in table])

    # `check` has a result for each of a thousand cases; the other commands have few, and each says something.
    if report.command != "check":
        rows = [[_prose(one.id), one.status, _prose(one.message or one.behaviour)] for one in report.results]
        yield _table(["Check", "Status", "Result"], rows)

    if groups := report.problems():
        yield "## Problems"
        for group in groups:
            yield from _problem(report, group)
    if changed := [result for result in report.results if result.source_diff]:
        yield "## Source changes"
        for result in changed:
            yield f"### {_prose(result.id)}"
            yield _fenced(words.head(result.source_diff, MOST_DIFF_LINES), "diff")
    for heading, listed in excused.sections(report).items():
        yield f"## {heading}"
        yield _table(["Check", "The subject", "Reason"], [list(map(_prose, row[:3])) for row in listed])


def _problem(report: Report, group: Problem) -> Iterator[str]:
    (result, finding), *alike = group
    yield f"### {result.status.capitalize()}: {_prose(words.title(group[:1]))}"
    yield _fenced("\n".join(words.details(report, result, finding)), "text")
    if names := [_prose(name) for name in dict.fromkeys(other.id for other, _ in alike)]:
        more = f" and {len(names) - MOST_ALIKE} more" if len(names) > MOST_ALIKE else ""
        yield f"Likewise: {', '.join(names[:MOST_ALIKE])}{more}."


def _table(header: list[str], rows: list[list[str]], *, numbers: bool = False) -> str:
    rule = ["---", *["--:" if numbers else "---"] * (len(header) - 1)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def _prose(text: str) -> str:
    """One line on which nothing is markup, a link, a mention, an emoji code or a formula."""
    line = " ".join(printable(text).split())
    return re.sub(r"[\\`*_~\[\]<>&|#$@!]|:(?! )|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )", r"\\\g<0>", line)


def _fenced(text: str, language: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}{language}\n{text}\n{fence}"
