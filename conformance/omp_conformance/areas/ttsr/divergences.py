"""The ways in which its libraries keep the reference from omp's answer. Reasons: divergences.yaml."""

from omp_conformance.protocol.messages import Answer, Request
from omp_reference.internal.ttsr import matches
from omp_reference.ttsr import parse_rule

_ONLY_IN_OMP = """
    astro bazel bzl cfg clj cljc cljs clojure cmake conf config containerfile diff docker dockerfile edn el
    elisp emacs-lisp erl erlang f03 f08 f90 f95 fortran gnumake hrl ini jl julia just justfile m make makefile
    mk ml mm objc objective-c ocaml odin patch powershell properties proto protobuf ps1 psm1 r regex sql star
    starlark sv svelte svh systemverilog tla tla+ tlaplus toml v verilog vh vue
"""


def _one_side_fires(request: Request, fired: Answer, silent: Answer) -> bool:
    if (fired.ok, silent.ok) != ({"triggered": True}, {"triggered": False}):
        return False
    return bool(parse_rule("rule", request.args["rule"]).ast_conditions)


def _missing_grammar(request: Request, got: Answer, expected: Answer) -> bool:
    extension = (request.args.get("path") or "").rpartition(".")[2].lower()
    return _one_side_fires(request, expected, got) and extension in _ONLY_IN_OMP.split()


def _comment_inside_match(request: Request, got: Answer, expected: Answer) -> bool:
    if not _one_side_fires(request, got, expected):
        return False
    patterns = parse_rule("rule", request.args["rule"]).ast_conditions
    pending = list(matches(request.args["text"], [request.args.get("path") or ""], patterns))
    for node in pending:
        pending += node.children()
    return any("comment" in node.kind() for node in pending)


DIVERGENCES = {
    "missing-grammar": _missing_grammar,
    "comment-inside-match": _comment_inside_match,
}
