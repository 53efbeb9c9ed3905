"""Whether a syntax node has the shape of a pattern.

The parts of a shape are held against the node's children from left to right, with no going back. The code may have
punctuation where the pattern expects a token, and anything at all after the pattern's last part. A comment is a child
like any other. A run ends at the first child that fits the next part other than punctuation, or else takes the rest.

Upstream: the `smart` strictness of ast-grep-core 0.39.9, which omp's `astMatch` asks for.
"""

from dataclasses import dataclass

from tree_sitter import Node

ERROR = 0xFFFF
"""The kind of what did not parse. In a pattern it fits every kind."""


@dataclass(frozen=True)
class Hole:
    """`$A`, or `$$A` if punctuation fits too. The name is empty if nothing is to be remembered."""

    name: str
    named: bool


@dataclass(frozen=True)
class Run:
    """`$$$A`."""

    name: str


@dataclass(frozen=True)
class Token:
    kind: int
    text: bytes | None
    """None for punctuation and keywords, which their kind tells apart."""


@dataclass(frozen=True)
class Branch:
    kind: int
    parts: "list[Shape]"


Shape = Hole | Run | Token | Branch

Bound = dict[tuple[type, str], list[Node]]
"""What each variable stands for so far. `$A` and `$$$A` are two variables, and a failed try undoes nothing."""


def fits(shape: Shape, node: Node, bound: Bound) -> bool:
    if isinstance(shape, Run):  # Alone, it is the whole pattern.
        return True
    if isinstance(shape, Hole):
        return (node.is_named or not shape.named) and _bind(shape, [node], bound)
    if shape.kind not in (node.kind_id, ERROR):
        return False
    if isinstance(shape, Token):
        return shape.text is None or shape.text == node.text
    return node.child_count > 0 and _children_fit(shape.parts, node.children, bound)


def _children_fit(parts: list[Shape], children: list[Node], bound: Bound) -> bool:
    at = 0
    run: Run | None = None
    start = spared = 0
    for part in parts:
        if at == len(children):
            return False
        if run and isinstance(part, Token) and part.text is None:
            spared += 1
        elif isinstance(part, Run):
            if run:  # Of two runs in a row, the first takes one child.
                at += 1
                if at == len(children) or not _bind_run(run, children[start:at], spared, bound):
                    return False
            run, start, spared = part, at, 0
        else:
            while not fits(part, children[at], bound):
                passable = run or (isinstance(part, Token) and not children[at].is_named)
                at += 1
                if not passable or at == len(children):
                    return False
            if run and not _bind_run(run, children[start:at], spared, bound):
                return False
            run, at = None, at + 1
    return run is None or _bind_run(run, children[start:], spared, bound)


def _bind_run(run: Run, nodes: list[Node], spared: int, bound: Bound) -> bool:
    """The last nodes of a run are left to the punctuation that follows it in the pattern."""
    return _bind(run, [node for node in nodes[: max(0, len(nodes) - spared)] if node.is_named], bound)


def _bind(variable: Hole | Run, nodes: list[Node], bound: Bound) -> bool:
    key = type(variable), variable.name
    if key in bound and not _same_code(bound[key], nodes):
        return False
    if variable.name:
        bound[key] = nodes
    return True


def _same_code(first: list[Node], second: list[Node]) -> bool:
    """Alike but for layout. Where either node has no named child, their texts decide."""
    pending = [(first, second)]
    while pending:
        ones, others = pending.pop()
        if len(ones) != len(others):
            return False
        for one, other in zip(ones, others, strict=True):
            if one.named_child_count and other.named_child_count:
                if one.kind_id != other.kind_id:
                    return False
                pending.append((one.children, other.children))
            elif one.text != other.text:
                return False
    return True
