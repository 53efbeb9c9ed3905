"""How the model should use memory: in omp's words if omp's package is on this machine, else in ours."""

import contextlib
import os
from collections.abc import Iterator

from .. import _js
from . import _files

_PACKAGE = os.path.join("node_modules", "@oh-my-pi", "pi-coding-agent")
_TEMPLATE = os.path.join("src", "prompts", "memories", "read-path.md")

OURS = (
    "These notes come from earlier work on this project, and may be out of date. "
    "Check them against the repository before you rely on them. Where they disagree with it or with the user, "
    "the notes are wrong. memory_read has more, such as MEMORY.md and skills/: the path memory://root lists the files."
)


def usage_rules() -> str:
    for package in _packages():
        with contextlib.suppress(OSError):
            template = _js.read_text(_files.content(os.path.join(package, _TEMPLATE)) or b"")
            # The rules are the whole lines above the template's first slot.
            if rules := _js.trim(template.partition("{{")[0].rpartition("\n")[0]):
                return f"{rules}\nHere, memory_read reads those files: give it the memory:// address as `path`."
    return OURS


def _packages() -> Iterator[str]:
    """Never by a relative path: a checked-out project must not supply the rules."""
    for folder in filter(os.path.isabs, os.get_exec_path()):
        program = os.path.join(folder, "omp")
        if os.path.islink(program):
            yield os.path.dirname(os.path.dirname(os.path.realpath(program)))
        if os.path.isfile(program + ".cmd"):
            yield os.path.join(folder, _PACKAGE)
    bun = os.environ.get("BUN_INSTALL") or os.path.expanduser("~/.bun")
    if os.path.isabs(bun):
        yield os.path.join(bun, "install", "global", _PACKAGE)
