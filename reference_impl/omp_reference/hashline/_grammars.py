"""Which tree-sitter grammar reads a file. The name alone decides, and letter case matters.

Upstream: `from_extension` in pi-ast's language/mod.rs.
"""

import functools
import importlib
from pathlib import PurePosixPath

from tree_sitter import Language, Node, Parser

from .._scanners import overflow
from ._refusal import Refusal

_EXTENSIONS = {
    "bash": "sh bash zsh ksh bats cgi fcgi command env tmux tool",
    "c": "c h",
    "css": "css scss",
    "go": "go",
    "html": "html htm xhtml",
    "java": "java",
    "javascript": "js jsx cjs mjs",
    "json": "json",
    "markdown": "md markdown mdx",
    "python": "py py3 pyi bzl",
    "ruby": "rb rbw gemspec",
    "rust": "rs",
    "toml": "toml",
    "tsx": "tsx",
    "typescript": "ts cts mts",
    "yaml": "yaml yml",
}
_BY_SUFFIX = {f".{extension}": name for name, known in _EXTENSIONS.items() for extension in known.split()}

_SHELL_PROFILES = frozenset(
    {"profile", "bashrc", "kshrc", "mkshrc", "shrc", "zshrc", "zshenv", "zprofile", "zlogin", "zlogout"}
    | {"bash_profile", "bash_login", "bash_logout", "bash_aliases", "zsh_aliases"}
)


_MAX_CHARACTERS = 4_000_000
"""A tree takes over a hundred times the memory of its text."""


def for_path(path: str) -> str | None:
    file = PurePosixPath(path)
    return "bash" if file.name.removeprefix(".") in _SHELL_PROFILES else _BY_SUFFIX.get(file.suffix)


def parse(grammar: str, text: str) -> Node:
    if len(text) > _MAX_CHARACTERS:
        raise Refusal("too_large", f"its syntax cannot be checked past {_MAX_CHARACTERS:,} characters")
    if reason := overflow(grammar, text):
        raise Refusal("too_large", f"its syntax cannot be checked: {reason}")
    return Parser(_load(grammar)).parse(text.encode()).root_node


@functools.cache
def _load(name: str) -> Language:
    if name in ("typescript", "tsx"):  # One wheel holds both.
        return Language(getattr(importlib.import_module("tree_sitter_typescript"), f"language_{name}")())
    return Language(importlib.import_module(f"tree_sitter_{name}").language())
