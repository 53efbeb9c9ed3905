"""The cost of `drift`, and the rate of `fuzz`."""

import contextlib
import itertools

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.declarations import Property
from omp_conformance.harness import Omp, Sandbox, in_turn
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Answer
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.properties import generate, search
from omp_conformance.subjects.oracle import Oracle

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
    memory = declarations.load("memory")
    properties = [one for one in memory.properties if isinstance(one, Property)]
    hints = Hints.of(context.oracle.build("memory"))
    comparison = Comparison.of_subject(memory, context.subject, context.oracle)
    requests = itertools.cycle(case.request for case in cases.of_area("memory"))
    inputs: dict[str, int] = {}

    def generate_only() -> None:
        for one in properties:
            generate(one, lambda _: Answer(), hints, seed="0 0", examples=one.examples)

    def fuzz() -> None:
        for one in properties:
            inputs[one.name] = search(comparison, one, hints, seed=0, examples=one.examples).inputs

    def ten_processes() -> None:
        for request in itertools.islice(requests, 10):
            with contextlib.closing(Oracle(context.upstream, builds={"memory": context.oracle.build("memory")})) as one:
                one.ask(request)

    alone, fuzzing, ten = in_turns(generate_only, fuzz, ten_processes, rounds=9)
    rate = sum(inputs.values()) / fuzzing
    return all(
        [
            report("fuzz against its generators alone", alone / fuzzing, f"{rate:.0f} inputs/s", at_least=0.7),
            report("fuzz against a Bun process per case", rate * ten / 10, f"{10 / ten:.1f} cases/s", at_least=100),
        ]
    )
