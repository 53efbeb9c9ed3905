"""Which statements differ between two omps, of those that lie on the way from the user to an area.

The watch starts at omp's command, at the area's tools and subcommands, and at the files that bear its words. It follows
every name, import and setting from there. It stops only at what is plainly another's: a tool, a subcommand, a file of
another area, or the interactive screen. So what all areas pass through, such as the session, is watched for each.
"""

import difflib
import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from . import areas, toolchain
from .outlines import TOP, Node, Outline
from .pinned import OMP
from .prerequisites import host
from .upstream import Upstream

_ENTRY = "src/cli.ts"
_SUBCOMMAND = re.compile(r"src/commands/(?!launch\b)([\w-]+)")
_SCREEN = re.compile(r"InteractiveMode|\w+Component")


@dataclass(frozen=True)
class Change:
    name: str
    """As in `src/tools/learn.ts LearnTool.execute`."""
    texts: Callable[[], tuple[list[str], list[str]]] = field(default=lambda: ([], []))

    @property
    def diff(self) -> str:
        return "\n".join(difflib.unified_diff(*self.texts(), self.name, self.name, lineterm=""))


class Watch:
    def __init__(self, before: Upstream, after: Upstream) -> None:
        self._before, self._after = before, after
        pin = Outline(Upstream.named().package(OMP))
        old, new = (one.package(OMP) for one in (before, after))
        self._old = pin if old == pin.package else Outline(old, pin)
        self._new = pin if new == pin.package else Outline(new, self._old)

    def changes(self, area: str) -> list[Change]:
        """The area's own come first."""
        if self._before.label == self._after.label:
            return []
        nodes = []
        if self._changed:
            old, new = _Region(self._old, area), _Region(self._new, area)
            watched = old.nodes() | new.nodes()
            nodes = [node for node in self._changed if node in watched]
            nodes.sort(key=lambda node: not (old.owns(node.file) or new.owns(node.file)))
        return [_change(self._old, self._new, node) for node in nodes] + self._in_siblings

    @functools.cached_property
    def _changed(self) -> list[Node]:
        return list(_differing(self._old, self._new))

    @functools.cached_property
    def _in_siblings(self) -> list[Change]:
        """Any of them counts for every area. Two that come from the registry are compared by their versions."""
        before, after, found = self._before, self._after, []
        for name in sorted({*before.siblings(), *after.siblings(), toolchain.natives_package(host())}):
            if before.local(name) or after.local(name):
                old = Outline(before.package(name))
                new = Outline(after.package(name), old)
                found += [_change(old, new, node, prefix=f"{name}/") for node in _differing(old, new)]
            elif before.wanted(name) != after.wanted(name):
                found.append(Change(f"{name}, from {before.wanted(name)} to {after.wanted(name)}"))
        return found


class _Region:
    """What is watched for one area in one omp."""

    def __init__(self, outline: Outline, area: str) -> None:
        self._outline, self._surface = outline, areas.surface(area)
        every = [Node(file, name) for file in outline.files for name in outline.statements(file)]
        self._tools = {node: tool for node in every if (tool := outline.statements(node.file)[node.name].get("tool"))}
        self._own = self._files_of(area) | {
            node.file for node, tool in self._tools.items() if tool in self._surface.tools
        }
        self._foreign = {file for other in areas.names() for file in self._files_of(other)} - self._own
        self._starts = [node for node in every if node.file in (_ENTRY, *self._own) and "." not in node.name]

    def owns(self, file: str) -> bool:
        return file in self._own

    def nodes(self) -> set[Node]:
        if _ENTRY not in self._outline.files:  # There is no telling what runs.
            return {Node(file, name) for file in self._outline.files for name in self._outline.statements(file)}
        reached, waiting = set(), list(self._starts)
        while waiting:
            if (node := waiting.pop()) not in reached and not self._is_anothers(node):
                reached.add(node)
                waiting += self._outline.uses(node)
        return reached

    def _is_anothers(self, node: Node) -> bool:
        if node in self._tools:
            return self._tools[node] not in self._surface.tools
        if subcommand := _SUBCOMMAND.match(node.file):
            return subcommand[1] not in self._surface.commands
        return node.file in self._foreign or bool(_SCREEN.fullmatch(node.name))

    def _files_of(self, area: str) -> set[str]:
        words = re.compile(areas.surface(area).words)
        return {file for file in self._outline.files if words.search(file)}


def _differing(old: Outline, new: Outline) -> Iterator[Node]:
    for file in sorted({file for file, _ in old.hashes.items() ^ new.hashes.items()}):
        for name in sorted({name for name, _ in old.digests(file).items() ^ new.digests(file).items()}):
            yield Node(file, name)


def _change(old: Outline, new: Outline, node: Node, *, prefix: str = "") -> Change:
    name = prefix + (node.file if node.name == TOP else " ".join(node))
    return Change(name, lambda: (old.text(node), new.text(node)))
