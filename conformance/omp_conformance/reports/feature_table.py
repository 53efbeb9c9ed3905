"""The table with which a report opens: a row for each feature."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from omp_conformance.results import Report, Result, Status

FAMILY = 8
"""So many features with one beginning and one verdict, such as languages, share a row."""

_OWN_TABLE = "plugin/"
_TOLD: dict[str, tuple[Status, str]] = {
    "error": ("error", "not judged in"),
    "failed": ("failed", "differs in"),
    "outdated": ("failed", "no longer fails as listed in"),
    "known": ("known", "differs as known in"),
}


class FeatureRow(NamedTuple):
    area: str
    name: str
    status: Status
    verdict: str


def rows(report: Report) -> list[FeatureRow]:
    counted: dict[str, Counter[str]] = defaultdict(Counter)
    for result in report.results:
        for feature, outcome in set(_outcomes(result)):
            if feature and not feature.startswith(_OWN_TABLE):
                counted[feature][outcome] += 1
    families: dict[tuple[str, str, Status, str], list[str]] = defaultdict(list)
    for feature, counts in sorted(counted.items()):
        area, _, name = feature.partition("/")
        families[area, name.partition("-")[0], *_verdict(counts)].append(name)
    return [
        FeatureRow(area, name, status, verdict)
        for (area, start, status, verdict), names in families.items()
        for name in (names if len(names) < FAMILY else [f"{start}-* ({len(names)})"])
    ]


def lines(report: Report) -> Iterator[str]:
    """For a terminal, where an area's features that need no attention share a line."""
    quiet: dict[tuple[str, str], list[str]] = defaultdict(list)
    for row in rows(report):
        if row.status in ("passed", "unsupported"):
            quiet[row.area, row.verdict].append(row.name)
        else:
            yield f"{f'{row.area}/{row.name}':32}{row.verdict}"
    for (area, verdict), names in quiet.items():
        yield f"{area:11} {verdict}: {', '.join(names)}"


def _outcomes(result: Result) -> Iterator[tuple[str, str]]:
    """A check that differs counts for the feature of its cause, which need not be its own."""
    wrong = [finding for finding in result.findings if finding.harm != "safer" or not finding.known]
    if result.status == "unsupported":
        yield result.feature, "left out" if result.left_out else "not offered"
    elif result.status == "error":
        yield result.feature, "error"
    elif result.status == "failed" and all(finding.known for finding in wrong):
        yield result.feature, "failed" if result.findings else "outdated"
    elif wrong:
        yield from ((one.feature or result.feature, "known" if one.known else "failed") for one in wrong)
    else:
        yield result.feature, "passed"


def _verdict(counts: Counter[str]) -> tuple[Status, str]:
    of = f"of {counts.total()} check{'s' * (counts.total() != 1)}"
    if worst := [(status, f"{words} {counts[one]}") for one, (status, words) in _TOLD.items() if counts[one]]:
        return worst[0][0], f"{', '.join(words for _, words in worst)} {of}"
    if counts["passed"]:
        return "passed", "agrees"
    return "unsupported", "left out" if counts["left out"] else "not offered"
