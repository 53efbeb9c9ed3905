"""Which requests are put to two whole omps. Some take a launch each, so not all that the slices get can be."""

import contextlib
import dataclasses
import json
import re
from collections.abc import Collection, Iterator, Sequence

from omp_conformance import declarations
from omp_conformance.inputs.hints import MAX_NUMBER, Constants, Hints
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Request
from omp_conformance.search import requests
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.subjects.whole.door import door_of
from omp_oracle.upstream import Upstream
from omp_oracle.watch import Change

from .options import Options

QUICK_FROM = 8
"""`check` asks the whole omp so many requests of an operation only if they share a launch."""
SLOW_SAMPLE = 3
"""Of any other, so many times as many fixed cases are put as `check` puts."""
UNSLICED_SAMPLE = 60
"""Or so many, if the slices could not judge the operation."""
EXAMPLES, MOST_GENERATED, LARGEST = 12, 30, 100_000
"""For each search: inputs to generate, the most to put with those derived from them, and the size of one."""
MOST_SUSPECTS = 10
"""Requests of one operation that have differed somewhere, and are put before the others."""
FEW_CHANGES = 10
"""Of more changed statements than this, the new constants would only dilute one another."""


def of_area(
    area: str, changes: Sequence[Change], unsliced: Collection[str], options: Options
) -> Iterator[tuple[str, list[Request]]]:
    """By operation."""
    door = door_of(area)
    fixed = [case.request for case in cases.of_area(area)]
    for op in door.plays:
        own, sample = [request for request in fixed if request.op == op], door.sample.get(op, 1)
        usual = len(own) if sample >= QUICK_FROM else UNSLICED_SAMPLE if op in unsliced else SLOW_SAMPLE * sample
        chosen = _spread(own, usual if options.whole_cases is None else options.whole_cases)
        if sample >= QUICK_FROM and (options.whole_cases is None or options.whole_cases > len(own)):
            chosen += _generated(area, op, changes, options.seed)
        yield op, chosen[: options.whole_cases]


def _generated(name: str, op: str, changes: Sequence[Change], seed: int) -> Iterator[Request]:
    """The pin guides them, whichever omps are compared, so that their answers are mostly in the cache."""
    area = declarations.load(name)
    with contextlib.closing(Oracle(Upstream.named())) as pin:
        hints = dataclasses.replace(Hints.of(pin.build(name)), changed=_new_constants(changes))
        for prop in (prop for prop in area.properties if prop.op == op and isinstance(prop, declarations.Property)):
            made = requests.of_search(area, prop, hints, pin, seed=seed, examples=EXAMPLES, neighbours=0)
            small = [one.request for one in made if len(json.dumps(one.request.args)) <= LARGEST]
            yield from _spread(small, MOST_GENERATED)


def _new_constants(changes: Sequence[Change]) -> Constants:
    """The numbers and short strings that only the removed or only the added lines have."""
    lines = [line for change in changes for line in change.diff.split("\n")[2:]] if len(changes) <= FEW_CHANGES else []
    old, new = (
        {found[0] for line in lines if line[:1] == sign for found in re.finditer(r'\b\d[\d_]*\b|"[^"\\]{1,40}"', line)}
        for sign in "-+"
    )
    numbers = {int(one.replace("_", "")) for one in old ^ new if one[0] != '"'}
    strings = sorted(one[1:-1] for one in old ^ new if one[0] == '"')
    return Constants(tuple(strings), (), tuple(sorted(number for number in numbers if 1 < number <= MAX_NUMBER)))


def _spread(every: list[Request], most: int) -> list[Request]:
    return every if len(every) <= most else [every[index * len(every) // most] for index in range(most)]
