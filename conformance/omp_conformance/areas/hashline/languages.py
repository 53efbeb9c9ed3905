"""Which languages a Hashline request is about."""

import re

from omp_conformance.inputs.programs import parses_by_chance
from omp_conformance.protocol.messages import Request
from omp_reference.internal.languages import Language, for_edit

from . import anatomy, conversation

_MAY_NEED_A_TREE = re.compile(r"\s*(?:PUT|\d|CUT.*\*)")
"""A block, or a hunk that writes lines and so may be repaired."""


def by_chance(request: Request) -> bool:
    args, languages = request.args, needed(request)
    if not languages:
        return False
    texts = (
        conversation.versions(args)
        if request.op == "hashline.session"
        else [*args["files"].items(), *args["seen"].items()]
    )
    return any(for_edit(path) in languages and parses_by_chance(for_edit(path), text) for path, text in texts)


def needed(request: Request) -> set[Language]:
    """The languages whose grammars may decide the answer."""
    if request.op == "hashline.session":  # The lines that are shown depend on the tree.
        return {language for path, _ in conversation.versions(request.args) if (language := for_edit(path))}
    if request.op != "hashline.apply":
        return set()
    paths = {path for path, row in anatomy.rows(request.args) if path and _MAY_NEED_A_TREE.match(row)}
    return {language for path in paths if (language := for_edit(path))}
