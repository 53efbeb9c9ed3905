"""The cost of `drift`, and the rate of `fuzz`."""

import contextlib
from typing import Any

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.harness import Omp, Sandbox, in_turn
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import Answer
from omp_conformance.search import requests
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.generation import generate
from omp_conformance.search.properties import BATCH, search

from ._timing import command, in_turns, report


def main() -> bool:
    with contextlib.closing(Context(Settings())) as context:
        return all([_drift(context), _fuzz(context, "redaction", "redaction"), _fuzz(context, "writes", "eviction")])


def _drift(context: Context) -> bool:
    with Sandbox(context.scratch()) as box:
        omp = Omp(box, context.omp_command)
        bare, same, searched = in_turns(
            lambda: omp.ask("Carry on.", in_turn()),
            lambda: command("drift", "--to", context.upstream.version),
            lambda: command("drift", "--area", "memory", "--from", "18.2.9", "--to", "18.3.4", "--depth", "slices"),
            rounds=3,
        )
    return all(
        [
            report("drift of identical packages, in bare omp runs", same / bare, f"{same:.1f} s", at_most=2),
            report("drift with the default search, in bare omp runs", searched / bare, f"{searched:.1f} s", at_most=20),
        ]
    )


def _fuzz(context: Context, name: str, what: str) -> bool:
    """One round of a long search, against its generator alone and against the oracle alone on the same requests."""
    memory = declarations.load("memory")
    prop = next(one for one in memory.properties if one.name == name)
    hints = Hints.of(context.oracle.build("memory"))
    comparison = Comparison.of_subject(memory, context.subject, context.oracle)
    size: dict[str, Any] = {"seed": 0, "examples": prop.examples, "neighbours": requests.MANY_NEIGHBOURS}
    asked = [made.request for made in requests.of_search(memory, prop, hints, context.oracle, **size)]

    def generate_only() -> None:
        generate(prop, lambda _: Answer(), hints, seed="0 0", examples=prop.examples)

    def ask_only() -> None:
        for at in range(0, len(asked), BATCH):
            list(context.oracle.pipeline(asked[at : at + BATCH]))

    alone, answering, fuzzing = in_turns(
        generate_only, ask_only, lambda: search(comparison, prop, hints, **size), rounds=2
    )
    rate, own = len(asked) / fuzzing, len(asked) / answering
    detail = f"{rate:.0f} inputs/s, {rate / own:.0%} of the oracle's own {own:.0f}/s"
    return report(f"fuzz of {what} against Hypothesis alone", rate * alone / prop.examples, detail, at_least=5)
