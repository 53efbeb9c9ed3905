"""The isolation area."""

from omp_conformance.declarations import Area, Property

from . import live, markers, processes, repositories, results
from .divergences import DIVERGENCES
from .features import FEATURES
from .growth import GROWTH
from .hazards import HAZARDS, declines
from .traits import TRAITS

AREA = Area(
    "isolation",
    "Isolated sub-agents: the owner marker, `worktree clear`, the copy and its merge, typed yields",
    properties=[
        Property(
            "markers",
            "A marker's owner is live when omp says so",
            "isolation.judge_marker",
            lambda _: markers.judgements(),
            150,
        ),
        Property(
            "claims",
            "A marker is written with omp's bytes",
            "isolation.write_marker",
            lambda _: markers.writes(),
            40,
        ),
        Property(
            "clearing",
            "`worktree clear` keeps what omp keeps",
            "isolation.clear",
            lambda _: markers.sweeps(),
            40,
        ),
        Property(
            "yields",
            "A yield is accepted, and a task completed, when omp does so",
            "isolation.yield",
            lambda _: results.tasks(),
            300,
        ),
        Property(
            "merges",
            "A copy is made and merged back to omp's bytes",
            "isolation.merge",
            lambda _: repositories.merges(),
            5,
        ),
    ],
    traits=TRAITS,
    features=FEATURES,
    hazards=HAZARDS,
    declines=declines,
    growth=GROWTH,
    divergences=DIVERGENCES,
    checks=processes.checks,
    playbook=live.PLAYBOOK,
    # The marker, and what `clear` takes for a sandbox.
    mutated=[
        "*:ISOLATION_OWNER_FILE",
        "*:processStartToken",
        "*:*IsolationOwner",
        "*:TASK_ISOLATION_MOUNT_DIRS",
        "*:scanWorktrees",
        "*:classifyDir",
    ],
)
