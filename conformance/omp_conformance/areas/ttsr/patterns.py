"""AST patterns in every language, each made from a piece of a program by putting variables for some of its parts."""

import json
from random import Random

from hypothesis import strategies as st
from tree_sitter import Node

from omp_conformance.inputs.programs import Programmer, watched_names
from omp_conformance.protocol.messages import Json
from omp_reference.internal.languages import LANGUAGES, Language, parse

_VARIABLES = ("$A", "$A", "$B", "$C", "$_", "$$A", "$$$", "$$$", "$$$A", "$$$R", "$a")


def matches() -> st.SearchStrategy[Json]:
    return st.randoms(use_true_random=True).map(lambda random: match(random, random.choice(LANGUAGES)))


def match(random: Random, language: Language) -> Json:
    """The code is the pattern's own program, or that with a line added or gone, or another."""
    programmer = Programmer(language, random)
    lines = programmer.program()
    pattern = _pattern(random, language, "\n".join(lines) + "\n")
    at = random.randrange(len(lines))
    variants = [lines, lines[:at] + lines[at + 1 :], lines[:at] + programmer.statement() + lines[at:]]
    code = random.choice([*variants, programmer.program()])
    name = random.choice(watched_names(language))
    return {
        "rule": f"---\nastCondition: {json.dumps(pattern)}\n---\nObey.\n",
        "source": "tool",
        "tool": "write",
        "path": name if random.randrange(8) else name.upper(),
        "text": "\n".join(code) + "\n",
    }


def _pattern(random: Random, language: Language, program: str) -> str:
    nodes = _named(parse(language, program))[1:] if language.package else []
    if not nodes:
        return random.choice(program.split("\n"))
    node = random.choice([node for node in nodes if node.named_child_count] or nodes)
    pattern = _text(node)
    for _ in range(random.choice((0, 1, 1, 2, 3))):
        if part := _text(random.choice(_named(node)[1:] or [node])):
            pattern = pattern.replace(part, random.choice(_VARIABLES), random.randint(1, 2))
    return pattern


def _named(root: Node) -> list[Node]:
    nodes = [root]
    for node in nodes:
        nodes += (child for child in node.children if child.is_named)
    return nodes


def _text(node: Node) -> str:
    return (node.text or b"").decode().strip()
