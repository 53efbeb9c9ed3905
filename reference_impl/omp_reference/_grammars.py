"""Syntax trees, for Hashline and stream rules alike. A grammar is loaded when a text first needs it.

A tree of broken code depends on the exact releases of the grammar and of tree-sitter, so pyproject.toml pins omp's
own wherever a wheel has them. docs/languages.md says where each comes from.
"""

import functools
import importlib
import warnings
from typing import cast

import tree_sitter

from ._c_locale import c_locale
from ._languages import AST_GREP, BUNDLE, Language
from ._scanners import overflow

_FREE_MICROSECONDS = 5_000_000
_MICROSECONDS_PER_BYTE = 50
"""A hundred times what a parse takes. Counting steps would be better, but that crashes this release of tree-sitter."""


class MissingGrammarError(LookupError):
    """The answer depends on a syntax tree, in a language that omp parses and the reference cannot."""


class Unparsable(ValueError):
    """The text would crash its grammar or keep it busy without end, here as in omp."""


@c_locale()
def parse(language: Language, text: str) -> tree_sitter.Node:
    """The root of the text's tree."""
    if language.package is None:
        raise MissingGrammarError(f"omp parses {language.name}, and the reference has no grammar for it")
    if reason := overflow(language.name, text):
        raise Unparsable(reason)
    if language.package == AST_GREP:
        from . import _ast_grep  # Tens of megabytes, which other languages do not need.

        return cast(tree_sitter.Node, _ast_grep.parse(language.name, text))
    data = text.encode()
    limit = _FREE_MICROSECONDS + _MICROSECONDS_PER_BYTE * len(data)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # The time limit, and two older wheels.
        parser = tree_sitter.Parser(_load(language.name, language.package), timeout_micros=limit)
    try:
        return parser.parse(data).root_node
    except ValueError:
        raise Unparsable(f"the {language.name} grammar does not come to an end on it") from None


@functools.cache
def _load(name: str, source: str) -> tree_sitter.Language:
    package, _, function = source.partition(":")
    module = importlib.import_module(package)
    if package == BUNDLE:
        return cast(tree_sitter.Language, module.get_language(function or name))
    return tree_sitter.Language(getattr(module, function or "language")())
