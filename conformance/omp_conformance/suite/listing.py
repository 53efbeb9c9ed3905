"""Turning what a run found into known failures, each with the answers that it stands for."""

import dataclasses
import itertools
import json
import random
from collections.abc import Iterable, Iterator, Sequence

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.declarations import Area, Machine, Property
from omp_conformance.protocol.messages import BROKEN, Request
from omp_conformance.results import Finding, Result
from omp_conformance.search import allowances, naming
from omp_conformance.search.comparison import Comparison, Disagreement
from omp_conformance.search.requests import of_search
from omp_conformance.search.trimming import trim

from . import comparing, known, marks
from .known import Entries, Entry, Pinned

WRONG, RIGHT = 6, 15
"""So many answers of each sort are pinned from beside the smallest input, and as many from the generated ones."""
TRIED = 150
"""Generated inputs with the trait that are tried for that."""
LONG = 1000
"""Inputs of more bytes than this, and than twice the smallest, are not pinned."""


def after(context: Context, results: Sequence[Result], earlier: Entries) -> dict[str, Entry]:
    """Entries for all that fails. Reasons are kept, and so are the entries and pins of what was not judged."""
    judged = {result.id for result in results if result.status != "error" or result.findings}
    areas = {result.area for result in results if result.kind != "scenario" and result.id in judged}
    entries = {name: _without(entry, judged, areas) for name, entry in earlier.items()}
    witnesses = {name: [request] for name, entry in earlier.items() if (request := _witness(entry))}
    return _with(context, results, entries, {name: one for name, one in witnesses.items() if one[0].area in areas})


def widened(context: Context, results: Sequence[Result], entries: Entries) -> dict[str, Entry]:
    """With what searches found although they passed over these entries."""
    found = {finding.id for result in results for finding in _failing(result)} & entries.keys()
    wrong = {name: pinned.inputs for name in found if (pinned := entries[name].pinned)}
    witnesses = {name: [one for one, mark in inputs if mark != marks.RIGHT] for name, inputs in wrong.items()}
    return _with(context, results, dict(entries), witnesses)


def _with(
    context: Context, results: Sequence[Result], entries: dict[str, Entry], witnesses: dict[str, list[Request]]
) -> dict[str, Entry]:
    for result in results:
        wrong = _failing(result)
        for finding in wrong:
            name = naming.trait_id(result.area, finding.trait) if finding.trait and finding.request else result.id
            name = result.id if result.id in entries else name
            entry = entries.setdefault(name, Entry(name, f"{known.UNEXPLAINED}: {finding.behaviour}"))
            pinned = entry.pinned or Pinned()
            if result.kind != "search" and finding is wrong[0] and not (entry.trait and name == result.id):
                checks = {**pinned.checks, result.id: _steady(context, finding, marks.of_findings(wrong))}
                entries[name] = dataclasses.replace(entry, pinned=Pinned(checks, pinned.inputs))
            if entry.trait and finding.request:
                witnesses.setdefault(name, []).append(Request(**finding.request))
    for name, requests in witnesses.items():
        entry = entries[name]
        inputs = tuple(_around(context, entry, requests))
        pinned = Pinned(entry.pinned.checks if entry.pinned else {}, inputs)
        entries[name] = dataclasses.replace(entry, request=None, pinned=pinned)
    return {name: entry for name, entry in entries.items() if _stands(entry)}


def _stands(entry: Entry) -> bool:
    return entry.pinned is None or bool(entry.pinned.harms if entry.trait else entry.pinned.checks)


def _failing(result: Result) -> list[Finding]:
    return [finding for finding in result.findings if not finding.known]


def _witness(entry: Entry) -> Request | None:
    return entry.request or (entry.pinned.inputs[0][0] if entry.pinned and entry.pinned.inputs else None)


def _without(entry: Entry, judged: set[str], areas: set[str]) -> Entry:
    """Without the pins that this run makes anew."""
    if entry.check not in judged and not (entry.trait and entry.area in areas):
        return entry
    checks = entry.pinned.checks if entry.pinned else {}
    return dataclasses.replace(entry, pinned=Pinned({name: one for name, one in checks.items() if name not in judged}))


def _steady(context: Context, finding: Finding, mark: str) -> str:
    """The mark, if the subject gives that wrong answer a second time."""
    if finding.request is None or finding.harm == "no-answer":
        return mark
    request = Request(**(finding.original["request"] if finding.original else finding.request))
    again = allowances.comparison(context, declarations.load(request.area)).judge(request)[1]
    return mark if marks.of_disagreement(again) == mark else marks.varying(mark)


def _around(context: Context, entry: Entry, witnesses: list[Request]) -> Iterator[tuple[Request, str]]:
    """The smallest witness of each class, then right and wrong answers near it and among the generated inputs."""
    area = declarations.load(entry.area)
    comparison = allowances.comparison(context, area)
    smallest: dict[str, Disagreement] = {}
    for request in sorted(_distinct(witnesses), key=_size)[:TRIED]:
        if comparison.subject.supports(request.op) and (found := comparison.judge(request)[1]):
            smallest.setdefault(found.harm, found)
            if found.got.kind in BROKEN:
                break
    if not smallest:
        return
    first = next(iter(smallest.values()))
    trait = next(
        (one.holds for one in area.all_traits if one.name == entry.trait), lambda one: one.op == first.request.op
    )
    ops = {request.op for request in witnesses}
    pool = [one for prop in area.properties if prop.op in ops for one in _generated(context, area, prop)]
    random.Random(0).shuffle(pool)
    generated = (one for one in pool if _size(one) <= LONG + 2 * first.size and trait(one))
    with comparison.watched() as near:
        trim(comparison, first)
    chosen: dict[str, tuple[Request, Disagreement | None]] = {
        _key(one.request): (one.request, one) for one in smallest.values()
    }
    for tried in ([(request, found) for request, _, found in near], list(_tried(comparison, generated))):
        wrong = [pair for pair in tried if pair[1] and pair[1].harm in smallest and pair[1].got.kind not in BROKEN]
        right = [pair for pair in tried if not pair[1]]
        for pairs, count in ((wrong, WRONG), (right, RIGHT if first.size < LONG else WRONG)):
            for request, found in random.Random(0).sample(pairs, min(count, len(pairs))):
                chosen.setdefault(_key(request), (request, found))
    for request, found in chosen.values():
        mark = marks.of_disagreement(found)
        steady = not found or found.got.kind in BROKEN or marks.of_disagreement(comparison.judge(request)[1]) == mark
        yield request, mark if steady else marks.varying(mark)


def _generated(context: Context, area: Area, prop: Property | Machine) -> list[Request]:
    def generate() -> list[Request]:
        hints, oracle = comparing.hints(context, area), allowances.comparison(context, area).oracle
        made = of_search(area, prop, hints, oracle, seed="to pin", examples=1 + prop.examples // 3, neighbours=0)
        return [one.request for one in made]

    return context.once(f"inputs of {area.name} {prop.name}", generate)


def _tried(comparison: Comparison, requests: Iterable[Request]) -> Iterator[tuple[Request, Disagreement | None]]:
    broken = 0
    for request in itertools.islice(requests, TRIED):
        with comparison.watched() as weighed:
            comparison.judge(request)
        for _, _, found in weighed:
            yield request, found
            broken += bool(found and found.got.kind in BROKEN)
        if broken > WRONG:
            return


def _distinct(requests: Iterable[Request]) -> Iterable[Request]:
    return {_key(request): request for request in requests}.values()


def _key(request: Request) -> str:
    return json.dumps(request.to_json())


def _size(request: Request) -> int:
    return len(json.dumps(request.args))
