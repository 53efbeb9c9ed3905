"""A text with the questions that blocks and repairs ask about it. In no language, it has no nodes.

A line belongs to the nodes around its first character that is not a space or a tab. A text parses if it is not empty
and its tree has no error node and no missing node.

Upstream: `block_range_at`, `node_chain_at` and `enclosing_block_boundaries` in pi-ast's block.rs, and
`parses_cleanly` in pi-edit's modes/hashline/syntax.rs.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from omp_reference import _grammars
from omp_reference._languages import Language

from ._refusal import Budget, Refusal
from ._text import indent, is_blank

_MAX_PARSED = 4_000_000
"""In characters. A tree takes over a hundred times the memory of its text."""


class Span(NamedTuple):
    """A named syntax node."""

    first: int
    last: int
    kind: str
    broken: bool


class Source:
    def __init__(self, text: str, language: Language | None, budget: Budget) -> None:
        self.text = text
        self.language = language
        self.budget = budget

    @cached_property
    def lines(self) -> list[str]:
        """Includes the empty piece after a final newline, which a patch can address."""
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self.lines[number - 1]

    def filled(self, start: int, step: int) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, with their numbers, from `start` down (1) or up (-1) the file."""
        for number in range(start, len(self.lines) + 1 if step > 0 else 0, step):
            self.budget.spend(1, "repairing the patch")
            if not is_blank(line := self.line(number)):
                yield number, line

    def rewritten(self, text: str) -> "Source":
        """Another text in the same language."""
        return Source(text, self.language, self.budget)

    @property
    def parses(self) -> bool:
        """To omp an empty text does not, so the only line of a file is always one that it needs."""
        return bool(self.text) and self._root is not None and not self._root.has_error

    def enclosing(self, number: int) -> list[Span]:
        """The nodes around the first character of a line, outermost first, without the root."""
        return self._descent(number)[1:]

    def outermost(self, number: int) -> Span | None:
        """The largest node that starts with this line. The root counts only if no other node is there."""
        spans = self._descent(number)
        return next((span for span in spans[1:] or spans if span.first == number), None)

    def _descent(self, number: int) -> list[Span]:
        if self._root is None or number > len(self.lines) or not self.line(number).strip(" \t"):
            return []
        row, column = number - 1, len(indent(self.line(number)))
        innermost = self._root.named_descendant_for_point_range((row, column), (row, column + 1))
        spans = [_span(self._root)]
        node: Node | None = self._root
        while node and innermost and node != innermost:
            self.budget.spend(1, "finding a block")
            node = node.child_with_descendant(innermost)
            if node and node.is_named:
                spans.append(_span(node))
        return spans

    def closes_by(self, first: int, limit: int) -> bool:
        """Whether a node of several lines starts anywhere on line `first` and ends by line `limit`."""
        return self.parses and any(last <= limit for last in self.endings.get(first, ()))

    @cached_property
    def endings(self) -> dict[int, set[int]]:
        """By the line on which they start: the last lines of the named nodes that have several."""
        endings = defaultdict(set)
        pending = self._root.children[:] if self._root else []
        while pending:
            node = pending.pop()
            span = _span(node)
            if span.last > span.first:
                pending += node.children
                if node.is_named:
                    endings[span.first].add(span.last)
        return endings

    @cached_property
    def _root(self) -> Node | None:
        if self.language is None:
            return None
        self.budget.spend(len(self.text) // 8, "checking the syntax of each repair")
        if len(self.text) > _MAX_PARSED:
            raise Refusal("too_large", f"its syntax cannot be checked past {_MAX_PARSED:,} characters")
        try:
            return _grammars.parse(self.language, self.text)
        except _grammars.Unparsable as reason:
            raise Refusal("too_large", f"its syntax cannot be checked: {reason}") from None
        except _grammars.MissingGrammarError as missing:
            raise Refusal("no_grammar", f"the result depends on its syntax: {missing}") from None


def _span(node: Node) -> Span:
    (first_row, _), (last_row, last_column) = node.start_point, node.end_point
    # A node that takes in its final newline ends at column 0 of the line after it.
    last = last_row if last_column == 0 and last_row > 0 else last_row + 1
    return Span(first_row + 1, last, node.type, node.has_error)
