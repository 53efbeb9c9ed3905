"""omp's merge, faults included. It answers to `mergeIsolatedChanges` in `src/task/isolation-runner.ts`, and to the
native `applyPatch` that this calls.

The sub-agent's changes are one patch. If all of it fits the project, it is applied. If not, but all of it fits
backwards, omp takes it for applied already. Otherwise it is a conflict, and nothing is written.

A hunk fits if the project has its old lines, context included, at their own line numbers. What lies outside the
hunks is not looked at, nor is a file whose name a rename takes. Of a binary file, at most the size is.
"""

import io
from collections.abc import Sequence

from omp_reference.isolation import _binary_patch
from omp_reference.isolation._files import LINK, Change, Conflict, File, WorkingTree
from omp_reference.isolation._snapshots import Snapshots
from omp_reference.isolation._transaction import Plan


def patch(changes: Sequence[Change], project: WorkingTree, store: Snapshots) -> Plan:
    """Raises `Conflict`."""
    in_git = (Change(old and old.as_in_git(), new and new.as_in_git()) for old, new in changes)
    changes = [change for change in in_git if change.old != change.new]
    try:
        return _plan(changes, project, store, backwards=False)
    except Conflict:
        _plan([Change(new, old) for old, new in changes], project, store, backwards=True)
        return Plan([], [])


def _plan(changes: Sequence[Change], project: WorkingTree, store: Snapshots, backwards: bool) -> Plan:
    leaving, arriving = set(), []
    for change in changes:
        old, new = change
        found = project.read(change.path)
        if bool(old) != bool(found):
            raise Conflict(change.path, "the patch does not fit")
        if old and found:
            leaving.add(found)
            if new and (taken := project.read(new.path)) and taken.mode != LINK:
                leaving.add(taken)
            new = _patched(found.as_in_git(), old, new, store, backwards)
        if new:
            arriving.append(new)
    plan = Plan(sorted(leaving), arriving)
    plan.require_room(project)
    return plan


def _patched(found: File, old: File, new: File | None, store: Snapshots, backwards: bool) -> File | None:
    # The patch for a plain rename names no mode.
    if new and (new.mode, new.content) == (old.mode, old.content):
        return found._replace(path=new.path)
    if found.mode != old.mode:
        raise Conflict(old.path, "the patch is for a file of another mode")
    content = _edited(found, old, new or old._replace(content=b""), store, backwards)
    return new and new._replace(content=content)


def _edited(found: File, old: File, new: File, store: Snapshots, backwards: bool) -> bytes:
    if old.content == new.content:
        return found.content
    if found.content == old.content:
        return new.content
    if old.is_binary or new.is_binary:
        delta = _binary_patch.delta_of(store.binary_patch(old.content, new.content), new.content)
        if delta and len(found.content) != len(old.content):
            raise Conflict(old.path, "the patch is for a file of another size")
        return _binary_patch.applied(delta, found.content) if delta else new.content
    lines, before, after = (io.BytesIO(file.content).readlines() for file in (found, old, new))
    if not (before and after):
        hunks = [(slice(0, len(before)), slice(0, len(after)))]
    elif backwards:
        hunks = [(a, b) for b, a in store.hunks(new.content, old.content)]
    else:
        hunks = store.hunks(old.content, new.content)
    for old_span, new_span in reversed(hunks):
        if lines[old_span] != before[old_span]:
            raise Conflict(old.path, "a hunk does not fit at its line")
        lines[old_span] = after[new_span]
    return b"".join(lines)
