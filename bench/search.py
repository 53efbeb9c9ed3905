"""The cost of `drift`, and the rate of `fuzz`."""

import contextlib
import itertools

from omp_conformance import area, cases, search
from omp_conformance.agents import Omp, Sandbox, in_turn
from omp_conformance.area import Property
from omp_conformance.comparison import Comparison
from omp_conformance.context import Context
from omp_conformance.hints import Hints
from omp_conformance.oracle import Oracle
from omp_conformance.protocol import Answer
from omp_conformance.settings import Settings

from ._timing import command, in_turns, report

_DRIFT = "drift", "--area", "memory", "--from", "18.2.9", "--to"


def main() -> bool:
    with contextlib.closing(Context(Settings())) as context:
        return all([_drift(context), _fuzz(context)])


def _drift(context: Context) -> bool:
    with Sandbox(context.scratch()) as box:
        omp = Omp(box, context.omp_command)
        bare, same, searched = in_turns(
            lambda: omp.ask("Carry on.", in_turn()),
            lambda: command(*_DRIFT, "18.2.9"),
            lambda: command(*_DRIFT, "18.3.4"),
            rounds=3,
        )
    return all(
        [
            report("drift of identical slices, in bare omp runs", same / bare, f"{same:.1f} s", at_most=2),
            report("drift with the default search, in bare omp runs", searched / bare, f"{searched:.1f} s", at_most=20),
        ]
    )


def _fuzz(context: Context) -> bool:
    """On one core. The state machine is left out: it cannot generate without answers."""
    memory = area.load("memory")
    properties = [one for one in memory.properties if isinstance(one, Property)]
    hints = Hints.of(context.oracle.build("memory"))
    comparison = Comparison.of_subject(memory, context.subject, context.oracle)
    requests = itertools.cycle(case.request for case in cases.of_area("memory"))
    inputs: dict[str, int] = {}

    def generate() -> None:
        for one in properties:
            search.generate(one, lambda _: Answer(), hints, seed="0 0", examples=one.examples)

    def fuzz() -> None:
        for one in properties:
            inputs[one.name] = search.search(comparison, one, hints, seed=0, examples=one.examples).inputs

    def ten_processes() -> None:
        for request in itertools.islice(requests, 10):
            with contextlib.closing(Oracle(context.upstream, builds={"memory": context.oracle.build("memory")})) as one:
                one.ask(request)

    alone, fuzzing, ten = in_turns(generate, fuzz, ten_processes, rounds=9)
    rate = sum(inputs.values()) / fuzzing
    return all(
        [
            report("fuzz against its generators alone", alone / fuzzing, f"{rate:.0f} inputs/s", at_least=0.7),
            report("fuzz against a Bun process per case", rate * ten / 10, f"{10 / ten:.1f} cases/s", at_least=100),
        ]
    )
