"""Where the reference knowingly gives another answer than omp. Reasons: divergences.yaml."""

import re
from pathlib import PurePosixPath

from omp_conformance.protocol.messages import Answer, Request

from . import features

_EXTENSIONS = """
    astro c++ cc cfg clj cljc cljs cmake conf cpp cs cu cuh cxx dart diff dockerfile edn el erl ex exs
    f03 f08 f90 f95 F03 F08 F90 F95 gql graphql hcl hh hpp hrl hs ini ino jl kt ktm kts lua m mak mk ml nix
    odin patch php plist properties proto ps1 psm1 r sbt sc scala sol sql star sv svelte svg svh swift tf
    tfvars tla v vh vue xml xsl xslt zig
"""
_NAMES = """
    .emacs CMakeLists.txt Containerfile containerfile Dockerfile dockerfile GNUmakefile Justfile justfile
    Makefile makefile
"""
_NEEDS_GRAMMAR = re.compile(r"\d\W*\*|^\s*(?:PUT|\d)", re.MULTILINE)
"""A block, or a hunk that writes lines and so may be repaired."""

_SMALL = 10_000


def _only_omp_parses(path: str) -> bool:
    file = PurePosixPath(path)
    return (
        file.suffix[1:] in _EXTENSIONS.split()
        or file.name in _NAMES.split()
        or file.name.startswith(("Dockerfile.", "dockerfile."))
    )


def _paths(request: Request) -> list[str]:
    return [path for path, _ in features.headers(request.args)] if request.op == "hashline.apply" else []


def _missing_grammar(request: Request, got: Answer, expected: Answer) -> bool:
    return (
        got.kind in (None, "no_block", "ambiguous")
        and any(map(_only_omp_parses, _paths(request)))
        and _NEEDS_GRAMMAR.search(request.args["patch"]) is not None
    )


def _notebook(request: Request, got: Answer, expected: Answer) -> bool:
    return got.kind == "protected_file" and any(path.endswith(".ipynb") for path in _paths(request))


def _limits(request: Request, got: Answer, expected: Answer) -> bool:
    """Only what would crash a grammar makes a small request too large; any other such refusal of one is a fault."""
    return got.kind == "too_large" and (len(str(request.args)) > _SMALL or "cannot be checked" in got.message)


DIVERGENCES = {"missing-grammar": _missing_grammar, "notebook": _notebook, "limits": _limits}
