"""Every check there is, and choosing among them."""

import dataclasses
import fnmatch
import functools
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, Unsupported, require_operation
from omp_conformance.checks.settings import Settings
from omp_conformance.declarations import Area, Machine, Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol import cases, operations
from omp_conformance.protocol.cases import Case
from omp_conformance.protocol.messages import Request
from omp_conformance.search.comparison import NO_ANSWER, Comparison, declared_reason
from omp_conformance.search.properties import search
from omp_conformance.search.triage import MAX_BROKEN
from omp_conformance.search.trimming import trim
from omp_oracle import areas as oracle_areas
from omp_oracle import manifest
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins


@dataclass(frozen=True)
class Selection:
    areas: Sequence[str] = ()
    only: Sequence[str] = ()
    """Shell patterns over ids. A pattern also selects everything below it."""
    shard: tuple[int, int] = (1, 1)
    witnesses: Mapping[str, Request] = field(default_factory=dict)
    """Known generated failures by id. Each becomes a check, and the search passes over its kind."""

    def wants(self, check: str, group: str | None = None) -> bool:
        index, count = self.shard
        return (
            (not self.areas or check.partition("/")[0] in self.areas)
            and (not self.only or any(matches(check, pattern) for pattern in self.only))
            and zlib.crc32((group or check).encode()) % count == index - 1
        )

    def may_want(self, area_name: str) -> bool:
        """Judged by how the patterns begin, which spares loading the other areas."""
        starts = [re.split(r"[*?[]", pattern)[0] for pattern in self.only]
        return not starts or any(area_name.startswith(start) or start.startswith(f"{area_name}/") for start in starts)

    def settled(self, area_name: str) -> list[str]:
        return [name.rpartition("/")[2] for name in self.witnesses if name.startswith(f"{area_name}/")]


def matches(check: str, pattern: str) -> bool:
    return check == pattern or any(fnmatch.fnmatchcase(check, pattern.rstrip("/") + end) for end in ("", "/*"))


def require_areas(names: Sequence[str], offered: Sequence[str]) -> None:
    for name in names:
        if name not in offered:
            raise SetupError(f"{name!r} is not an area here. Choose from: {', '.join(offered)}")


def select(settings: Settings, selection: Selection) -> list[Check]:
    require_areas(selection.areas, operations.area_names())
    judged = {kind for kind, given in (("subject", settings.subject), ("plugin", settings.dsh_plugin)) if given}
    return [
        check
        for name in selection.areas or operations.area_names()
        if selection.may_want(name)
        for check in checks_of(declarations.load(name), selection)
        if (not judged or check.judges in judged) and selection.wants(check.id, check.group)
    ]


def checks_of(where: Area, selection: Selection) -> Iterator[Check]:
    if where.name in oracle_areas.names():
        behaviour = "The pinned files and slices have the committed hashes"
        yield Check(f"{where.name}/oracle/manifest", behaviour, functools.partial(require_manifest, where.name))
        named = {case.name: case for case in cases.of_area(where.name)}
        for case in named.values():
            yield case_check(f"{where.name}/case/{case.name}", case, named[case.twin] if case.twin else None)
    for name, request in selection.witnesses.items():
        if request.area == where.name:
            yield case_check(name, Case(name, request, about="The input of a known failure"))
    for prop in where.properties:
        run = functools.partial(_search, where, prop, selection.settled(where.name))
        yield Check(f"{where.name}/search/{prop.name}", prop.behaviour, run, "subject", op=prop.op, kind="search")
    yield from where.checks()
    if where.playbook:
        from omp_conformance.blackbox.verdicts import scenario_checks

        yield from scenario_checks(where.playbook)


def case_check(name: str, case: Case, twin: Case | None = None) -> Check:
    return Check(
        name, case.behaviour, functools.partial(_case, name, case, twin), "subject", op=case.request.op, kind="case"
    )


def _comparison(context: Context, where: Area, op: str) -> Comparison:
    require_operation(context, op)
    oracle = where.oracle(context) if where.oracle else context.oracle
    if not oracle.supports(op):
        raise Unsupported(f"{oracle.name} has nothing that answers {op}")
    return Comparison.of_subject(where, context.subject, oracle)


def _case(name: str, case: Case, twin: Case | None, context: Context) -> Outcome:
    comparison = _comparison(context, declarations.load(case.request.area), case.request.op)
    expected, found = comparison.judge(case.request)
    if case.answer and context.upstream.label == pins().omp and not expected.agrees_with(case.answer):
        raise SetupError(f"the oracle no longer gives the recorded answer to {name}, but {expected.to_json()}")
    if found:
        return Outcome([comparison.finding(trim(comparison, found), check=name)], inputs=1)
    if comparison.excused:
        declared = comparison.disagreement(case.request, context.subject.ask(case.request), expected)
        reason = declared_reason(case.request.area, next(iter(comparison.excused)))
        return Outcome([dataclasses.replace(comparison.finding(declared, check=name), known=reason)], inputs=1)
    if twin and (found := comparison.judge(twin.request)[1]) and found.got.kind:
        why = "A refusal counts only if its near twin, shown here, is accepted"
        return Outcome([dataclasses.replace(comparison.finding(found, check=name), behaviour=why, trait=None)], 2)
    return Outcome(inputs=1)


def _search(where: Area, prop: Property | Machine, settled: list[str], context: Context) -> Outcome:
    comparison = _comparison(context, where, prop.op)
    hints = Hints() if where.oracle else Hints.of(context.oracle.build(where.name))
    seed = context.settings.seed
    searched = search(comparison, prop, hints, seed=seed, examples=prop.examples, settled=settled)
    declared = ", ".join(f"{name} ({count})" for name, count in comparison.excused.items())
    findings = [comparison.finding(found) for found in searched.found]
    if searched.cut_short:  # No pass, even if the crash is a known one.
        if not any(one.trait == NO_ANSWER for one in findings):
            findings.append(comparison.finding(searched.cut_short))
        return Outcome(findings, searched.inputs, f"given up after {MAX_BROKEN} crashes or hangs")
    return Outcome(findings, searched.inputs, declared and f"declared divergences met: {declared}")


def require_manifest(name: str, context: Context) -> None:
    if context.upstream.label != pins().omp:
        raise Unsupported(f"only the pin, {pins().omp}, has a manifest")
    if changed := manifest.differences(context.oracle.build(name)):
        raise Failure(f"not as in the committed manifest: {', '.join(changed)}")
