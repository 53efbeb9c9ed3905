"""The trees of ast-grep-py, dressed as tree-sitter's own. No other wheel has omp's Kotlin and Dart."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cache, cached_property

from ast_grep_py import Range, SgNode, SgRoot

from . import _kotlin

_Point = tuple[int, int]


def parse(language: str, text: str) -> "SgTreeNode":
    root = SgRoot(text, language).root()
    hidden = cache(lambda: [one.range() for one in _kotlin.broken_lists(root, text)] if language == "kotlin" else [])
    return SgTreeNode(root, None, hidden)


class SgTreeNode:
    """What the reference uses of `tree_sitter.Node`. Columns count characters, which is the same within a margin."""

    def __init__(self, node: SgNode, parent: "SgTreeNode | None", hidden: Callable[[], list[Range]]) -> None:
        """`hidden` gives the nodes of the tree with an error that ast-grep-py does not show."""
        self._node = node
        self._parent = parent
        self._hidden = hidden
        self.type = node.kind()
        self.is_named = node.is_named()
        self.is_error = self.type == "ERROR"
        self.kind_id = 0xFFFF if self.is_error else hash((self.type, self.is_named))

    @cached_property
    def children(self) -> list["SgTreeNode"]:
        return [SgTreeNode(child, self, self._hidden) for child in self._node.children()]

    @property
    def child_count(self) -> int:
        return len(self.children)

    @property
    def named_child_count(self) -> int:
        return sum(child.is_named for child in self.children)

    @property
    def text(self) -> bytes:
        return self._node.text().encode()

    @cached_property
    def start_point(self) -> _Point:
        start = self._node.range().start
        return start.line, start.column

    @cached_property
    def end_point(self) -> _Point:
        end = self._node.range().end
        return end.line, end.column

    @property
    def is_missing(self) -> bool:
        """A token that the parser made up shows as a node without text. So can a comment, in Kotlin."""
        return not self._node.text() and "comment" not in self.type

    @cached_property
    def has_error(self) -> bool:
        if self._parent is None and not self.children:  # The root of a blank file has no text either.
            return self.is_error
        suspects = self._node.find_all(any=[{"kind": "ERROR"}, {"regex": "^$"}])
        if any(node.is_error or node.is_missing for node in (SgTreeNode(one, None, list) for one in suspects)):
            return True
        own = self._node.range()
        return any(own.start.index <= one.start.index and one.end.index <= own.end.index for one in self._hidden())

    def named_descendant_for_point_range(self, start: _Point, end: _Point) -> "SgTreeNode":
        node = named = self
        while at := bisect_right(node.children, start, key=lambda child: child.start_point):
            node = node.children[at - 1]
            if node.end_point < end:
                break
            named = node if node.is_named else named
        return named

    def child_with_descendant(self, descendant: "SgTreeNode") -> "SgTreeNode | None":
        node: SgTreeNode | None = descendant
        while node and node._parent is not self:
            node = node._parent
        return node
