"""Hashline: the release's own native engine or, before there was one, its TypeScript engine."""

from ..errors import SetupError
from ..pinned import SCOPE
from ..slices import EntryPoint, Recipe, cut
from ..upstream import Upstream
from . import Build, Surface

SURFACE = Surface(
    settings=("edit.*", "read.defaultLimit", "read.summarize.*", "readLineNumbers", "tools.outputMaxColumns"),
    tools=("edit", "read", "write", "grep"),
    words=r"hashline|\bedits?\b",
)

_PACKAGE = f"{SCOPE}hashline"

_TYPESCRIPT = Recipe(
    "hashline",
    {
        "Patch": EntryPoint(("Patch",), "src/input.ts", _PACKAGE),
        "Patcher": EntryPoint(("Patcher",), "src/patcher.ts", _PACKAGE),
        "Snapshots": EntryPoint(("InMemorySnapshotStore",), "src/snapshots.ts", _PACKAGE),
        "Disk": EntryPoint(("NodeFilesystem",), "src/fs.ts", _PACKAGE),
        "tag": EntryPoint(("computeFileHash",), "src/format.ts", _PACKAGE),
        "header": EntryPoint(("formatHashlineHeader",), "src/format.ts", _PACKAGE),
        "numbered": EntryPoint(("formatNumberedLines",), "src/format.ts", _PACKAGE),
        "toLF": EntryPoint(("normalizeToLF",), "src/normalize.ts", _PACKAGE),
        "stripBom": EntryPoint(("stripBom",), "src/normalize.ts", _PACKAGE),
        "blocks": EntryPoint(("nativeBlockResolver",), "src/edit/hashline/block-resolver.ts"),
        "isNotebook": EntryPoint(("isNotebookPath",), "src/edit/notebook.ts"),
        "readEditable": EntryPoint(("readEditFileText",), "src/edit/read-file.ts"),
        "storable": EntryPoint(("serializeEditFileText",), "src/edit/read-file.ts"),
        "requireEditable": EntryPoint(("assertEditableFileContent",), "src/tools/auto-generated-guard.ts"),
    },
    supplied=("getDefault", "isSettingsInitialized", "settings"),
)

_UNUSED = (
    *("@oh-my-pi/omptype", "@oh-my-pi/pi-ai", "@oh-my-pi/pi-catalog/identity", "../config/settings", "../lsp/utils"),
    *("../internal-urls", "../internal-urls/artifact-protocol", "../internal-urls/parse", "../workspace-tree"),
    *("../utils/cpuprofile", "../utils/sample-profile", "../utils/markit", "../utils/video", "../utils/image-resize"),
    *("../utils/image-loading", "../utils/image-question", "../utils/inspect-image-mode", "./context-notes"),
    *("./fetch", "./read-archive", "./read-pdf", "./read-sqlite", "./sqlite-reader", "./read-summary"),
    *("./report-tool-issue", "./resolve", "./xdev"),
    *("../../lsp/client", "../../tools/acp-bridge", "../../tools/fs-cache-invalidation", "./params"),
)
"""Modules for what is no plain file: URLs, archives, pictures, editors and the like. The adapter's do nothing."""

_READING = {
    "Read": EntryPoint(("ReadTool",), "src/tools/read.ts"),
    "sanitize": EntryPoint(("sanitizeText",), "src/sanitize-text.ts", f"{SCOPE}pi-utils"),
}
_AROUND_TOOLS = (
    *_UNUSED,
    *("logger", "prompt", "$env", "$flag", "isMarkdownPath", "InternalUrlRouter", "CONVERTIBLE_EXTENSIONS"),
    *("../../tools/plan-mode-guard", "getDefault", "isSettingsInitialized", "settings"),
)
_TOOLS = Recipe(
    "hashline-tools", _READING | {"store": EntryPoint(("getEditStore",), "src/edit/store.ts")}, _AROUND_TOOLS
)
_TYPESCRIPT_TOOLS = Recipe(
    "hashline-tools",
    _READING | {"edit": EntryPoint(("executeHashlineSingle",), "src/edit/hashline/execute.ts")},
    _AROUND_TOOLS,
)

_FIRST_WITH_THIS_GRAMMAR = 17


def build(upstream: Upstream) -> Build:
    if int(upstream.version.partition(".")[0]) < _FIRST_WITH_THIS_GRAMMAR:
        raise SetupError(f"Hashline is checked from omp {_FIRST_WITH_THIS_GRAMMAR} on, not in {upstream.version}")
    # The engine is the binary, so the pin's may never stand in for it.
    binary, _ = upstream.native_binary()
    if _PACKAGE not in upstream.siblings():
        return Build("hashline", (cut(upstream, _TOOLS),), {"natives": binary}, {"unused": _UNUSED})
    if upstream.own_package(_PACKAGE) is None:
        raise SetupError(f"the Hashline engine of omp {upstream.version} ({_PACKAGE}) is not served")
    return Build(
        "hashline",
        (cut(upstream, _TYPESCRIPT), cut(upstream, _TYPESCRIPT_TOOLS)),
        {"natives": binary},
        {"typescript": True, "unused": _UNUSED},
        notes=(f"omp {upstream.version} edits with its TypeScript engine, {_PACKAGE}",),
    )
