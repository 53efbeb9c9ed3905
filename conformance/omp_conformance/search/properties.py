"""Searching one property: its requests are put to both sides in batches, and `Triage` is handed each disagreement."""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from omp_conformance.declarations import Machine, Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.subjects import pipeline
from omp_conformance.subjects.pipeline import OneAtATime, Pipelined

from . import requests
from .clock import Clock
from .comparison import Comparison, Disagreement
from .requests import Made
from .triage import Triage

BATCH, BATCH_CHARACTERS = 256, 1_000_000


@dataclass
class Searched:
    found: list[Disagreement]
    inputs: int
    cut_short: Disagreement | None
    """The crash or hang after which the search was given up."""


def search(
    comparison: Comparison,
    prop: Property | Machine,
    hints: Hints,
    *,
    seed: int | str,
    examples: int,
    neighbours: int = requests.NEIGHBOURS,
    settled: Iterable[str] = (),
    clock: Clock | None = None,
) -> Searched:
    clock = clock or Clock()
    triage, inputs = Triage(comparison, settled, clock), 0
    made = requests.of_search(
        comparison.area, prop, hints, comparison.oracle, seed=seed, examples=examples, neighbours=neighbours
    )

    def over() -> bool:
        return triage.done or clock.is_overdue() or clock.has_had_its_share()

    for one, found in judged(comparison, made, over):
        inputs += 1
        if found:
            triage.take(found, one.shrink)
        if triage.done:
            break
    return Searched(triage.findings(), inputs, triage.cut_short)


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
                got, expected = pairs[at]
                if not (got.is_fault or expected.is_fault):
                    found = comparison.weigh(one.request, got, expected)
                    if not found or _stands(comparison, found):
                        yield one, found
                        continue
                    pipelining = False
            if over():
                return
            yield one, comparison.judge(one.request)[1]
        if over():
            return


def _stands(comparison: Comparison, found: Disagreement) -> bool:
    """A subject that works on several requests at once may mix them up, and is then asked one at a time."""
    if not isinstance(comparison.subject, Pipelined):
        return True
    alone = comparison.subject.ask(found.request)
    return (alone.ok, alone.kind) == (found.got.ok, found.got.kind)


def _both(comparison: Comparison, batch: Sequence[Request], over: Callable[[], bool]) -> list[tuple[Answer, Answer]]:
    """The subject's and the oracle's answers, as far as there was time for them; none if either side broke."""
    pairs = []
    with (
        contextlib.closing(pipeline.answers(comparison.subject, batch)) as got,
        contextlib.closing(pipeline.answers(comparison.oracle, batch)) as expected,
    ):
        try:
            for pair in zip(got, expected, strict=True):
                pairs.append(pair)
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
