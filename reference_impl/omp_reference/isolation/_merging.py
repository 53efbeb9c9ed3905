"""The merge that loses nothing of the parent's. It is ours, and takes the place of omp's in `_patching`.

Each file that the sub-agent changed has three versions: as it was copied, as the sub-agent left it, and as the
project has it now. Where only the sub-agent changed it, its version wins. Where both made the same change, there is
nothing to do. Two edits of a text are merged as git merges them. Anything else is a conflict.
"""

import re
from collections.abc import Container, Mapping, Sequence

from omp_reference.isolation._files import LINK, Change, Conflict, File, WorkingTree
from omp_reference.isolation._snapshots import Snapshots
from omp_reference.isolation._transaction import Plan

_GIT_ON_WINDOWS = re.compile(r"(^|[/\\])(\.git|git~1)[. ]*([/\\:]|\Z)", re.IGNORECASE)
"""The names that lead into `.git` on a Windows disk, which a Unix may have mounted."""


def combine(changes: Sequence[Change], project: WorkingTree, store: Snapshots) -> Plan:
    """Raises `Conflict`."""
    swaps = [_swap(change, project, store) for change in changes]
    plan = Plan([old for old, new in swaps if old and old != new], [new for old, new in swaps if new and old != new])
    plan.require_room(project)
    return plan


def spare_uncommitted(
    plan: Plan,
    changes: Sequence[Change],
    committed: Mapping[str, File],
    copied: Mapping[str, File],
    stashed: Container[str],
) -> None:
    """Raises `Conflict` if the plan would throw away what the parent had not committed when the copy was made.

    `git stash`, `reset`, `restore` and `clean` in the copy do that to files that the sub-agent never opened. They
    show as a file that is gone, or is as the last commit has it, or is named in a stash.
    """
    written = {file.path for file in (*plan.leaving, *plan.arriving)}
    for change in changes:
        path = change.path
        if path not in written or _gist(copied.get(path)) == _gist(committed.get(path)):
            continue
        if path in stashed:
            raise Conflict(path, "the sub-agent has stashed the parent's uncommitted work")
        renamed = change.new and change.new.path != path
        if not renamed and _gist(change.new) in (None, _gist(committed.get(path))):
            raise Conflict(path, "the sub-agent has discarded the parent's uncommitted work")


def _swap(change: Change, project: WorkingTree, store: Snapshots) -> tuple[File | None, File | None]:
    """The project's file that goes, and the one that comes for it."""
    old, new = change
    if name := next((file.path for file in change if file and _GIT_ON_WINDOWS.search(file.path)), None):
        raise Conflict(name, "on some disks this is a name of git's own folder")
    found = old and project.read(old.path)
    if new and not (old and old.path == new.path) and (taken := project.read(new.path)):
        if not _alike(taken, new):
            raise Conflict(new.path, "the parent has another file of this name")
        new = None
    if old is None:
        return None, new
    if new is None:
        if found and not _alike(found, old):
            raise Conflict(old.path, "the parent changed it, and the sub-agent removed it")
        return found, None
    if found is None:
        raise Conflict(old.path, "the parent removed it, and the sub-agent changed it")
    return found, _merged(old, found, new, store)


def _merged(old: File, found: File, new: File, store: Snapshots) -> File:
    if LINK in (old.mode, found.mode, new.mode):
        if _alike(found, new) or _alike(old, new):
            return found._replace(path=new.path)
        if _alike(found, old):
            return new
    elif (content := _content(old, found, new, store)) is not None:
        return File(new.path, _permissions(old.mode, found.mode, new.mode), content)
    raise Conflict(old.path, "the parent and the sub-agent both changed it")


def _content(old: File, found: File, new: File, store: Snapshots) -> bytes | None:
    if found.content in (old.content, new.content):
        return new.content
    if new.content == old.content:
        return found.content
    if old.is_binary or found.is_binary or new.is_binary:
        return None
    return store.merged(old.content, found.content, new.content)


def _permissions(old: int, found: int, new: int) -> int:
    """The sub-agent may take any away, and let those run the file who can read it.

    It grants nothing else, since a tool that saves by writing a new file would open a private one to all.
    """
    kept = found & ~(old & ~new)
    return kept | (new & ~old & 0o111 & kept >> 2)


def _alike(one: File, other: File) -> bool:
    return one.as_in_git()[1:] == other.as_in_git()[1:]


def _gist(file: File | None) -> tuple[int, bytes] | None:
    """Without what git may change when it checks a file out."""
    return file and (file.as_in_git().mode, file.content.replace(b"\r\n", b"\n"))
