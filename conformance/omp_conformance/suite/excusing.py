"""A result's last status: which of its findings are excused, and whether enough is left for a pass."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from omp_conformance.protocol.messages import BROKEN, FAULTS
from omp_conformance.results import HARMS, Finding, Harm, Result
from omp_conformance.search.naming import trait_id
from omp_conformance.search.triage import Settled
from omp_oracle.errors import SetupError

from . import marks
from .known import Entries, Entry

MOST_PASSED_OVER = 3 / 4
"""Of an area's generated inputs. One common fault, such as with any text beyond ASCII, can take half."""
AGAIN = "If that is meant, write the known failures again."

_NOT_FAILING = {"passed": "passes", "unsupported": "is unsupported"}


def require_pinned(file: Path, entries: Iterable[Entry], command: str) -> None:
    if loose := [entry.check for entry in entries if not entry.pinned]:
        more = f" and {len(loose) - 1} more" if loose[1:] else ""
        raise SetupError(
            f"{file} pins no answer for {loose[0]}{more}, so it would excuse any. "
            f"This pins today's answers, and keeps your reasons and comments:\n{command}"
        )


def settled(entries: Entries, area: str) -> Settled:
    return {one.trait: one.pinned.harms for one in entries.values() if one.area == area and one.trait and one.pinned}


def judge(result: Result, entries: Entries, fail_on: Collection[Harm]) -> None:
    """No entry excuses an error. An answer that says "not judged" is one, unless that very answer is pinned."""
    if result.status == "error" and not any(map(is_unjudged, result.findings)):
        return
    own, pinned = entries.get(result.id), _pinned_by(entries, result.id)
    wrong = [finding for finding in result.findings if not finding.known]
    if pinned and wrong:
        _hold_to_pin(result, wrong, *pinned)
    for finding in wrong:
        if not finding.known and finding.harm not in fail_on and not is_unjudged(finding):
            finding.excuse("tolerated", f"the subject {HARMS[finding.harm]}, a class that is not in --fail-on")
        fault = trait_id(result.area, finding.trait or "")
        if not finding.known and not pinned and fault in entries and fault != result.id:
            result.message = f"the known failure {fault} has changed: it is wider or worse than was pinned. {AGAIN}"
    result.settle()
    if unjudged := [finding for finding in result.findings if not finding.known and is_unjudged(finding)]:
        kind = unjudged[0].got["error"]["kind"]
        result.status, result.message = "error", f"the subject answered `{kind}`, so the input was not judged"
    elif (now := _NOT_FAILING.get(result.status)) and (own or pinned):
        result.status = "failed"
        result.message = (
            f"it is listed as a known failure, but now {now}: remove the entry"
            if own or not pinned
            else f"the known failure {pinned[0].check} has changed: a check that it pins now {now}. {AGAIN}"
        )


def is_unjudged(finding: Finding) -> bool:
    return finding.request is not None and finding.got.get("error", {}).get("kind") in FAULTS - BROKEN


def too_little(results: Iterable[Result]) -> Iterator[Result]:
    """An error for each area in which known failures took most of the generated inputs."""
    searches = [result for result in results if result.kind == "search"]
    for area in sorted({result.area for result in searches}):
        inputs = sum(result.inputs for result in searches if result.area == area)
        passed_over = sum(result.passed_over for result in searches if result.area == area)
        if passed_over > MOST_PASSED_OVER * inputs:
            why = (
                f"{passed_over:,} of {inputs:,} generated inputs were passed over as known failures, so too little "
                "was judged. Mend the widest fault, or leave its feature out with --exclude."
            )
            yield Result(f"{area}/judged", area, "error", "Enough of the generated inputs are judged", why)


def unmatched(entry: Entry, why: str = "it is listed as a known failure, but there is no such check") -> Result:
    behaviour = "Every listed entry stands for something that happens"
    return Result(entry.check, entry.area, "failed", behaviour, f"{why}: remove the entry")


def _pinned_by(entries: Entries, check: str) -> tuple[Entry, str] | None:
    pinning = (entry for entry in entries.values() if entry.pinned and check in entry.pinned.checks)
    return next(((entry, entry.pinned.checks[check]) for entry in pinning if entry.pinned), None)


def _hold_to_pin(result: Result, wrong: list[Finding], entry: Entry, mark: str) -> None:
    if marks.fits(marks.of_findings(wrong), mark):
        for finding in wrong:
            finding.excuse("listed", entry.reason)
            finding.id = entry.check
    else:
        result.message = f"the known failure {entry.check} has changed: this is another wrong answer. {AGAIN}"
