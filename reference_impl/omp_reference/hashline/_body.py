"""The rows under a hunk header. A row should start with `+`; this is what becomes of those that do not.

Blank rows at either end are dropped. Rows that start with `-` are kept as Markdown bullets, dropped as the old side
of a diff, or refused. Any other row is content, less the `12:` of a read if every such row has one.

Upstream: `Executor` in pi-edit's modes/hashline/parser.rs, with modes/hashline/prefixes.rs.
"""

import re
from typing import NamedTuple

from ._refusal import Refusal
from ._sections import unquoted
from ._text import SPACE, S

_BULLET = re.compile(rf"{S}*+- [^{SPACE}]")
_LINE_NUMBER = re.compile(rf"{S}*+(?:>>>?)?{S}*+(?:[+*-]{S}*+)?\d+[:|]")
_NUMBER = re.compile(r"[+-]?(?:inf|infinity|nan|(?:\d++\.?\d*+|\.\d++)(?:e[+-]?\d++)?)", re.ASCII | re.I)


class BodyRow(NamedTuple):
    number: int
    text: str
    marked: bool
    """It had its `+`, which is not part of `text`."""

    @property
    def is_gap(self) -> bool:
        return not self.marked and not self.text.strip(SPACE)

    @property
    def is_minus(self) -> bool:
        return not self.marked and self.text.lstrip(SPACE).startswith("-")


def content(body: list[BodyRow]) -> list[str]:
    """The lines that a body stands for."""
    filled = [index for index, row in enumerate(body) if not row.is_gap]
    if not filled:
        return []
    return _without_line_numbers(_without_old_lines(body[filled[0] : filled[-1] + 1]))


def _without_old_lines(body: list[BodyRow]) -> list[BodyRow]:
    """A `-` row is a Markdown bullet, or the old side of a diff. When that is unclear, refuse."""
    minus = [row for row in body if row.is_minus]
    if not minus:
        return body
    marked = [row for row in body if row.marked]
    if all(_BULLET.match(row.text) for row in minus):
        if not marked or any(_BULLET.match(row.text) for row in marked):
            return body
    elif marked:
        return [row for row in body if not row.is_minus]
    raise Refusal("syntax", f"row {minus[0].number}: give only the new lines, each after a +")


def _without_line_numbers(body: list[BodyRow]) -> list[str]:
    """Strip the `12:` of rows copied from a read, unless they look like a table such as `404: "gone",`."""
    stripped = {}
    for row in body:
        if not row.marked and not row.is_gap:
            prefix = _LINE_NUMBER.match(row.text)
            if not prefix:
                return [row.text for row in body]
            stripped[row.number] = row.text[prefix.end() :]
    if all(map(_is_literal, stripped.values())):
        return [row.text for row in body]
    return [stripped.get(row.number, row.text) for row in body]


def _is_literal(text: str) -> bool:
    value = text.strip(SPACE).rstrip(",").rstrip(SPACE)
    return unquoted(value) != value or _NUMBER.fullmatch(value) is not None
