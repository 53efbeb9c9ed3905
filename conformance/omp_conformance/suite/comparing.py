"""The checks that put requests to a subject and to omp: a fixed case, a search, and a known failure's pins."""

import dataclasses
import functools
from collections import Counter

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, Unsupported, require_operation
from omp_conformance.declarations import Area, Machine, Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.cases import Case
from omp_conformance.protocol.messages import LEFT_OUT
from omp_conformance.search import allowances
from omp_conformance.search.comparison import Comparison, declared_reason
from omp_conformance.search.properties import Searched, search
from omp_conformance.search.triage import Settled, Triage, explained
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins

from . import marks
from .excusing import AGAIN
from .known import Entry


def case_check(name: str, case: Case, twin: Case | None = None, settled: Settled | None = None) -> Check:
    run = functools.partial(_case, name, case, twin, settled or {})
    return Check(name, case.behaviour, run, "subject", op=case.request.op, kind="case", request=case.request)


def search_check(area: Area, prop: Property | Machine, settled: Settled) -> Check:
    run = functools.partial(_search, area, prop, settled)
    return Check(f"{area.name}/search/{prop.name}", prop.behaviour, run, "subject", op=prop.op, kind="search")


def pins_check(entry: Entry) -> Check:
    witness = entry.pinned.inputs[0][0] if entry.pinned and entry.pinned.inputs else entry.request
    behaviour, run = "A known failure is still the fault that was listed", functools.partial(_pins, entry)
    return Check(
        entry.check, behaviour, run, "subject", op=witness.op if witness else None, kind="case", request=witness
    )


def hints(context: Context, area: Area) -> Hints:
    return Hints() if area.oracle else Hints.of(context.oracle.in_use(area.name))


def _comparison(context: Context, area: Area, op: str) -> Comparison:
    require_operation(context, op)
    comparison = allowances.comparison(context, area)
    if not comparison.oracle.supports(op):
        raise Unsupported(f"{comparison.oracle.name} has nothing that answers {op}")
    return comparison


def _case(name: str, case: Case, twin: Case | None, settled: Settled, context: Context) -> Outcome:
    """An area's cases share one triage, so that a fault is shrunk once and not for each case that shows it."""
    area = declarations.load(case.request.area)
    fresh = Triage(_comparison(context, area, case.request.op), settled, not context.settings.no_shrink)
    triage = context.once(f"triage of {area.name} for {id(context.subject)} with {settled}", lambda: fresh)
    comparison = triage.comparison
    comparison.excused.clear()
    weighed = comparison.weighed
    expected, found = comparison.judge(case.request)
    if case.answer and context.upstream.label == pins().omp and not expected.agrees_with(case.answer):
        raise SetupError(f"the oracle no longer gives the recorded answer to {name}, but {expected.to_json()}")
    if expected.kind == LEFT_OUT:
        raise SetupError(f"not judged, since it cannot be put to the whole omp: {expected.message}")
    if comparison.weighed == weighed:
        raise Unsupported("it cannot be put to this subject, or a plugin's guard refused it")
    if found:
        return Outcome([triage.finding(triage.take(found), check=name)], inputs=1)
    if comparison.excused:
        reason = declared_reason(area.name, next(iter(comparison.excused)))
        declared = comparison.disagreement(case.request, comparison.subject.ask(case.request), expected)
        finding = explained(comparison, declared, check=name, shrink=False)
        finding.excuse("declared", reason)
        return Outcome([finding], inputs=1)
    if twin and (found := comparison.judge(twin.request)[1]) and found.got.kind and found.harm != "safer":
        why = "a refusal counts only if its near twin is accepted, and the twin is refused too"
        return Outcome([triage.finding(triage.take(found), check=name)], 2, why)
    return Outcome(inputs=1)


def _search(area: Area, prop: Property | Machine, settled: Settled, context: Context) -> Outcome:
    comparison, settings = _comparison(context, area, prop.op), context.settings
    searched = search(
        comparison,
        prop,
        hints(context, area),
        seed=settings.seed,
        examples=prop.examples,
        settled=settled,
        shrink=not settings.no_shrink,
    )
    if not searched.inputs and context.oracle.account():
        raise SetupError(f"not judged, since none of its {searched.left_out:,} inputs can be put to the whole omp")
    return outcome(searched)


def outcome(searched: Searched) -> Outcome:
    """Of a search, or of the rounds of a long one."""
    if searched.given_up and not searched.findings:
        raise SetupError(f"given up after {searched.inputs:,} inputs: the known crashes or hangs are too many")
    told = [
        *_counted("passed over as known", searched.passed_over),
        *_counted("declared divergences met", searched.declared),
    ]
    told += [f"{searched.inputs:,} inputs judged, {searched.left_out:,} left out"] * bool(searched.left_out)
    told += ["it has judged little"] * (searched.left_out > searched.inputs)
    told += ["given up: it fails too often to show more"] * searched.given_up
    passed_over = searched.passed_over.total()
    return Outcome(searched.findings, searched.inputs, "; ".join(told), passed_over, searched.left_out)


def _counted(what: str, counts: Counter[str]) -> list[str]:
    return [f"{what}: " + ", ".join(f"{name} ({count:,})" for name, count in counts.items())] if counts else []


def _pins(entry: Entry, context: Context) -> Outcome:
    if not entry.pinned:
        raise SetupError(f"{entry.check} pins no answer")
    area, inputs = declarations.load(entry.area), entry.pinned.inputs
    comparison = _comparison(context, area, inputs[0][0].op)
    judged = [(*comparison.judge(one), pinned) for one, pinned in inputs if comparison.subject.supports(one.op)]
    answers = [(found, pinned) for expected, found, pinned in judged if expected.kind != LEFT_OUT]
    if judged and not answers:
        raise SetupError("not judged, since its pinned inputs cannot be put to the whole omp")
    changed = [(found, pinned) for found, pinned in answers if not marks.fits(marks.of_disagreement(found), pinned)]
    wrong = [found for found, _ in answers if found]
    if not wrong:
        return Outcome(inputs=len(answers))
    how = f"The fault has changed on {len(changed)} of its {len(answers)} pinned inputs"
    if worse := [(found, pinned) for found, pinned in changed if found]:
        found, pinned = min(worse, key=lambda pair: pair[0].size)
        then = "this one was answered right" if pinned == marks.RIGHT else "this one got another wrong answer"
        finding = explained(comparison, found, check=entry.check, shrink=False)
        return Outcome([dataclasses.replace(finding, behaviour=f"{how}: {then}", trait=entry.trait)], len(answers))
    if changed:
        raise Failure(f"{how}, which are now answered right. {AGAIN}")
    finding = explained(comparison, wrong[0], check=entry.check, shrink=False)
    behaviour = next((one.behaviour for one in area.all_traits if one.name == entry.trait), finding.behaviour)
    finding.excuse("listed", entry.reason)
    return Outcome([dataclasses.replace(finding, behaviour=behaviour, trait=entry.trait)], len(answers))
