"""Kotlin statements that lack their end.

The grammar ends a statement with a hidden token. Where that is missing the tree has an error, of which ast-grep-py
shows no trace. So it is read from what lies between a statement and whatever follows it.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from ast_grep_py import SgNode

_LISTS = ("source_file", "import_list", "statements", "class_body", "enum_class_body")
_ENDLESS = ("annotation", "enum_entry", "label", "shebang_line")
_HEADERS = ("package_header", "import_list", "import_header", "file_annotation")
"""These take in their own end, and the comments before it."""
_COMMENT = re.compile(r"//.*|/\*(?s:.*?)\*/")
_IMPORT = re.compile(r"import\b")
_GOES_ON = re.compile(r"[,.:*%<>={\[(?|&/]|!=|else\b")
"""At the start of a line, this continues the line above."""


def broken_lists(root: SgNode, text: str) -> Iterator[SgNode]:
    """The nodes with a statement among their children that lacks its end."""
    for node in root.find_all(any=[{"kind": kind} for kind in _LISTS]):
        pairs = (pair for pair in pairwise(_parts(node)) if pair[0].is_named() and pair[0].kind() not in _ENDLESS)
        if not all(_ends(statement, following, text) for statement, following in pairs):
            yield node


def _parts(node: SgNode) -> list[SgNode]:
    return [child for child in node.children() if "comment" not in child.kind()]


def _ends(statement: SgNode, following: SgNode, text: str) -> bool:
    while statement.kind() in _HEADERS:
        statement = _parts(statement)[-1]
    start = following.range().start.index
    gap = _COMMENT.sub("", text[statement.range().end.index : start])
    return ";" in gap or bool(_IMPORT.match(text, start)) or ("\n" in gap and not _GOES_ON.match(text, start))
