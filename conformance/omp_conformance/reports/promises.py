"""The table of a dsh plugin's promises, options and extras, for every form of the report."""

from typing import NamedTuple

from omp_conformance.results import Report, Result

from .display import one_line

_KINDS = ("promise", "option", "extra")
_VERDICTS = {
    "passed": "kept",
    "failed": "broken",
    "known": "broken, known",
    "unsupported": "not judged",
    "error": "not judged",
}
_LONGEST = 160


class PromiseRow(NamedTuple):
    kind: str
    name: str
    verdict: str
    remark: str
    """The evidence, or the reason why it was not judged."""
    result: Result


def rows(report: Report) -> list[PromiseRow]:
    named = ((result.id.split("/"), result) for result in report.results if result.area == "plugin")
    found = [_row(parts[1], parts[2], result) for parts, result in named if len(parts) == 3 and parts[1] in _KINDS]
    return sorted(found, key=lambda row: (_KINDS.index(row.kind), row.name))


def _row(kind: str, name: str, result: Result) -> PromiseRow:
    verdict = "not offered" if (kind, result.status) == ("extra", "unsupported") else _VERDICTS[result.status]
    remark = result.findings[0].behaviour if result.findings else result.message
    return PromiseRow(kind, name, verdict, one_line(remark.partition("\n")[0], _LONGEST), result)


def lines(report: Report) -> list[str]:
    """For a terminal."""
    return [f"{row.kind:8}{row.name:20}{row.verdict:15}{row.remark}".rstrip() for row in rows(report)]
