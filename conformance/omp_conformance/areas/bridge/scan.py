"""Finding, without running it, every place where the bridge's source could delete or truncate a file."""

import ast
from collections.abc import Iterator
from pathlib import Path

import omp_reference
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Outcome, require_equal

LIBRARY = Path(omp_reference.__file__).parent

ALLOWED = [
    # Writes the plugin's own package when it is installed; dsh never runs this.
    "bridge/_package.py export_plugin: write_bytes",
    "bridge/_package.py export_plugin: write_text",
    "bridge/_replacing.py Replacer: os.replace",
    "bridge/_replacing.py _create: os.replace",
    "bridge/_replacing.py _discard: unlink",
    "bridge/plugin/index.js: defineTool from @deepseek-ai/dsh-tools",
    "bridge/plugin/options.js: readFileSync from node:fs",
    # These start the bridge's Python, and nothing else.
    "bridge/plugin/python.js: execFile from node:child_process",
    "bridge/plugin/python.js: execFileSync from node:child_process",
    "bridge/plugin/python.js: readFileSync from node:fs",
]

_HARMFUL = {
    *("unlink", "remove", "rmdir", "removedirs", "rename", "renames", "truncate", "ftruncate", "O_TRUNC"),
    *("write_bytes", "write_text", "system", "popen", "posix_spawn", "execv", "execve"),
    *("shutil", "subprocess", "tempfile", "ctypes", "importlib", "eval", "exec", "__import__"),
}
_WAYS_AROUND_IMPORT = {"require", "eval", "Function", "getBuiltinModule", "binding", "Bun", "Deno"}


def check(context: Context) -> Outcome:
    files = [
        path
        for pattern in ("*.py", "memory/*.py", "bridge/**/*.py", "bridge/**/*.*js")
        for path in LIBRARY.glob(pattern)
    ]
    found = sorted(f"{path.relative_to(LIBRARY)}{risk}" for path in files for risk in risks(path))
    require_equal("the calls that can harm a file are not the known ones", expected=ALLOWED, got=found)
    return Outcome(inputs=len(files))


def risks(path: Path) -> Iterator[str]:
    if path.suffix != ".py":
        yield from (f": {risk}" for risk in _in_javascript(path.read_text("utf-8")))
        return
    for statement in ast.parse(path.read_bytes()).body:
        for node in ast.walk(statement):
            yield from (f" {getattr(statement, 'name', 'top')}: {risk}" for risk in _in_python(node))


def _in_python(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Attribute(ast.Name("os"), "replace"):
            yield "os.replace"
        case ast.Attribute(attr=name) | ast.Name(name) | ast.ImportFrom(name) if name in _HARMFUL:
            yield str(name)
        case ast.alias(name) if name in _HARMFUL or name == "replace":
            yield name
        # Text's `replace` takes two arguments; a path's takes one.
        case ast.Call(ast.Attribute(attr="replace"), [_]):
            yield "replace"
        case ast.Call(ast.Name("open"), [_, *modes]) | ast.Call(ast.Attribute(attr="open"), modes):
            named = [keyword.value for keyword in node.keywords if keyword.arg == "mode"]
            for mode in [*modes, *named]:
                if isinstance(mode, ast.Constant) and mode.value in ("w", "wb", "wt", "w+", "wb+", "w+b"):
                    yield "open to truncate"
            if isinstance(node.func, ast.Name) and not all(type(m) is ast.Constant for m in modes + named):
                yield "open with a computed mode"


def _in_javascript(source: str) -> Iterator[str]:
    """JavaScript reaches files only through what it imports, so every outside import counts."""
    from ast_grep_py import SgRoot

    tree = SgRoot(source, "javascript").root()
    for statement in [*tree.find_all(kind="import_statement"), *tree.find_all(kind="export_statement")]:
        origin = statement.field("source")
        if origin and not (module := origin.text()[1:-1]).startswith("./"):
            names = [name.text() for name in statement.find_all(kind="identifier")]
            yield from (f"{name} from {module}" for name in names or ["all"])
    for kind in ("identifier", "property_identifier"):
        yield from (name.text() for name in tree.find_all(kind=kind) if name.text() in _WAYS_AROUND_IMPORT)
    yield from ("import()" for _ in tree.find_all(pattern="import($$$)"))
