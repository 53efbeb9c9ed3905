"""Asking a port on its own terms: not about the features that it leaves out, and around a fault in a prerequisite."""

import dataclasses
import difflib
import fnmatch
from collections.abc import Sequence
from dataclasses import dataclass

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.declarations import Area, Feature, Prerequisite
from omp_conformance.protocol import cases, operations
from omp_conformance.protocol.cases import Case
from omp_conformance.protocol.messages import LEFT_OUT, Answer, Request, Subject
from omp_conformance.subjects import reference
from omp_oracle.errors import SetupError

from .comparison import Comparison

KEEP = "!"


def comparison(context: Context, area: Area) -> Comparison:
    """Of the context's subject with omp."""
    oracle = area.oracle(context) if area.oracle else context.oracle
    plain = Comparison.of_subject(area, context.subject, oracle)
    without = list(left_out(context, area).values())
    bypassed = area.prerequisite if failed_prerequisite(context, area) else None
    if not without and not bypassed:
        return plain
    return dataclasses.replace(plain, subject=_Spared(context.subject, without, bypassed))


def left_out(context: Context, area: Area) -> dict[str, Feature]:
    """Those that a pattern names, unless one with a leading `!` names them too."""
    patterns = [*context.settings.exclude, *_without(context)]
    named = {pattern: fnmatch.filter(area.all_features, pattern.removeprefix(KEEP)) for pattern in patterns}
    kept = {name for pattern, names in named.items() if pattern.startswith(KEEP) for name in names}
    gone = {name for names in named.values() for name in names} - kept
    return {name: feature for name, feature in area.all_features.items() if name in gone}


def require_features(context: Context) -> None:
    for source, patterns in (("--exclude", context.settings.exclude), ("the subject's hello", _without(context))):
        for name in (pattern.removeprefix(KEEP) for pattern in patterns):
            area = name.partition("/")[0]
            areas = [area] if area in operations.area_names() else operations.area_names()
            offered = [feature for one in areas for feature in declarations.load(one).all_features]
            if not fnmatch.filter(offered, name):
                near = ", ".join(difflib.get_close_matches(name, offered, n=5, cutoff=0))
                raise SetupError(
                    f"{source} names {name!r}, which is no feature. Choose from: {near}, "
                    "and the others that `check --list-features` shows"
                )


def failed_prerequisite(context: Context, area: Area) -> Case | None:
    """A fixed case of the prerequisite that the subject answers wrongly, if the bypass gets around that."""

    def find(first: Prerequisite) -> Case | None:
        subject, oracle = context.subject, context.oracle
        if not all(side.supports(op) for side in (subject, oracle) for op in (first.op, first.probe.op)):
            return None
        without = left_out(context, area).values()
        for case in cases.of_area(area.name):
            if case.request.op == first.op and not any(feature.uses(case.request) for feature in without):
                if (answer := subject.ask(case.request)).kind:
                    return None
                if not answer.agrees_with(oracle.ask(case.request)):
                    bypassed = first.bypass(first.probe, subject)
                    return case if bypassed.agrees_with(oracle.ask(first.probe)) else None
        return None

    if (first := area.prerequisite) is None or reference.is_own(context.subject):
        return None
    return context.once(f"prerequisite of {area.name} for {id(context.subject)}", lambda: find(first))


def _without(context: Context) -> list[str]:
    return sorted(getattr(context.subject, "without", ()))


@dataclass
class _Spared:
    subject: Subject
    without: Sequence[Feature]
    bypassed: Prerequisite | None

    @property
    def name(self) -> str:
        return self.subject.name

    def supports(self, op: str) -> bool:
        return self.subject.supports(op)

    def ask(self, request: Request) -> Answer:
        if any(feature.uses(request) for feature in self.without):
            return Answer(kind=LEFT_OUT)
        if self.bypassed:
            return self.bypassed.bypass(request, self.subject)
        return self.subject.ask(request)

    def close(self) -> None:
        pass
