"""What every form of the report says alike. All that comes from here is `display.printable`."""

from collections.abc import Iterator

from omp_conformance.results import HARMS, STATUSES, Finding, Problem, Report, Result

from . import display, excused, porting

LONGEST_NAME = 200

_VERDICTS = ("Agreement", "Disagreement", "Could not judge")
_OWN_VERDICTS = {"drift": ("No drift", "Drift"), "mutate": ("Every mutant is caught or explained", "Mutants survive")}


def verdict(report: Report) -> str:
    status = report.exit_status
    words = _OWN_VERDICTS.get(report.command, _VERDICTS)[status] if status < 2 else _VERDICTS[2]
    if status or report.command == "mutate" or not (count := len(excused.known(report))):
        return words
    if report.command == "drift":
        return f"{words} beyond {count} accepted difference{'s' * (count != 1)}"
    return f"{words} only through {count} known failure{'s' * (count != 1)}"


def harm(report: Report, finding: Finding) -> str:
    """The finding's class, where two sides were asked."""
    if finding.request is None:
        return ""
    if report.command == "drift":
        return f"the later omp {HARMS[finding.harm].replace('omp', 'the earlier')}"
    return f"the subject {HARMS[finding.harm]}"


def parties(report: Report) -> str:
    """Who was compared, to follow the verdict."""
    subject, oracle = (display.one_line(name, LONGEST_NAME) for name in (report.subject, report.oracle))
    if report.command == "drift" and subject and oracle:
        return f"from {oracle} to {subject}"
    return " against ".join(filter(None, [subject, oracle]))


def counts(report: Report, area: str | None = None) -> str:
    counted = report.counts(area)
    return ", ".join(f"{counted[status]} {status}" for status in STATUSES if counted[status]) or "no checks"


def totals(report: Report) -> str:
    inputs = sum(result.inputs for result in report.results)
    passed_over = sum(result.passed_over for result in report.results)
    compared = f"{inputs:,} input{'s' * (inputs != 1)} compared in {report.seconds:.0f} s"
    compared += f", {passed_over:,} of them passed over as known failures" * bool(passed_over)
    return "; ".join(filter(None, [counts(report), compared, porting.depths(report)]))


def title(problem: Problem) -> str:
    """A fault's name, which is what a list of known failures would call it, and where it shows."""
    (result, finding), *alike = problem
    name = f"{result.area}/generated/{finding.trait}" if finding and finding.trait else result.id
    where = [f"in {result.id}"] * (name != result.id) + [f"and {len(alike)} more like it"] * bool(alike)
    return f"{name} ({' '.join(where)})" if where else name


def details(report: Report, result: Result, finding: Finding | None) -> Iterator[str]:
    """The behaviour, the input, both answers and the line to paste."""
    if finding is None:
        yield display.printable(result.message or result.behaviour)
        return
    if finding.id == result.id and not finding.trait and result.behaviour != finding.behaviour:
        yield display.printable(result.behaviour)
    yield display.printable(finding.behaviour)
    yield from map(display.printable, remarks(report, result, finding))
    yield from display.lines(finding, sides=report.sides(finding))
    if finding.reproduce:
        yield display.printable(f"$ {finding.reproduce}")


def remarks(report: Report, result: Result, finding: Finding) -> Iterator[str]:
    """What goes between a finding's heading and its evidence."""
    if result.message and (result.kind == "case" or " has changed" in result.message or result.status == "error"):
        yield result.message[:1].upper() + result.message[1:]
    if said := harm(report, finding):
        yield f"Class {finding.harm}: {said}"
    if finding.omp_fault:
        yield f"Here omp has a fault of its own (reports/findings.md): {excused.omp_fault(result.area, finding)}"


def head(text: str, most: int) -> str:
    """The first lines of a long text."""
    lines = display.printable(text).removesuffix("\n").split("\n")
    rest = [f"… {len(lines) - most} more lines in report.html"] if len(lines) > most else []
    return "\n".join(lines[:most] + rest)
