"""Where the reference knowingly gives another answer than omp. Reasons: divergences.yaml."""

import contextlib

from omp_conformance.protocol.messages import Answer, Request
from omp_reference.internal.languages import AST_GREP, Unparsable, parse

from .languages import needed


def _missing_grammar(request: Request, got: Answer, expected: Answer) -> bool:
    """The reference must refuse. Neither `triggered` nor its opposite is excused."""
    return got.kind == "no_grammar" and any(language.package is None for language in needed(request))


def _error_recovery(request: Request, got: Answer, expected: Answer) -> bool:
    """Only a miss is excused, and only in code that does not parse."""
    if (got.ok, expected.ok) != ({"triggered": False}, {"triggered": True}):
        return False
    code = request.args["text"].encode(errors="replace").decode()
    with contextlib.suppress(Unparsable):
        return any(one.package == AST_GREP and parse(one, code).has_error for one in needed(request))
    return False


DIVERGENCES = {"missing-grammar": _missing_grammar, "error-recovery": _error_recovery}
