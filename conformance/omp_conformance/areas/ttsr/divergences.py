"""Where the reference knowingly gives another answer than omp. Reasons: divergences.yaml."""

import contextlib

from tree_sitter import Node

from omp_conformance.protocol.messages import Answer, Request
from omp_reference.internal.languages import AST_GREP, Language, Unparsable, parse

from .languages import needed, patterns_of


def _missing_grammar(request: Request, got: Answer, expected: Answer) -> bool:
    """The reference must refuse. Neither `triggered` nor its opposite is excused."""
    return got.kind == "no_grammar" and any(language.package is None for language in needed(request))


def _error_recovery(request: Request, got: Answer, expected: Answer) -> bool:
    """A miss is excused in code that does not parse, and a match for a pattern in which the parser made up a name."""
    if request.op != "ttsr.match" or not got.ok or expected.ok != {"triggered": not got.ok["triggered"]}:
        return False
    for language in (one for one in needed(request) if one.package == AST_GREP):
        with contextlib.suppress(Unparsable):
            if not got.ok["triggered"]:
                return _tree(language, request.args["text"]).has_error
            return any(_lacks_a_name(_tree(language, one.replace("$", language.sigil))) for one in patterns_of(request))
    return False


def _tree(language: Language, text: str) -> Node:
    return parse(language, text.encode(errors="replace").decode())


def _lacks_a_name(root: Node) -> bool:
    pending = list(root.children)
    while pending:
        node = pending.pop()
        if node.is_missing and node.is_named:
            return True
        pending += node.children
    return False


DIVERGENCES = {"missing-grammar": _missing_grammar, "error-recovery": _error_recovery}
