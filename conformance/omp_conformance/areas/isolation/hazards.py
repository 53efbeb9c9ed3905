"""The merges and yields by which omp loses or damages work. The titles are those of findings.yaml."""

import posixpath
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from omp_conformance.declarations import Hazard
from omp_conformance.protocol.messages import Answer, Json, Request

from .folders import laid, three_way
from .stated_merge import StatedMerge, differing, text_of

_REPLACEMENT = "\ufffd".encode().decode("latin-1")


def declines(request: Request, answer: Answer) -> bool:
    """A conflict that leaves the parent's files as they were, and a task that does not complete, are refusals too."""
    if answer.ok is None:
        return True
    if request.op == "isolation.merge":
        return answer.ok.get("outcome") == "conflict" and answer.ok.get("files") == _parent(request.args)
    return request.op == "isolation.yield" and answer.ok.get("status") == "failed"


def _parent(args: Json) -> Json:
    return laid(args["committed"], args["staged"], args["unstaged"], args["meanwhile"])


@dataclass(frozen=True)
class _Trees:
    """Of one merge by omp."""

    committed: Json
    before: Json
    """The project when it was copied."""
    copy: Json
    child: Json
    parent: Json
    merged: Json
    conflict: bool


@dataclass(frozen=True)
class _Versions:
    """Of one path. None where there is no file."""

    path: str
    old: Any
    child: Any
    parent: Any
    merged: Any

    @property
    def is_binary(self) -> bool:
        return any("\0" in text_of(entry) for entry in (self.old, self.child, self.parent))

    @property
    def is_contested(self) -> bool:
        """Each side has content of its own."""
        texts = {None if entry is None else text_of(entry) for entry in (self.old, self.child, self.parent)}
        return len(texts) == 3 and self.parent is not None


def _merge(title: str, test: Callable[[_Versions, _Trees], object]) -> Hazard:
    """`test` is put to each path of the copy or the sub-agent's."""

    def shows(request: Request, omp: Answer) -> bool:
        if request.op != "isolation.merge" or omp.ok is None:
            return False
        args, copy, merged = request.args, omp.ok["copy"], omp.ok["files"]
        before = laid(args["committed"], args["staged"], args["unstaged"])
        child, parent = laid(copy, args["child"]), laid(before, args["meanwhile"])
        trees = _Trees(args["committed"], before, copy, child, parent, merged, omp.ok["outcome"] == "conflict")
        return any(
            test(_Versions(path, *(tree.get(path) for tree in (copy, child, parent, merged))), trees)
            for path in copy.keys() | child.keys()
        )

    return Hazard(title, shows, _is_lossless)


def _is_lossless(request: Request, got: Answer, _: Answer) -> bool:
    """Whether the merge has all changes of both sides and no other, with texts as `git merge-file` joins them."""
    ok = got.ok or {}
    if ok.keys() != {"copy", "outcome", "files"} or not _is_tree(ok["files"]):
        return False
    stated = StatedMerge.of(request.args)
    if ok["copy"] != stated.copy:
        return False
    stated = _left_to_do(stated, request.args["child"])
    if stated.changed and ok["outcome"] != "applied":
        return False
    for path in stated.contested:
        old, child, parent = (tree.get(path) for tree in (stated.copy, stated.child, stated.parent))
        if parent not in (old, child) and None not in (old, child, parent):
            if three_way(text_of(old), text_of(parent), text_of(child)) != text_of(ok["files"].get(path)):
                return False
        elif child is None and _is_lost(parent, old, ok["files"]):
            return False
    return stated.admits(ok | {"copy": stated.copy})


def _left_to_do(stated: StatedMerge, edits: Json) -> StatedMerge:
    """A file that has come to be ignored is still there, and a change that both sides made is done already."""
    child = stated.child | {path: one for path, one in laid(stated.copy, edits).items() if path in stated.copy}
    done = differing(stated.copy, child) - differing(child, stated.parent)
    copy = {path: one for path, one in stated.copy.items() if path not in done}
    return StatedMerge(copy | {path: child[path] for path in done & child.keys()}, child, stated.parent)


def _is_tree(files: object) -> bool:
    def is_entry(entry: object) -> bool:
        return all(isinstance(one, str) for one in (entry.values() if isinstance(entry, dict) else [entry]))

    return isinstance(files, dict) and all(map(is_entry, files.values()))


def _lines(entry: Any) -> Counter[str]:
    return Counter(filter(None, text_of(entry).split("\n")))


def _is_lost(entry: Any, old: Any, merged: Json) -> bool:
    """Whether a line that was added to `old` is in no file, not even under a new name."""
    added = _lines(entry) - _lines(old)
    return bool(added) and not any(added <= _lines(one) for one in merged.values())


def _is_link(entry: Any) -> bool:
    return isinstance(entry, dict) and "link" in entry


def _stays_a_link(file: _Versions, trees: _Trees) -> bool:
    replaced = _is_link(file.old) and file.child is not None and not _is_link(file.child)
    return replaced and _is_link(file.merged) and trees.merged != trees.parent


def _is_deleted_with_changes(file: _Versions, trees: _Trees) -> bool:
    return file.child is None and file.merged is None and _is_lost(file.parent, file.old, trees.merged)


def _is_renamed_over(file: _Versions, _: _Trees) -> bool:
    return file.old is None and file.is_contested and file.merged != file.parent


def _is_put_aside(file: _Versions, trees: _Trees) -> bool:
    committed = trees.committed.get(file.path)
    undone = file.old not in (None, committed) and file.child in (None, committed) and file.merged != file.parent
    return undone and not (file.child is None and any(trees.child[new] == file.old for new in _new(trees)))


def _new(trees: _Trees) -> set[str]:
    return trees.child.keys() - trees.copy.keys()


def _is_lost_from_sight(file: _Versions, trees: _Trees) -> bool:
    return (
        file.merged is None
        and None not in (file.old, file.child, file.parent)
        and any(posixpath.basename(path) == ".gitignore" for path in differing(trees.copy, trees.child))
    )


def _is_behind_a_link(file: _Versions, trees: _Trees) -> bool:
    folders = (file.path[:at] for at, letter in enumerate(file.path) if letter == "/")
    return (
        file.child != file.old
        and trees.merged != trees.parent
        and any(_is_link(trees.parent.get(folder)) and _is_link(trees.merged.get(folder)) for folder in folders)
    )


def _is_misplaced(file: _Versions, trees: _Trees) -> bool:
    return file.child not in (None, file.old, file.merged) and file.merged == file.parent and not trees.conflict


def _takes_a_namesake(file: _Versions, trees: _Trees) -> bool:
    namesake = file.path.rstrip('"')
    return file.child is None and namesake != file.path and namesake in trees.parent.keys() - trees.merged.keys()


def _gives_up(request: Request, omp: Answer) -> bool:
    return request.op == "isolation.merge" and omp.ok is not None and declines(request, omp)


def _fails(request: Request, omp: Answer) -> bool:
    return request.op == "isolation.merge" and omp.ok is None


def _completed(request: Request, omp: Answer) -> Json:
    return omp.ok if request.op == "isolation.yield" and omp.ok and omp.ok["status"] == "completed" else {}


def _waves_through(request: Request, omp: Answer) -> bool:
    ok = _completed(request, omp)
    checked = request.args.get("schema") is not None
    return bool(ok) and checked and not ok["valid"] and ok["data"] is not None and ok["accepted"].count(False) >= 3


def _loses_a_section(request: Request, omp: Answer) -> bool:
    if not (ok := _completed(request, omp)):
        return False
    kinds = [call.get("type") for call, taken in zip(request.args["calls"], ok["accepted"], strict=False) if taken]
    return any(isinstance(kind, list) and "__proto__" in kind for kind in kinds)


def _keeps_the_section(request: Request, got: Answer, omp: Answer) -> bool:
    data = (got.ok or {}).get("data")
    if not isinstance(data, dict) or "__proto__" not in data:
        return False
    sent = [call.get("data") for call in request.args["calls"] if isinstance(call, dict)]
    rest = {label: part for label, part in data.items() if label != "__proto__"}
    return data["__proto__"] in sent and Answer((got.ok or {}) | {"data": rest}).agrees_with(omp)


HAZARDS = [
    Hazard("The fourth bad yield is accepted", _waves_through),
    Hazard("A section named `__proto__` is lost", _loses_a_section, _keeps_the_section),
    Hazard("A merge conflict is reported as completed", _gives_up, _is_lossless),
    Hazard("A merge can end in an error, with nothing merged", _fails, _is_lossless),
    _merge(
        "A merge that reports a conflict can be half applied",
        lambda _, trees: trees.conflict and trees.merged != trees.parent,
    ),
    _merge(
        "A merge overwrites the parent's change to a binary file",
        lambda file, _: file.is_binary and file.is_contested and file.old and file.merged not in (None, file.parent),
    ),
    _merge(
        "A merge deletes a binary file that the parent has changed",
        lambda file, trees: file.is_binary and _is_deleted_with_changes(file, trees),
    ),
    _merge("A merge deletes a file that the parent has added to", _is_deleted_with_changes),
    _merge(
        "A sub-agent's rename overwrites an ignored file",
        lambda file, trees: file.path in trees.before and _is_renamed_over(file, trees),
    ),
    _merge("A sub-agent's rename overwrites the parent's new file", _is_renamed_over),
    _merge(
        "Of two different new binary files, the sub-agent's is dropped",
        lambda file, trees: file.old is None and file.is_binary and file.is_contested and _is_misplaced(file, trees),
    ),
    _merge("An ignore rule from the sub-agent deletes the parent's untracked file", _is_lost_from_sight),
    _merge("A sub-agent's stash or reset deletes the parent's uncommitted work", _is_put_aside),
    _merge(
        "A line that both the parent and the sub-agent append is merged twice",
        lambda file, _: (
            (both := (_lines(file.child) & _lines(file.parent)) - _lines(file.old))
            and both & (_lines(file.merged) - (_lines(file.child) | _lines(file.parent)))
        ),
    ),
    _merge("A file that replaces a symlink overwrites the link's target", _stays_a_link),
    _merge("A merge writes through a symlink to a folder", _is_behind_a_link),
    _merge("A merge deletes the wrong file when a name ends in a quote", _takes_a_namesake),
    _merge(
        "A merge drops a quote from the end of a file's name",
        lambda file, trees: file.path.endswith('"') and _is_misplaced(file, trees),
    ),
    _merge(
        "A merge takes a backslash in a name for a folder's end",
        lambda file, trees: "\\" in file.path and _is_misplaced(file, trees),
    ),
    _merge(
        "A change to a binary file with a space in its name lands in another file",
        lambda file, trees: " " in file.path and file.is_binary and _is_misplaced(file, trees),
    ),
    _merge(
        "A merge drops an untracked file named `nul`",
        lambda file, trees: file.path.lower() == "nul" and file.child != file.old and file.merged == file.parent,
    ),
    _merge(
        "A merge damages text that is not UTF-8",
        lambda file, _: (
            text_of(file.merged).count(_REPLACEMENT)
            > text_of(file.child).count(_REPLACEMENT) + text_of(file.parent).count(_REPLACEMENT)
        ),
    ),
    _merge(
        "A merge hides a clash over an empty file",
        lambda file, trees: "" in (file.old, file.child) and file.is_contested and not trees.conflict,
    ),
]
