"""Which release began each difference. Each one between the two is tried, since a later may undo an earlier."""

import contextlib
import dataclasses
from collections.abc import Mapping, Sequence

from omp_conformance.protocol.messages import Request
from omp_conformance.results import Finding, Report
from omp_conformance.suite import known
from omp_oracle import npm
from omp_oracle.errors import SetupError, UnfitMachine
from omp_oracle.pinned import OMP
from omp_oracle.upstream import Upstream

from .inquiry import Inquiry
from .options import Options
from .pair import Pair


def history(
    pair: Pair, name: str, options: Options, entries: Mapping[str, known.Entry], at_the_end: Sequence[Finding]
) -> str:
    """In words. On the way the whole omp gets only the tours, and what is known to differ somewhere."""
    seen = {finding.id: finding for finding in at_the_end}
    events: list[str] = []
    doubts = []
    last, differing = pair.before.label, set[str]()
    for release in (*_between(pair.before, pair.after), pair.after.label):
        try:
            found = at_the_end if release == pair.after.label else _against(pair, release, name, options, entries, seen)
        except UnfitMachine:
            raise
        except SetupError as error:
            doubts.append(f"{release} cannot be judged: {str(error).partition(chr(10))[0]}")
            continue
        now = {finding.id for finding in found}
        seen = {finding.id: finding for finding in found} | seen
        if now and not events:
            events.append(f"{release} is the first release that differs, after {last}")
        else:
            events += [f"{release} {verb} {_named(ids)}" for verb, ids in _steps(differing, now) if ids]
        last, differing = release, now
    return "; ".join([*(events or ["no release on the way differs"]), *doubts])


def _against(
    pair: Pair,
    release: str,
    name: str,
    options: Options,
    entries: Mapping[str, known.Entry],
    seen: Mapping[str, Finding],
) -> list[Finding]:
    brief = dataclasses.replace(options, strict=False, fail_fast=False, whole_cases=0, scenarios=frozenset(seen))
    witnesses = {id_: Request(**finding.request) for id_, finding in seen.items() if finding.request}
    report = Report("drift")
    with contextlib.closing(Pair(pair.before, Upstream.named(release), options.seed)) as nearer:
        inquiry = Inquiry(report, nearer, name, brief, entries, witnesses)
        inquiry.run()
    if not inquiry.findings() and (errors := [one.message for one in report.results if one.status == "error"]):
        raise SetupError(errors[0])
    return inquiry.findings()


def _steps(before: set[str], now: set[str]) -> list[tuple[str, set[str]]]:
    return [("adds", now - before), ("undoes", before - now)]


def _named(ids: set[str]) -> str:
    return ", ".join(sorted(id_.partition("/")[2].removeprefix("generated/") for id_ in ids))


def _between(start: Upstream, end: Upstream) -> list[str]:
    """Served releases, in the order from `start` to `end`, with neither. A folder comes after its version's release."""
    first, last = ((npm.order(one.version), not one.published) for one in (start, end))
    low, high = sorted([first, last])
    inside = [version for version in npm.versions(OMP) if low < (npm.order(version), False) < high]
    return inside if low == first else inside[::-1]
