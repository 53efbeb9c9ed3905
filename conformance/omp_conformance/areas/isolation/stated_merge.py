"""What a merge must give where omp's answer cannot say. It is worked out with git, and without the reference."""

import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from omp_conformance.protocol.messages import Json

from . import folders


def differing(one: Json, other: Json) -> set[str]:
    return {path for path in one.keys() | other.keys() if one.get(path) != other.get(path)}


def nested(one: str, other: str) -> bool:
    """Whether either path leads through the other."""
    return one.startswith(f"{other}/") or other.startswith(f"{one}/")


def text_of(entry: Any) -> str:
    """A file's content or a link's target."""
    return entry if isinstance(entry, str) else (entry or {}).get("executable") or (entry or {}).get("link") or ""


@dataclass(frozen=True)
class StatedMerge:
    copy: Json
    child: Json
    """The copy as the sub-agent leaves it, without what is ignored by then."""
    parent: Json
    """The project just before the merge."""

    @classmethod
    def of(cls, args: Json) -> Self:
        with tempfile.TemporaryDirectory(prefix="omp-isolation-") as top:
            project, child = Path(top, "project"), Path(top, "child")
            folders.make_repository(project, args["committed"], args["staged"], args["unstaged"])
            copy = folders.in_sight(project)
            shutil.copytree(project / ".git", child / ".git")
            folders.lay(child, copy)
            folders.lay(child, args["child"])
            folders.lay(project, args["meanwhile"])
            return cls(copy, folders.in_sight(child), folders.survey(project))

    @cached_property
    def changed(self) -> set[str]:
        """By the sub-agent."""
        return differing(self.copy, self.child)

    @cached_property
    def contested(self) -> set[str]:
        """The changed paths where the parent has something else than was copied, or something in the way."""
        staying = self.parent.keys() - self.changed
        blocked = {path for path in self.changed & self.child.keys() if any(nested(path, one) for one in staying)}
        return blocked | (self.changed & differing(self.copy, self.parent))

    def with_renames(self, paths: set[str]) -> set[str]:
        """And those that may be the other end of a rename of one of them."""
        gone, new = self.copy.keys() - self.child.keys(), self.child.keys() - self.copy.keys()
        return paths | (new if paths & gone else set()) | (gone if paths & new else set())

    def admits(self, answer: Json) -> bool:
        """Where nothing is contested, there is one answer: each changed path gets the sub-agent's entry.

        Otherwise the merge may leave all as it was, or carry the sub-agent's lines into the contested files.
        """
        if answer["copy"] != self.copy:
            return False
        if answer["outcome"] != "applied" or not self.changed:
            done_already = not self.changed & differing(self.child, self.parent)
            outcomes = ["unchanged"] if done_already else ["unchanged", "conflict"] if self.contested else []
            return answer["files"] == self.parent and answer["outcome"] in outcomes
        untouched = {path: entry for path, entry in self.parent.items() if path not in self.changed}
        wanted = untouched | {path: self.child[path] for path in self.changed & self.child.keys()}
        return answer["files"].keys() == wanted.keys() and all(
            self._blends(path, answer["files"][path])
            for path in differing(wanted, answer["files"]) | (self.contested & wanted.keys())
        )

    def _blends(self, path: str, result: Any) -> bool:
        """Whether the result is the parent's file, with the lines added and removed that the sub-agent's has."""
        if path not in self.with_renames(self.contested):
            return False
        for source in [path] if path in self.copy else self.with_renames({path}) - {path}:
            old, new, found = self.copy[source], self.child[path], self.parent.get(source)
            if found is None:
                continue
            if "\0" in text_of(old) + text_of(new) and text_of(result) == text_of(new):
                return True
            if _letters(result) + _letters(old) == _letters(found) + _letters(new):
                return True
        return False


def _letters(entry: Any) -> Counter[str]:
    """Lines cannot be counted, since one without its end runs into the next."""
    return Counter(text_of(entry))
