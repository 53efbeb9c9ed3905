"""Small edits of a Python module, made by mutmut's operators.

mutmut's own runner is not used: it runs pytest for each mutant, and leaves out constants and decorated functions,
where much of the reference's behaviour is.
"""

import hashlib
import itertools
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider, WhitespaceInclusivePositionProvider
from mutmut.mutation.mutators import mutation_operators


@dataclass(frozen=True)
class Edit:
    name: str
    """`file/function/operator-hash`. The hash is of the edited lines alone, so it outlasts changes around them."""
    module: str
    place: tuple[int, int]
    """Line and column."""
    span: tuple[int, int]
    text: str
    """What stands in place of the span."""
    before: str
    after: str
    in_raise: bool
    """It is part of the exception in a `raise`, whose kind and words no check compares."""

    def apply(self, source: str) -> str:
        return source[: self.span[0]] + self.text + source[self.span[1] :]


def of_module(module: str, source: str) -> list[Edit]:
    wrapper = MetadataWrapper(cst.parse_module(source), unsafe_skip_copy=True)
    places, spans = wrapper.resolve(PositionProvider), wrapper.resolve(WhitespaceInclusivePositionProvider)
    starts = [0, 0, *itertools.accumulate(len(line) + 1 for line in source.split("\n"))]
    file = module.partition(".")[2].replace(".", "/")
    edits: list[Edit] = []
    seen: Counter[str] = Counter()
    for node, owner, in_raise in _walk(wrapper.module, "", False):
        for kind, new in _mutated(node):
            start, end = (starts[at.line] + at.column for at in (spans[node].start, spans[node].end))
            text, place = wrapper.module.code_for_node(new), places[node].start
            if isinstance(node, cst.BaseCompoundStatement):
                text = textwrap.indent(text, " " * place.column)
            head = source[source.rfind("\n", 0, start) + 1 : start]
            tail = source[end - 1 : source.find("\n", end - 1)][1:]
            before, after = (" ".join((head + middle + tail).split()) for middle in (source[start:end], text))
            seen[what := f"{owner}\n{before}\n{after}"] += 1
            digest = hashlib.sha256(f"{what}\n{seen[what]}".encode()).hexdigest()[:6]
            name = f"{file}/{owner or 'top'}/{kind.partition('.')[0]}-{digest}"
            edits.append(Edit(name, module, (place.line, place.column), (start, end), text, before, after, in_raise))
    return edits


def _mutated(node: cst.CSTNode) -> Iterator[tuple[str, cst.CSTNode]]:
    for kind_of_node, kind, operator in mutation_operators:
        if isinstance(node, kind_of_node):
            yield from ((kind, new) for new in operator(node))


def _walk(node: cst.CSTNode, owner: str, in_raise: bool) -> Iterator[tuple[cst.CSTNode, str, bool]]:
    """Each node that does something when the code runs, with the name of the function or constant that it is in."""
    if isinstance(node, cst.Annotation | cst.Decorator | cst.BaseParenthesizableWhitespace | cst.TrailingWhitespace):
        return
    if isinstance(node, cst.FunctionDef | cst.ClassDef):
        owner = f"{owner}.{node.name.value}".lstrip(".")
    elif isinstance(node, cst.Assign | cst.AnnAssign) and not owner:
        target = node.targets[0].target if isinstance(node, cst.Assign) else node.target
        owner = target.value if isinstance(target, cst.Name) else ""
        is_type = isinstance(node.value, cst.Subscript) and getattr(node.value.value, "value", None) == "Literal"
        if is_type or owner == "__all__":
            return
    yield node, owner, in_raise
    for child in node.children:
        yield from _walk(child, owner, in_raise or isinstance(node, cst.Raise))
