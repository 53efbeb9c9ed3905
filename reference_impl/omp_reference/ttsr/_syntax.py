"""A rule's `astCondition`: ast-grep patterns, in the language that the file's extension names.

A pattern is a piece of code that must parse as one node. In it, `$A` stands for any named node, `$$A` for any node,
and `$$$` or `$$$A` for a run of siblings. A variable that comes twice must stand for the same code both times, unless
its name starts with `_`. A pattern that is not one node matches nothing, but in JSON it may be one member of an object.

Upstream: `compile_pattern` in pi-ast's ops.rs, over ast-grep-core 0.39.9. ast-grep-py is not used for this: it has
half of omp's languages, and its later releases match otherwise, for example around comments.
"""

import logging
import re
from collections.abc import Iterable, Iterator

from tree_sitter import Node

from omp_reference import _grammars, _js, _languages
from omp_reference._languages import Language
from omp_reference.ttsr._shapes import ERROR, Branch, Hole, Run, Shape, Token, fits

_MAX_DEPTH = 200
_VARIABLE = re.compile(r"(?<!\$)(?:\$+(?=[A-Z_])|\$\$\$(?!\$))")


class _TooDeep(Exception):
    pass


def has_structure(code: str, paths: Iterable[str], patterns: Iterable[str]) -> bool:
    """Whether any pattern occurs in the code. Raises `MissingGrammarError` if that cannot be known."""
    language = _languages.for_rule(paths)
    if language is None:
        return False
    code = _js.well_formed(code)
    read = (_shape(_js.well_formed(pattern), language) for pattern in patterns)
    encoded = code.encode()
    shapes = [shape for shape in read if shape and all(word in encoded for word in _words(shape))]
    root = _tree(code, language) if shapes else None
    return root is not None and any(_starts_at(shape, node) for node in _nodes(root) for shape in shapes)


def _starts_at(shape: Shape, node: Node) -> bool:
    """A stray character of a pattern fits any node of its text, but alone it finds only what is stray too."""
    if isinstance(shape, Token) and shape.kind == ERROR and not node.is_error:
        return False
    return fits(shape, node, {})


def _words(shape: Shape) -> Iterator[bytes]:
    """What the code must contain. Most code lacks one of them, and need not be parsed."""
    if isinstance(shape, Token) and shape.text is not None:
        yield shape.text
    elif isinstance(shape, Branch):
        for part in shape.parts:
            yield from _words(part)


def _shape(pattern: str, language: Language) -> Shape | None:
    root = _tree(_VARIABLE.sub(lambda match: language.sigil * len(match[0]), pattern), language)
    if root is None:
        return None
    node: Node | None = root
    while node and (child := _only_child(node)):
        node = child
    if node == root:
        node = _member(pattern, language) if language.name == "json" else None
    try:
        return node and _shape_of(node, re.escape(language.sigil), _MAX_DEPTH)
    except _TooDeep:
        logging.getLogger(__name__).warning("An AST pattern is not tried: it nests over %d deep", _MAX_DEPTH)
        return None


def _only_child(node: Node) -> Node | None:
    """A terminator that the parser made up, or that has no name, is not a second child."""
    match node.children:
        case [child]:
            return child
        case [child, end] if end.is_missing or not end.type:
            return child
    return None


def _member(pattern: str, language: Language) -> Node | None:
    """`"key": $VALUE`, read inside braces. JSON has no bare names, so the variables are quoted."""
    quoted = re.sub(r'("(?:\\.|[^"\\])*")|(\$+\w*)', lambda match: match[1] or f'"{match[2]}"', pattern)
    root = _tree(f"{{ {quoted} }}", language)
    return root and next((node for node in _nodes(root) if node.type == "pair"), None)


def _shape_of(node: Node, sigil: str, room: int) -> Shape:
    if not room:
        raise _TooDeep
    text = node.text or b""
    spelling = text.decode(errors="replace")
    if run := re.fullmatch(f"{sigil}{{3}}([A-Z_0-9]*)", spelling):
        return Run(_remembered(run[1]))
    if not re.match(f"{sigil}{{3}}", spelling) and (
        hole := re.fullmatch(f"{sigil}({sigil}?+)([A-Z_][A-Z_0-9]*)", spelling)
    ):
        return Hole(_remembered(hole[2]), named=not hole[1])
    if not node.child_count:
        return Token(node.kind_id, text if node.is_named else None)
    return Branch(node.kind_id, [_shape_of(child, sigil, room - 1) for child in node.children if not child.is_missing])


def _remembered(name: str) -> str:
    return "" if name.startswith("_") else name


def _tree(text: str, language: Language) -> Node | None:
    try:
        return _grammars.parse(language, text)
    except _grammars.Unparsable as reason:
        logging.getLogger(__name__).warning("AST patterns are not tried on this code: %s", reason)
        return None


def _nodes(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.children)
