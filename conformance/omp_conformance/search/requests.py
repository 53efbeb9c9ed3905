"""The requests of a search. They depend on the seed and on the oracle's answers, and never on the subject."""

import functools
import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from omp_conformance.checks.settings import Settings
from omp_conformance.declarations import Area, Machine, Property
from omp_conformance.inputs.derived import Deriver
from omp_conformance.inputs.growth import Growth
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol import cases, operations
from omp_conformance.protocol.messages import Answer, Request, Subject
from omp_conformance.subjects.oracle import Oracle

from . import generation

NEIGHBOURS, MANY_NEIGHBOURS = 2, 40
"""Inputs that are derived from each generated one by a small edit: in `check`, and in a long search."""
REAL_SHARE = 0.5
"""With a corpus, inputs from it for each generated one."""
CHANGED_MATCHES = 12
MOST_NEWS = 40

Shrink = Callable[[Callable[[Request], bool]], None]
"""Offers ever simpler forms of a request to a function that says whether each still fails."""


@dataclass(frozen=True)
class Made:
    request: Request
    shrink: Shrink = lambda fails: None
    """Only what Hypothesis made can be shrunk so. Any request can be trimmed."""


def of_search(
    area: Area,
    prop: Property | Machine,
    hints: Hints,
    oracle: Subject,
    *,
    seed: int | str,
    examples: int,
    neighbours: int = NEIGHBOURS,
) -> Iterator[Made]:
    """The small come first, so that a fault is met in the simplest input that shows it."""
    run = functools.partial(generation.generate, prop, hints=hints, seed=f"{seed} 0", examples=examples)
    ask = oracle.ask if isinstance(prop, Machine) else lambda _: Answer()
    generated: list[Request] = []

    def keep(request: Request) -> Answer:
        generated.append(request)
        return ask(request)

    run(keep)
    for number, request in enumerate(generated):
        yield Made(request, functools.partial(generation.shrink, run, ask, number))

    operation, growth = operations.find(prop.op), area.growth.get(prop.op, Growth())
    assert operation
    effort = prop.effort if isinstance(prop, Property) else 1
    chance, share = random.Random(f"{prop.name} {seed}"), effort * examples / prop.examples
    deriver = Deriver(operation, growth, [one.args for one in generated], hints, oracle.ask, chance)
    for derived in (
        deriver.real(hints.corpus, math.ceil(examples * REAL_SHARE)) if hints.corpus else (),
        deriver.neighbours(round(len(generated) * neighbours * min(1, effort * growth.effort))),
        deriver.trapped(share, _news(hints, chance)),
        deriver.grown(share),
    ):
        yield from (Made(Request(prop.op, args)) for args in derived)


def of_check(area: Area, oracle: Oracle, seed: int = Settings.seed) -> Iterator[tuple[str, Request]]:
    """What `check` puts to a subject that agrees, in the cases and searches of one of omp's areas, by check id."""
    for case in cases.of_area(area.name):
        yield f"{area.name}/case/{case.name}", case.request
    hints = Hints.of(oracle.build(area.name))
    for prop in area.properties:
        for made in of_search(area, prop, hints, oracle, seed=seed, examples=prop.examples):
            yield f"{area.name}/search/{prop.name}", made.request


def _news(hints: Hints, chance: random.Random) -> list[str]:
    """Texts that only one of two releases treats specially."""
    matches = generation.samples(hints.changed_matches(), CHANGED_MATCHES) if hints.changed.patterns else []
    texts = [*hints.changed.strings, *matches]
    return chance.sample(texts, min(len(texts), MOST_NEWS))
