"""What a report of `drift` opens with: a line for each difference, and omp's own changelog for that area."""

from omp_conformance.results import Finding, Report

from . import display

MOST_LINES = 15
_ROOM = 70


def sections(report: Report) -> dict[str, list[str]]:
    """Lines under headings. An area in which nothing differs has none."""
    found = {}
    for area in report.depths:
        findings = [one for result in report.results if result.area == area for one in result.findings]
        if lines := [_line(finding) for finding in findings if not finding.known]:
            found[f"What changed in {area}"] = _few(lines)
            found[f"What omp's changelog says about {area}"] = _few(report.changelog.get(area) or ["Nothing."])
    return found


def depths(report: Report) -> str:
    """As in `depths: source for hashline; source, slices, whole for memory`."""
    areas: dict[str, list[str]] = {}
    for area, ran in report.depths.items():
        areas.setdefault(", ".join(ran), []).append(area)
    parts = [ran if len(areas) == 1 else f"{ran} for {' and '.join(names)}" for ran, names in areas.items()]
    return f"depths: {'; '.join(parts)}" if parts else ""


def _line(finding: Finding) -> str:
    line = finding.behaviour.removesuffix(".")
    for place, *values in display.differences(finding)[:1]:
        if display.are_texts(*values) and (skip := display.common_start(*values) - _ROOM // 4) > _ROOM // 4:
            values, place = [one[skip:] for one in values], f"{place}, from position {skip},"
        old, new = (
            "a refusal" if isinstance(one, display.ErrorAnswer) else display.value(one, _ROOM) for one in values
        )
        line += f": {place.rpartition(': ')[2] or 'the answer'} was {old}, and is now {new}"
    return display.one_line(line, 500)


def _few(lines: list[str]) -> list[str]:
    more = [f"… and {len(lines) - MOST_LINES} more in report.json"] * (len(lines) > MOST_LINES)
    return [display.printable(line) for line in lines[:MOST_LINES]] + more
