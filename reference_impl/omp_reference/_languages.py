"""The languages that omp parses, and how a file's name leads to one.

Hashline and stream rules go by different lists. For an edit, the extension's letter case matters and some whole names
count, such as `Makefile`. For a rule only the extension counts, in any case, and a language's own name serves as one.

Upstream: `from_extension`, `LANG_ALIASES` and each language's `expando_char` in pi-ast's language/mod.rs.
"""

import posixpath
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from . import _js

BUNDLE = "semble_grammars"
AST_GREP = "ast_grep_py"


class Language(NamedTuple):
    name: str
    package: str | None
    """The Python package with its tree-sitter grammar, and after a colon its name there, if that is another."""
    sigil: str
    """What stands for the `$` of a pattern's variables, so that the grammar takes them for names."""
    extensions: str
    """Those that both edits and rules know."""
    for_edits: str = ""
    for_rules: str = ""
    files: str = ""
    """Whole names, for edits."""


_SPACE = _js.WHITESPACE.replace("\ufeff", "\x85")
"""Unicode's White_Space, which native code trims."""
_WIDE = "\U00010000"
_PROFILES = """
    profile bashrc kshrc mkshrc shrc zshrc zshenv zprofile zlogin zlogout zsh_aliases
    bash_profile bash_login bash_logout bash_aliases
"""
_SHELL_FILES = " ".join(f"{name} .{name}" for name in _PROFILES.split())
_DOCKER_FILES = "Dockerfile dockerfile Containerfile containerfile"

LANGUAGES = (
    Language("astro", BUNDLE, "$", "astro"),
    Language(
        "bash", "tree_sitter_bash", "$", "sh bash zsh ksh bats", "cgi fcgi command env tmux tool", "", _SHELL_FILES
    ),
    Language("c", "tree_sitter_c", _WIDE, "c h"),
    Language("clojure", BUNDLE, "$", "clj cljc cljs edn", for_rules="clojurescript"),
    Language("cmake", BUNDLE, "µ", "cmake", files="CMakeLists.txt"),
    Language("cpp", "tree_sitter_cpp", _WIDE, "cpp c++ cc cu cuh cxx hh hpp ino"),
    Language("csharp", "tree_sitter_c_sharp", "µ", "cs", for_rules="c#"),
    Language("css", "tree_sitter_css", "_", "css", "scss"),
    Language("dart", AST_GREP, "$", "dart"),
    Language("diff", None, "$", "diff patch"),
    Language("dockerfile", BUNDLE, "µ", "dockerfile", for_rules="docker containerfile", files=_DOCKER_FILES),
    Language("elisp", None, "$", "el", for_rules="emacs-lisp emacslisp", files=".emacs"),
    Language("elixir", "tree_sitter_elixir", "µ", "ex exs"),
    Language("erlang", BUNDLE, "µ", "erl hrl"),
    Language("fortran", "tree_sitter_fortran", _WIDE, "f90 f95 f03 f08", "F90 F95 F03 F08"),
    Language("go", "tree_sitter_go", "µ", "go", for_rules="golang"),
    Language("graphql", BUNDLE, "$", "graphql gql"),
    Language("haskell", "tree_sitter_haskell", "µ", "hs"),
    Language("hcl", BUNDLE, "µ", "tf hcl tfvars", for_rules="terraform"),
    Language("html", "tree_sitter_html", "z", "html htm xhtml"),
    Language("ini", BUNDLE, "µ", "ini cfg conf properties", for_rules="config"),
    Language("java", "tree_sitter_java", "$", "java"),
    Language("javascript", "tree_sitter_javascript", "$", "js jsx cjs mjs"),
    Language("json", "tree_sitter_json", "$", "json"),
    Language("julia", "tree_sitter_julia", "µ", "jl"),
    Language("just", BUNDLE, "µ", "", for_rules="justfile", files="justfile Justfile"),
    Language("kotlin", AST_GREP, "µ", "kt ktm kts"),
    Language("lua", "tree_sitter_lua", "$", "lua"),
    Language("make", "tree_sitter_make", "µ", "mk mak", "", "makefile gnumake", "Makefile makefile GNUmakefile"),
    Language("markdown", BUNDLE, "$", "md markdown mdx"),
    Language("nix", BUNDLE, "_", "nix"),
    Language("objc", "tree_sitter_objc", _WIDE, "m", for_rules="mm obj-c objective-c"),
    Language("ocaml", "tree_sitter_ocaml:language_ocaml", "µ", "ml"),
    Language("odin", "tree_sitter_odin", "µ", "odin"),
    Language("php", f"{BUNDLE}:php_only", "µ", "php"),
    Language("powershell", "tree_sitter_powershell", "µ", "ps1 psm1"),
    Language("proto", None, "µ", "proto", for_rules="protobuf"),
    Language("python", "tree_sitter_python", "µ", "py py3 pyi", "bzl"),
    Language("r", BUNDLE, "µ", "r"),
    Language("regex", "tree_sitter_regex", "$", "", for_rules="re"),
    Language("ruby", "tree_sitter_ruby", "µ", "rb rbw gemspec"),
    Language("rust", "tree_sitter_rust", "µ", "rs"),
    Language("scala", "tree_sitter_scala", "$", "scala sbt sc"),
    Language("solidity", "tree_sitter_solidity", "$", "sol"),
    Language("sql", "tree_sitter_sql", "µ", "sql"),
    Language("starlark", "tree_sitter_starlark", "µ", "star", for_rules="bzl bazel skylark"),
    Language("svelte", BUNDLE, "$", "svelte"),
    Language("swift", "tree_sitter_swift", "µ", "swift"),
    Language("tlaplus", "tree_sitter_tlaplus", "µ", "tla", for_rules="tla+ pluscal pcal"),
    Language("toml", "tree_sitter_toml", "$", "toml"),
    Language("tsx", "tree_sitter_typescript:language_tsx", "$", "tsx"),
    Language("typescript", "tree_sitter_typescript:language_typescript", "$", "ts cts mts"),
    Language("verilog", "tree_sitter_verilog", "µ", "v sv svh vh", for_rules="systemverilog"),
    Language("vue", BUNDLE, "$", "vue"),
    Language("xml", "tree_sitter_xml:language_xml", "$", "xml xsl xslt svg plist"),
    Language("yaml", "tree_sitter_yaml", "$", "yaml yml"),
    Language("zig", "tree_sitter_zig", "µ", "zig"),
)

_BY_FILE = {name: one for one in LANGUAGES for name in one.files.split()}
_FOR_EDITS = {word: one for one in LANGUAGES for word in f"{one.extensions} {one.for_edits}".split()}
_FOR_RULES = {word: one for one in LANGUAGES for word in f"{one.extensions} {one.for_rules} {one.name}".split()}


def for_edit(path: str) -> Language | None:
    """The language in which Hashline looks for a file's blocks and judges its repairs."""
    name = PurePosixPath(path).name
    if name.startswith(("Dockerfile.", "dockerfile.")):
        name = "Dockerfile"
    return _BY_FILE.get(name) or _FOR_EDITS.get(extension(name))


def for_rule(paths: Iterable[str]) -> Language | None:
    """The language in which an `astCondition` reads a call's code: that of the first path with an extension."""
    names = (posixpath.basename(path.replace("\\", "/").rstrip("/")) for path in paths)
    return _FOR_RULES.get(next(filter(None, map(extension, names)), "").lower().strip(_SPACE))


def extension(name: str) -> str:
    """Without its dot. `.env` has none, but `..env` has one."""
    stem, _, last = name.rpartition(".")
    return last if stem else ""
