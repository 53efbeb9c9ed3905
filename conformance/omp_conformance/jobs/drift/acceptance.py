"""Differences that the user has accepted, and the file that lists them.

Against a release that was accepted, a difference is excused by its id. Against a later one, only what the accepted
releases do not do is new: so a new change shows even where it resembles an accepted one.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from omp_conformance.protocol.messages import Request
from omp_conformance.results import Finding, Report, Result
from omp_conformance.suite import excusing, known, known_writer
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream

DEFAULT, SCENARIO, WHOLE_ANSWER = "default/", "whole/", "generated/whole-"
"""How an id goes on after its area. Any other is of a difference between the slices."""


class Accepted:
    """The entries of one area, for a run whose later omp is `after`."""

    def __init__(self, entries: Mapping[str, known.Entry], area: str, after: Upstream) -> None:
        self.entries = {id_: entry for id_, entry in entries.items() if entry.area == area}
        releases = {entry.release for entry in self.entries.values() if entry.release}
        self.earlier = tuple(sorted(releases - {after.label}))
        self.listed = {_plain(id_): one for id_, one in self.entries.items() if one.release not in self.earlier}
        self._met: set[str] = set()

    def of_kind(self, *kinds: str) -> dict[str, known.Entry]:
        return {id_: entry for id_, entry in self.entries.items() if id_.partition("/")[2].startswith(kinds)}

    def of_slices(self) -> dict[str, known.Entry]:
        others = self.of_kind(DEFAULT, SCENARIO, WHOLE_ANSWER)
        return {id_: entry for id_, entry in self.entries.items() if id_ not in others}

    def weigh(self, finding: Finding, is_as_in: Callable[[str], bool]) -> Finding:
        """Excuse a finding that is listed, or in which the later omp does as an accepted release does."""
        self._met.add(finding.id)
        if finding.id in self.listed:
            finding.excuse("listed", self.listed[finding.id].reason)
        elif release := next(filter(is_as_in, self.earlier), None):
            own = (one for id_, one in self.entries.items() if (_plain(id_), one.release) == (finding.id, release))
            finding.excuse("listed", next((entry.reason for entry in own), f"as in the accepted omp {release}"))
        return finding

    def unmet(self, *kinds: str) -> list[Result]:
        """Ask once all differences of these kinds have been weighed."""
        return stale(entry for id_, entry in self.of_kind(*kinds).items() if _plain(id_) not in self._met)


def stale(entries: Iterable[known.Entry]) -> list[Result]:
    return [excusing.unmatched(one, "it is listed as accepted, but the two no longer differ in it") for one in entries]


def read(file: Path) -> dict[str, known.Entry]:
    entries = known.read(file)
    for id_, entry in entries.items():
        if not entry.release or not (entry.request or id_.partition("/")[2].startswith((DEFAULT, SCENARIO))):
            raise SetupError(f"{file}: {id_} is not a difference that `drift` found; --write-accepted lists them")
    return entries


def write(report: Report, after: Upstream, entries: Mapping[str, known.Entry], file: Path) -> None:
    """List what was found, and drop stale entries. An area that could not be judged keeps its own."""
    gone = {result.id for result in report.results} & entries.keys()
    report.results = [result for result in report.results if result.id not in gone]
    kept = {id_: entry for id_, entry in entries.items() if id_ not in gone}
    for result in report.results:
        for finding in (one for one in result.findings if not one.known):
            reason = f"{known.UNEXPLAINED}: {finding.behaviour}"
            finding.excuse("listed", reason)
            id_ = f"{finding.id}@{after.version}" if finding.id in kept else finding.id
            kept[id_] = known.Entry(id_, reason, Request(**finding.request) if finding.request else None, after.label)
        if result.status != "error":
            result.settle()
    report.notes += known_writer.write(file, kept.values(), version=known.ACCEPTED_FORMAT)
    report.notes.append(f"{file} now lists {len(kept)} accepted difference{'s' * (len(kept) != 1)}")


def _plain(id_: str) -> str:
    """Without the release that tells two entries for one id apart."""
    return id_.partition("@")[0]
