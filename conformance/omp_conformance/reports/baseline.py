"""What was mended since an earlier report, and what is new."""

from collections import defaultdict

from omp_conformance.results import Report


def changes(earlier: Report, report: Report) -> dict[str, list[str]]:
    """Lines under headings. A known failure counts as a failure, and a check that did not run mends nothing."""
    before, now = _faults(earlier), _faults(report)
    judged = {result.id for result in report.results if result.status in ("passed", "failed", "known")}
    failing = {id_ for ids in now.values() for id_ in ids}
    failed = {id_ for ids in before.values() for id_ in ids}
    found: dict[str, list[str]] = {"New": [], "Changed": [], "Mended": [], "Not judged now": []}
    for name, ids in now.items():
        if name not in before:
            found["New"].append(f"{name}, in {_checks(ids)}")
        elif worse := ids - failed:
            found["New"].append(
                f"{name}, in {len(worse)} more: {', '.join(sorted(worse)[:3])}{', …' * (len(worse) > 3)}"
            )
        if better := (before.get(name, set()) & judged) - failing:
            found["Changed"].append(f"{name} is gone from {_checks(better)}, and still in {len(ids)}")
    for name, ids in before.items():
        if name not in now:
            found["Mended" if ids & judged else "Not judged now"].append(f"{name}, which was in {_checks(ids)}")
    return {heading: lines for heading, lines in found.items() if lines} or {"No change": []}


def _faults(report: Report) -> dict[str, set[str]]:
    faults = defaultdict(set)
    for result in report.results:
        for finding in result.findings:
            if finding.grounds != "declared" and finding.harm != "safer":
                faults[f"{result.area}/generated/{finding.trait}" if finding.trait else result.id].add(result.id)
    return faults


def _checks(ids: set[str]) -> str:
    return f"{len(ids)} check{'s' * (len(ids) != 1)}"
