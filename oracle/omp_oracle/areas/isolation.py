"""Isolated sub-agents: the owner marker, `worktree clear`, the copy and its merge, and the yield."""

from ..errors import SetupError
from ..pinned import SCOPE
from ..slices import Entry, Recipe, cut
from ..upstream import Upstream
from . import Build, Way

WAY = Way(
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
        "live": Entry(("hasLiveIsolationOwner",), _OWNERSHIP),
        "write": Entry(("writeIsolationOwner",), _OWNERSHIP),
        "marker": Entry(("ISOLATION_OWNER_FILE",), _OWNERSHIP),
        "clear": Entry(("clearWorktrees",), "src/cli/worktree-cli.ts"),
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
        "prepare": Entry(("prepareIsolationContext",), _RUNNER),
        "run": Entry(("runIsolatedSubprocess",), _RUNNER),
        "merge": Entry(("mergeIsolatedChanges",), _RUNNER),
    },
    supplied=(
        *("runSubprocess", "AgentLifecycleManager", "AgentRegistry"),
        *("getWorktreeDir", "logger", "prompt", "trackLateCleanup"),
    ),
)

_TOOL = Recipe(
    "isolation-yield",
    {
        "Tool": Entry(("YieldTool",), _YIELD),
        "handlers": Entry(("subprocessToolRegistry",), _YIELD),
        "validator": Entry(("buildOutputValidator",), _YIELD),
        "finalize": Entry(("finalizeSubprocessOutput",), "src/task/executor.ts"),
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
