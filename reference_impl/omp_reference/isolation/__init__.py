"""omp's isolated sub-agents: who owns a sandbox, the copy in it, and the result that a sub-agent yields.

`claim` and `has_live_owner` write and judge the owner marker, and `reclaimable` lists what
`omp worktree clear` removes. A `Workspace` is a copy that can be merged back. `Yields` judges a result.
"""

from omp_reference.isolation._git import GitError
from omp_reference.isolation._owner import MARKER, Processes, claim, has_live_owner
from omp_reference.isolation._reclaim import reclaimable
from omp_reference.isolation._workspace import Workspace
from omp_reference.isolation._yields import Verdict, Yields

__all__ = [
    "MARKER",
    "GitError",
    "Processes",
    "Verdict",
    "Workspace",
    "Yields",
    "claim",
    "has_live_owner",
    "reclaimable",
]
