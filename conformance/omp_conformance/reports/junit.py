"""JUnit XML: a suite for each area, a test case for each check."""

from xml.etree import ElementTree as xml

from omp_conformance.results import Report, Result

from . import words
from .display import printable

_ELEMENTS = {"failed": "failure", "error": "error", "known": "skipped", "unsupported": "skipped"}


def render(report: Report) -> str:
    root = xml.Element("testsuites", _totals(report, None), name=f"omp-conformance {report.command}")
    suites = {
        area: xml.SubElement(root, "testsuite", _totals(report, area), name=printable(area)) for area in report.areas()
    }
    for result in report.results:
        suites[result.area].append(_case(report, result))
    xml.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(root, encoding="unicode")}\n'


def _totals(report: Report, area: str | None) -> dict[str, str]:
    counts = report.counts(area)
    seconds = sum(result.seconds for result in report.results if area in (None, result.area))
    return {
        "tests": str(counts.total()),
        "failures": str(counts["failed"]),
        "errors": str(counts["error"]),
        "skipped": str(counts["known"] + counts["unsupported"]),
        "time": f"{seconds:.3f}",
    }


def _case(report: Report, result: Result) -> xml.Element:
    case = xml.Element(
        "testcase", classname=printable(result.area), name=printable(result.id), time=f"{result.seconds:.3f}"
    )
    output = [result.source_diff]
    if result.status == "passed":
        output.insert(0, result.message)
    else:
        findings = [one for one in result.findings if not one.known] or result.findings
        classed = (one.known or f"[{one.harm}] " * bool(one.request) + one.behaviour for one in findings)
        said = "; ".join(classed) or result.message or result.behaviour
        message = printable(said.strip().partition("\n")[0])
        verdict = xml.SubElement(case, _ELEMENTS[result.status], type=result.status, message=message)
        parts = [
            printable(result.message),
            *("\n".join(words.details(report, result, one)) for one in findings),
        ]
        verdict.text = "\n\n".join(filter(None, parts))
        output += result.transcripts
    if any(output):
        xml.SubElement(case, "system-out").text = printable("\n\n".join(filter(None, output)))
    return case
