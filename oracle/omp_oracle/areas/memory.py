"""Project memory: the write, the prompt, the key and the root."""

from ..pinned import SCOPE
from ..slices import EntryPoint, Recipe, cut
from ..upstream import Upstream
from . import Build, Surface

SURFACE = Surface(
    settings=("memory.*", "memories.*", "autolearn.*"),
    tools=("learn", "read"),
    words=r"\bmemor(y|ies)\b|\b(auto-?)?learn|\blessons?\b",
)

_INDEX = "src/memories/index.ts"

_MEMORY = Recipe(
    "memory",
    {
        "learn": EntryPoint(("saveLearnedLesson",), _INDEX),
        "redact": EntryPoint(("redactMemorySecrets", "redactSecrets"), _INDEX),
        "folder": EntryPoint(("getMemoryRoot",), _INDEX),
        "prompt": EntryPoint(("buildMemoryToolDeveloperInstructions",), _INDEX),
    },
    supplied=("getMemoriesDir", "logger", "register"),
)

# This code reads its machine when it is imported, so it is a slice of its own that is loaded for each case.
_ROOT = Recipe(
    "memory-root",
    {
        "agent": EntryPoint(("getAgentDir",), "src/dirs.ts", f"{SCOPE}pi-utils"),
        "memories": EntryPoint(("getMemoriesDir",), "src/dirs.ts", f"{SCOPE}pi-utils"),
    },
    supplied=("node:fs", "node:os", "node:path"),
)


def build(upstream: Upstream) -> Build:
    return Build("memory", (cut(upstream, _MEMORY), cut(upstream, _ROOT)))
