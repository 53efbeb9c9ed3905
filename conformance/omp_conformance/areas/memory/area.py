"""The memory area."""

from omp_conformance.declarations import Area, Machine, Property
from omp_conformance.inputs.memory import generators

from . import history
from .features import FEATURES
from .growth import GROWTH
from .hazards import HAZARDS, declines
from .invariants import INVARIANTS
from .traits import TRAITS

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
    features=FEATURES,
    hazards=HAZARDS,
    declines=declines,
    growth=GROWTH,
    invariants=INVARIANTS,
    # Not the template engine and its formatter, most of which serves omp's other prompts.
    mutated=["pi-coding-agent/*", "pi-utils/src/dirs.ts:*", "pi-utils/src/prompt.ts:compactTable*"],
)
