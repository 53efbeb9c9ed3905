"""The whole omp as a subject: many requests to a launch, against one launch for each."""

import contextlib
import functools
from collections.abc import Sequence

from omp_conformance import declarations
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import LEFT_OUT, Answer, Request
from omp_conformance.search import generation
from omp_conformance.subjects.whole.subject import WholeOmp
from omp_oracle.upstream import Upstream

from ._timing import report, seconds

SEARCHES = {
    "memory": {"redaction": 200, "writes": 150, "rendering": 100},
    "hashline": {"tags": 50, "plain/fresh": 150, "plain/stale": 150, "plain/sloppy": 50},
}
ALONE = 3


def _generated(area: str, examples: dict[str, int]) -> list[Request]:
    requests: list[Request] = []

    def keep(request: Request) -> Answer:
        requests.append(request)
        return Answer()

    for prop in declarations.load(area).properties:
        if prop.name in examples:
            generation.generate(prop, keep, hints=Hints(), seed="bench", examples=examples[prop.name])
    return requests


def _ask(requests: Sequence[Request], answered: list[Request]) -> None:
    """From the launch to its end."""
    with contextlib.closing(WholeOmp(Upstream.named())) as whole:
        for request, answer in zip(requests, whole.ask_all(requests), strict=True):
            if answer.is_fault:
                raise RuntimeError(answer.message)
            if answer.kind != LEFT_OUT:
                answered.append(request)


def main() -> bool:
    met = []
    for area, examples in SEARCHES.items():
        answered: list[Request] = []
        together = seconds(functools.partial(_ask, _generated(area, examples), answered)) / len(answered)
        some = answered[:: len(answered) // ALONE][:ALONE]
        alone = sum(seconds(functools.partial(_ask, [one], [])) for one in some) / ALONE
        detail = f"{together * 1000:.0f} ms for each of {len(answered)}, {alone:.1f} s alone"
        met.append(report(f"{area} requests to one whole omp", alone / together, detail, at_least=30))
    return all(met)
