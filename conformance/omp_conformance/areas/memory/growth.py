"""How far the arguments of the memory operations grow."""

import re

from omp_conformance.inputs.growth import Growth
from omp_conformance.protocol.messages import Json

_LESSON = {"content": 40_000, "context": 20_000}
_FILES = {"file": "*learned.md", "summary": "*memory_summary.md"}


def _says_all(args: Json) -> bool:
    """omp completes a relative `cwd`, or `C:name` on Windows, from its own process, of which a request says nothing."""
    if args["platform"] != "win32":
        return bool(args["cwd"].startswith("/"))
    return not any(re.match(r"\s*[A-Za-z]:(?![/\\])", value) for value in args["env"].values())


GROWTH = {
    "memory.redact": Growth(telling=lambda args, ok: ok["text"] != args["text"], effort=2),
    "memory.learn": Growth(longest=_LESSON, kept_in=_FILES),
    "memory.inject": Growth(kept_in=_FILES),
    "memory.inject_within": Growth(kept_in=_FILES, effort=0.5),
    "memory.project_key": Growth(longest={"cwd": 1000}, effort=2),
    "memory.root": Growth(longest=dict.fromkeys(("env.*", "home", "cwd", "existing.*"), 400), answerable=_says_all),
}
