"""Searching one property: its requests are put to both sides in batches, and `Triage` is handed each disagreement."""

import contextlib
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from omp_conformance.declarations import Machine, Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import BROKEN, Answer, Request, Subject
from omp_conformance.results import Finding
from omp_conformance.subjects import pipeline
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.subjects.pipeline import OneAtATime, Pipelined

from . import requests
from .clock import Clock
from .comparison import Comparison, Disagreement
from .requests import Made
from .triage import Settled, Triage

BATCH, BATCH_CHARACTERS = 256, 1_000_000


@dataclass
class Searched:
    findings: list[Finding] = field(default_factory=list)
    inputs: int = 0
    passed_over: Counter[str] = field(default_factory=Counter)
    """Failures that were put down to a settled fault, by its trait."""
    declared: Counter[str] = field(default_factory=Counter)
    left_out: int = 0
    given_up: bool = False


def search(
    comparison: Comparison,
    prop: Property | Machine,
    hints: Hints,
    *,
    seed: int | str,
    examples: int,
    neighbours: int = requests.NEIGHBOURS,
    settled: Settled | None = None,
    shrink: bool = True,
    clock: Clock | None = None,
) -> Searched:
    clock = clock or Clock()
    triage, searched = Triage(comparison, settled or {}, shrink, clock.is_overdue), Searched()
    examples = math.ceil(examples * getattr(comparison.subject, "shares", {}).get(prop.op, 1))  # For a slow subject.
    made = requests.of_search(
        comparison.area, prop, hints, comparison.oracle, seed=seed, examples=examples, neighbours=neighbours
    )

    def over() -> bool:
        return triage.given_up or clock.is_overdue() or clock.has_had_its_share()

    weighed, declared = comparison.weighed, comparison.excused.copy()
    with _rationed(comparison.subject), _rationed(comparison.oracle):
        for one, found in judged(comparison, made, over):
            searched.inputs += comparison.weighed > weighed
            searched.left_out += comparison.weighed == weighed
            if found:
                triage.take(found, one.shrink)
            if triage.given_up or (found and found.got.kind in BROKEN and clock.is_past_limit()):
                break
            weighed = comparison.weighed
    searched.findings = [triage.finding(cause) for cause in triage.causes.values()]
    searched.passed_over, searched.given_up = triage.passed_over, triage.given_up
    searched.declared = comparison.excused - declared
    return searched


def judged(
    comparison: Comparison, made: Iterable[Made], over: Callable[[], bool] = bool
) -> Iterator[tuple[Made, Disagreement | None]]:
    """Each request with what `Comparison.judge` says of it. Between two of them, both sides are free to be asked."""
    # An oracle that is made of other requests could ask them in the middle of the subject's pipeline.
    pipelining = isinstance(comparison.oracle, Pipelined)
    for batch in _batches(made):
        pairs = _both(comparison, [one.request for one in batch], over) if pipelining else []
        for at, one in enumerate(batch):
            if pipelining and at < len(pairs):
                got, expected, right = pairs[at]
                if not (got.is_fault or expected.is_fault):
                    found = comparison.weigh(one.request, got, expected, right=right)
                    if not found or _stands(comparison, found):
                        yield one, found
                        continue
                pipelining = False
                # The fault may lie in what earlier requests have left behind, and shows only after them.
                for earlier in batch[:at]:
                    comparison.subject.ask(earlier.request)
            if over():
                return
            yield one, comparison.judge(one.request)[1]
        if over():
            return


def _rationed(side: Subject) -> contextlib.AbstractContextManager[None]:
    return side.rationed() if isinstance(side, Oracle) else contextlib.nullcontext()


def _stands(comparison: Comparison, found: Disagreement) -> bool:
    """A subject that works on several requests at once may mix them up, and is then asked one at a time."""
    if not isinstance(comparison.subject, Pipelined):
        return True
    alone = comparison.subject.ask(found.request)
    return (alone.ok, alone.kind) == (found.got.ok, found.got.kind)


def _both(
    comparison: Comparison, batch: Sequence[Request], over: Callable[[], bool]
) -> list[tuple[Answer, Answer, bool]]:
    """The subject's and the oracle's answers, as far as there was time for them; none if either side broke.

    With each pair comes whether it is right, which is worked out while both sides are busy with the next.
    """
    pairs = []
    with (
        contextlib.closing(pipeline.answers(comparison.subject, batch)) as got,
        contextlib.closing(pipeline.answers(comparison.oracle, batch)) as expected,
    ):
        try:
            for request, its, omps in zip(batch, got, expected, strict=True):
                pairs.append((its, omps, comparison.is_right(request, its, omps)))
                if over():
                    break
        except OneAtATime:
            return []
    return pairs


def _batches(made: Iterable[Made]) -> Iterator[list[Made]]:
    batch, size = [], 0
    for one in made:
        batch.append(one)
        size += len(repr(one.request.args))
        if len(batch) == BATCH or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
