"""Isolated sub-agents: the owner marker, `worktree clear`, the copy and its merge, and the yield."""

from ..errors import SetupError
from ..pinned import SCOPE
from ..slices import EntryPoint, Recipe, cut
from ..upstream import Upstream
from . import Build, Surface

SURFACE = Surface(
    settings=("task.isolation.*", "isolation.*", "worktree.*"),
    tools=("task", "yield"),
    words=r"\bisolat|\bworktrees?\b|\byield\b|\boutput.?schema",
    commands=("worktree",),
)

_OWNERSHIP = "src/task/isolation-ownership.ts"
_RUNNER = "src/task/isolation-runner.ts"
_YIELD = "src/tools/yield.ts"

_OWNER = Recipe(
    "isolation-owner",
    {
        "live": EntryPoint(("hasLiveIsolationOwner",), _OWNERSHIP),
        "write": EntryPoint(("writeIsolationOwner",), _OWNERSHIP),
        "marker": EntryPoint(("ISOLATION_OWNER_FILE",), _OWNERSHIP),
        "clear": EntryPoint(("clearWorktrees",), "src/cli/worktree-cli.ts"),
    },
    supplied=(
        f"{SCOPE}pi-natives/vcs",
        f"{SCOPE}pi-utils/chalk",
        "../utils/git",
        "$",
        "chalk",
        "getWorktreesDir",
    ),
)

_MERGE = Recipe(
    "isolation-merge",
    {
        "prepare": EntryPoint(("prepareIsolationContext",), _RUNNER),
        "run": EntryPoint(("runIsolatedSubprocess",), _RUNNER),
        "merge": EntryPoint(("mergeIsolatedChanges",), _RUNNER),
    },
    supplied=(
        *("runSubprocess", "AgentLifecycleManager", "AgentRegistry"),
        *("getWorktreeDir", "logger", "prompt", "trackLateCleanup"),
    ),
)

_TOOL = Recipe(
    "isolation-yield",
    {
        "Tool": EntryPoint(("YieldTool",), _YIELD),
        "handlers": EntryPoint(("subprocessToolRegistry",), _YIELD),
        "validator": EntryPoint(("buildOutputValidator",), _YIELD),
        "finalize": EntryPoint(("finalizeSubprocessOutput",), "src/task/executor.ts"),
    },
    supplied=("logger", "prompt"),
)

_FIRST_WITH_MARKERS = 17


def build(upstream: Upstream) -> Build:
    if int(upstream.version.partition(".")[0]) < _FIRST_WITH_MARKERS:
        raise SetupError(f"isolation is checked from omp {_FIRST_WITH_MARKERS} on, not in {upstream.version}")
    binary, note = upstream.native_binary(stand_in=True)
    slices = tuple(cut(upstream, recipe) for recipe in (_OWNER, _MERGE, _TOOL))
    programs = {"isolation.merge": "git"}
    return Build("isolation", slices, {"natives": binary}, notes=(note,) if note else (), programs=programs)
