"""The memory area."""

import contextlib
from collections.abc import Iterator

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, Unsupported
from omp_conformance.declarations import Area, Machine, Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.inputs.memory import generators
from omp_conformance.protocol import cases
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.properties import search
from omp_conformance.search.triage import explained
from omp_conformance.subjects.oracle import Oracle
from omp_oracle import toolchain

from . import history
from .growth import GROWTH
from .invariants import INVARIANTS
from .traits import TRAITS

_WHOLE_EXAMPLES = 40


def _slice_equals_whole(context: Context) -> Outcome:
    """The root's slice is left out: a whole omp reads the real machine when it is imported."""
    if not context.upstream.published or context.settings.omp_command:
        raise Unsupported("only a release that is installed into the cache can be imported whole")
    modules = toolchain.omp_install(context.upstream.version)
    with contextlib.closing(Oracle(context.upstream, whole={"memory": modules})) as whole:
        comparison = Comparison(AREA, context.oracle, whole, subject_is_upstream=True)
        requests = [case.request for case in cases.of_area("memory") if case.request.op != "memory.root"]
        found = [explained(comparison, one) for request in requests if (one := comparison.judge(request)[1])]
        inputs = len(requests)
        for prop in AREA.properties:
            if isinstance(prop, Property) and prop.op != "memory.root":
                searched = search(comparison, prop, Hints(), seed=context.settings.seed, examples=_WHOLE_EXAMPLES)
                found, inputs = found + searched.findings, inputs + searched.inputs
    if found:
        raise Failure(f"they differ on {found[0].request}", expected=found[0].expected, got=found[0].got)
    return Outcome(inputs=inputs)


def _checks() -> Iterator[Check]:
    behaviour = "The slice answers as the installed omp does when it is imported whole"
    yield Check("memory/oracle/whole", behaviour, _slice_equals_whole, needs=("omp",))


AREA = Area(
    "memory",
    "Project memory: redaction, writes, the injected text, the project key and the root",
    properties=[
        Property(
            "redaction",
            "Near secrets are redacted as omp redacts them",
            "memory.redact",
            generators.redactions,
            600,
        ),
        Property(
            "writes",
            "One write gives omp's bytes, whatever the file held",
            "memory.learn",
            generators.writes,
            400,
        ),
        Property(
            "length-caps",
            "Long lessons are cut where omp cuts them",
            "memory.learn",
            generators.long_writes,
            150,
        ),
        Machine(
            "history",
            "Writes and hand edits across the cap of 100 lessons",
            "memory.learn",
            history.machine,
            12,
        ),
        Property(
            "rendering",
            "The model gets the files reformatted as omp reformats them",
            "memory.inject",
            generators.pages,
            300,
        ),
        Property(
            "budget",
            "Memory around the budget is cut where omp cuts it",
            "memory.inject",
            generators.budgets,
            120,
        ),
        Property(
            "chosen-budget",
            "With a budget of the user's, memory is cut where omp cuts it",
            "memory.inject_within",
            generators.chosen_budgets,
            60,
        ),
        Property(
            "keys",
            "Project keys are omp's on all three platforms",
            "memory.project_key",
            generators.keys,
            200,
        ),
        Property("roots", "The memory root is found as omp finds it", "memory.root", generators.roots, 150),
    ],
    traits=TRAITS,
    growth=GROWTH,
    invariants=INVARIANTS,
    checks=_checks,
    # Not the template engine and its formatter, most of which serves omp's other prompts.
    mutated=["pi-coding-agent/*", "pi-utils/src/dirs.ts:*", "pi-utils/src/prompt.ts:compactTable*"],
)
