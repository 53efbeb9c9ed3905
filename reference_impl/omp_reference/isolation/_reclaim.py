"""What `omp worktree clear` removes from `~/.omp/wt`.

It answers to `clearWorktrees`, `scanWorktrees` and `classifyDir` in omp's `src/cli/worktree-cli.ts`. A git worktree
stays while the folder that its `.git` file names exists, and a sub-agent's sandbox while its owner lives. Every other
folder goes, unless it has worktrees or sandboxes directly inside: then those are judged.
"""

import os
import re
from pathlib import Path

from omp_reference import _js
from omp_reference.isolation._owner import MARKER, Processes, has_live_owner

_SPACE, _BREAK = f"[{_js.WHITESPACE}]", _js.LINE_TERMINATORS
_GIT_FOLDER = re.compile(f"(?<![^{_BREAK}])gitdir:{_SPACE}*([^{_BREAK}]+)")


def reclaimable(
    root: Path, *, everything: bool = False, processes: Processes | None = None, cwd: Path = Path()
) -> list[Path]:
    """The folders that omp would remove, with `--all` if `everything`. Nothing is removed here.

    `cwd` is where omp runs: it reads a relative `gitdir:` from there, not from the worktree.
    """
    doomed = []
    for folder in _folders(root):
        # Older releases kept a folder for each project, with the workplaces one level down.
        places = [folder] if _is_workplace(folder) else list(filter(_is_workplace, _folders(folder)))
        doomed += [place for place in places if everything or not _in_use(place, processes, cwd)]
        if not places:
            doomed.append(folder)
    return doomed


def _folders(parent: Path) -> list[Path]:
    return sorted(filter(os.path.isdir, parent.iterdir())) if os.path.isdir(parent) else []


def _is_workplace(folder: Path) -> bool:
    """A git worktree, or a sub-agent's sandbox."""
    files, copies = (folder / ".git", folder / MARKER), (folder / "m", folder / "merged")
    return any(map(os.path.isfile, files)) or any(map(os.path.isdir, copies))


def _in_use(place: Path, processes: Processes | None, cwd: Path) -> bool:
    if not os.path.isfile(place / ".git"):
        return has_live_owner(place, processes)
    try:
        line = _GIT_FOLDER.search((place / ".git").read_bytes().decode(errors="replace"))
    except OSError:
        return False
    target = _js.trim(line[1]) if line else ""
    return bool(target) and os.path.isdir(cwd / target)
