"""What a run found. These classes are the format of `report.json`; see docs/reports.md."""

import dataclasses
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal, Self, get_args

from omp_conformance.protocol.messages import Json

FORMAT = 1

Status = Literal["passed", "failed", "known", "unsupported", "error"]
STATUSES: tuple[Status, ...] = get_args(Status)
Kind = Literal["case", "search", "scenario"]
"""A check puts one fixed request, searches generated ones, or takes steps of its own."""

Harm = Literal["other-bytes", "accepts", "refuses", "no-answer", "safer"]
HARMS: dict[Harm, str] = {
    "other-bytes": "gives or writes other bytes than omp",
    "accepts": "accepts what omp refuses",
    "refuses": "refuses what omp accepts",
    "no-answer": "gives no answer",
    "safer": "is safer than omp",
}
"""The classes of finding, the worst first, each with what the subject does."""

Grounds = Literal["listed", "declared", "tolerated"]
"""A finding is excused by an entry in the user's file, as a declared divergence, or because its class may pass."""


@dataclass
class Finding:
    """One thing that is not as omp has it."""

    id: str
    """What to list among known failures: the check's id, or `<area>/generated/<trait>`."""
    behaviour: str
    expected: Any = None
    got: Any = None
    request: Json | None = None
    """The shrunk `op` and `args`. With it, `expected` and `got` are protocol answers."""
    trait: str | None = None
    reproduce: str = ""
    known: str | None = None
    """The reason, if it is excused."""
    grounds: Grounds | None = None
    harm: Harm = "other-bytes"
    feature: str = ""
    original: Json | None = None
    """The `request`, `expected` and `got` as they were before shrinking, if shrinking changed them."""
    contrast: Json | None = None
    """The evidence for `trait`: a near request without it, on which both sides agree."""
    omp_fault: str | None = None
    """The title of omp's own fault that this input shows, if it shows one."""
    prerequisite: bool = False
    """Other operations rest on this one, so it is to be mended first."""

    def excuse(self, grounds: Grounds, reason: str) -> None:
        self.grounds, self.known = grounds, reason


@dataclass
class Result:
    id: str
    area: str
    status: Status
    behaviour: str
    message: str = ""
    findings: list[Finding] = field(default_factory=list)
    transcripts: list[str] = field(default_factory=list)
    source_diff: str = ""
    inputs: int = 0
    """How many requests were compared."""
    seconds: float = 0.0
    kind: Kind = "scenario"
    feature: str = ""
    passed_over: int = 0
    """Generated inputs with a wrong answer that was put down to a known failure."""
    left_out: int = 0
    """Inputs that were not judged, because they use a feature that the subject leaves out."""

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        fields: Json = stored | {"findings": [Finding(**finding) for finding in stored["findings"]]}
        return cls(**fields)

    def to_json(self) -> Json:
        return dataclasses.asdict(self)

    def settle(self) -> None:
        """Derive the status from the findings."""
        if not all(finding.known for finding in self.findings):
            self.status = "failed"
        elif self.passed_over or any(one.harm != "safer" or one.grounds == "listed" for one in self.findings):
            self.status = "known"
        elif self.findings:
            self.status = "passed"


Problem = list[tuple[Result, Finding | None]]
"""The checks that show one cause, the most telling first."""


@dataclass
class Report:
    command: str
    subject: str = ""
    oracle: str = ""
    seed: int = 0
    notes: list[str] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    seconds: float = 0.0
    since_baseline: dict[str, list[str]] = field(default_factory=dict)
    """With --baseline: what is new and what was mended, as lines under headings."""
    depths: dict[str, list[str]] = field(default_factory=dict)
    """For `drift`, by area: the depths that ran."""
    changelog: dict[str, list[str]] = field(default_factory=dict)
    """For `drift`, by area: what omp's own changelog says about it."""

    @classmethod
    def from_json(cls, stored: Json) -> Self:
        fields: Json = {one.name: stored[one.name] for one in dataclasses.fields(cls) if one.name in stored}
        fields["results"] = [Result.from_json(result) for result in stored["results"]]
        return cls(**fields)

    @property
    def exit_status(self) -> int:
        """2 if something could not be judged or nothing was, else 1 for a disagreement, else 0.

        Drift that a finished run has found is 1 even if more could not be judged: the porter has work either way.
        """
        counts = self.counts()
        if self.command == "drift" and counts["failed"] and not self.counts("run"):
            return 1
        if counts["error"] or not (counts["passed"] or counts["failed"] or counts["known"]):
            return 2
        return 1 if counts["failed"] else 0

    def counts(self, area: str | None = None) -> Counter[Status]:
        return Counter(result.status for result in self.results if area in (None, result.area))

    def areas(self) -> list[str]:
        return sorted({result.area for result in self.results})

    def supported_areas(self) -> set[str]:
        return {result.area for result in self.results if result.status != "unsupported"}

    def problems(self) -> list[Problem]:
        """Errors, then prerequisites, then the worst class. Those with one message or one trait are grouped."""
        groups: dict[object, Problem] = {}
        for result in sorted(self.results, key=lambda result: result.status):
            if result.status not in ("error", "failed"):
                continue
            findings = [finding for finding in result.findings if not finding.known]
            for finding in findings:
                groups.setdefault((result.area, finding.trait or finding.behaviour), []).append((result, finding))
            if not findings:
                groups.setdefault(result.message, []).append((result, None))
        ordered = [sorted(group, key=lambda pair: (urgency(*pair), _size(pair[1]))) for group in groups.values()]
        return sorted(ordered, key=lambda group: urgency(*group[0]))

    def sides(self, finding: Finding) -> tuple[str, str]:
        """What to call a finding's `expected` and `got`."""
        if self.command == "drift":
            return "before", "after"
        return ("omp", "subject") if finding.request else ("expected", "got")

    def could_not(self, what: str, why: str) -> None:
        self.results.append(Result(f"run/{what}", "run", "error", "The run can do what it was asked to", why))

    def to_json(self) -> Json:
        return {"format": FORMAT, "exit_status": self.exit_status, **dataclasses.asdict(self)}


def urgency(result: Result, finding: Finding | None) -> tuple[bool, bool, int]:
    if finding is None:
        return result.status != "error", True, len(HARMS)
    return result.status != "error", not finding.prerequisite, list(HARMS).index(finding.harm)


def _size(finding: Finding | None) -> tuple[bool, int]:
    """One that was shrunk comes first: it has the evidence for the name."""
    return not (finding and (finding.original or finding.contrast)), len(str(finding and finding.request))
