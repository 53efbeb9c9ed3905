"""A rule's `astCondition`: ast-grep patterns, in the language that the file's extension names."""

import contextlib
import logging
import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from omp_reference import _js
from omp_reference._scanners import overflow

if TYPE_CHECKING:
    from ast_grep_py import SgNode

_EXTENSIONS = {
    "bash": "bats ksh sh zsh",
    "c": "h",
    "cpp": "c++ cc cu cuh cxx hh hpp ino",
    "csharp": "c# cs",
    "css": "",
    "dart": "",
    "elixir": "ex exs",
    "go": "golang",
    "haskell": "hs",
    "hcl": "terraform tf tfvars",
    "html": "htm xhtml",
    "java": "",
    "javascript": "cjs js jsx mjs",
    "json": "",
    "kotlin": "kt ktm kts",
    "lua": "",
    "markdown": "md mdx",
    "nix": "",
    "php": "",
    "python": "py py3 pyi",
    "ruby": "gemspec rb rbw",
    "rust": "rs",
    "scala": "sbt sc",
    "solidity": "sol",
    "swift": "",
    "tsx": "",
    "typescript": "cts mts ts",
    "yaml": "yml",
    "zig": "",
}
"""The languages that both omp and ast-grep-py have. A language's name serves as an extension too."""

_LANGUAGES = {extension: name for name, more in _EXTENSIONS.items() for extension in [name, *more.split()]}


def has_structure(code: str, paths: Iterable[str], patterns: Iterable[str]) -> bool:
    """Whether any pattern occurs in the code. The first path that has an extension gives the language."""
    return any(matches(code, paths, patterns))


def matches(code: str, paths: Iterable[str], patterns: Iterable[str]) -> Iterator["SgNode"]:
    """The first match of each pattern that has one."""
    language = _LANGUAGES.get(next(filter(None, map(_extension, paths)), ""))
    if language is None:
        return
    code = _js.well_formed(code)
    if reason := overflow(language, code):
        logging.getLogger(__name__).warning("AST patterns are not tried on this code: %s", reason)
        return
    from ast_grep_py import SgRoot  # Tens of megabytes of grammars, which most rules never need.

    root = SgRoot(code, language).root()
    for pattern in map(_js.well_formed, patterns):
        if language == "zig" and re.search(r"\$\w", pattern):  # omp finds no named metavariable there.
            continue
        for reading in _readings(pattern, language):
            with contextlib.suppress(RuntimeError):  # Read this way, the pattern is not one node.
                yield from filter(None, [root.find(pattern=reading)])
                break


def _readings(pattern: str, language: str) -> Iterator[Any]:
    """Ways to read a pattern, of which the first that compiles counts."""
    yield "$A" if re.fullmatch(r"\$\$\$[A-Z_0-9]*", pattern) else pattern
    if language == "json":  # A member without its braces.
        quoted = re.sub(r'("(?:\\.|[^"\\])*")|(\$+\w*)', lambda match: match[1] or f'"{match[2]}"', pattern)
        yield {"context": f"{{ {quoted} }}", "selector": "pair"}


def _extension(path: str) -> str:
    stem, _, extension = posixpath.basename(path.replace("\\", "/").rstrip("/")).rpartition(".")
    return extension.lower() if stem else ""
