"""What differs and does not fail the run: known failures, declared divergences, and refusals safer than omp."""

from collections import defaultdict
from typing import NamedTuple

from omp_conformance.protocol import data
from omp_conformance.results import HARMS, Finding, Report, Result


class ExcusedRow(NamedTuple):
    name: str
    what: str
    """What the subject does, and in how many checks."""
    reason: str
    result: Result
    finding: Finding


def known(report: Report) -> list[ExcusedRow]:
    """By the user's leave: listed, or of a class that is not in --fail-on."""
    return [row for row in _rows(report) if row.finding.grounds != "declared" and not _is_safer(row.finding)]


def safer(report: Report) -> list[ExcusedRow]:
    return [row for row in _rows(report) if _is_safer(row.finding)]


def sections(report: Report) -> dict[str, list[ExcusedRow]]:
    """By heading, those that are not empty."""
    declared = [row for row in _rows(report) if row.finding.grounds == "declared"]
    every = {"Known": known(report), "Safer than omp": safer(report), "Declared divergences": declared}
    return {heading: rows for heading, rows in every.items() if rows}


def omp_fault(area: str, finding: Finding) -> str:
    """omp's own fault that the finding shows, as reports/findings.md tells it."""
    texts = {one["title"]: " ".join(one["text"].split()) for one in data.read(area, "findings.yaml")}
    return f"{finding.omp_fault}. {texts.get(finding.omp_fault, '')}".strip()


def _is_safer(finding: Finding) -> bool:
    return finding.harm == "safer" and finding.grounds == "tolerated"


def _rows(report: Report) -> list[ExcusedRow]:
    groups: dict[str, list[tuple[Result, Finding]]] = defaultdict(list)
    for result in report.results:
        for finding in result.findings:
            if finding.known:
                by_cause = finding.grounds == "tolerated" and finding.trait
                groups[f"{result.area}/generated/{finding.trait}" if by_cause else finding.id].append((result, finding))
    rows = []
    for name, group in groups.items():
        result, finding = min(group, key=lambda pair: (list(HARMS).index(pair[1].harm), len(str(pair[1].request))))
        what = HARMS[finding.harm] if finding.request and report.command != "drift" else "differs"
        reason = omp_fault(result.area, finding) if _is_safer(finding) else finding.known or ""
        rows.append(ExcusedRow(name, f"{what} in {len(group)} check{'s' * (len(group) != 1)}", reason, result, finding))
    return sorted(rows, key=lambda row: list(HARMS).index(row.finding.harm))
