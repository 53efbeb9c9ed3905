"""What of the reference is edited, and for which area it counts."""

import fnmatch
import importlib.util
from pathlib import Path

import omp_reference
from omp_conformance.protocol import operations

from .edits import Edit

AREAS = {
    "memory": ("memory", "_js", "_releases"),
    "hashline": ("hashline", "_ast_grep", "_c_locale", "_grammars", "_kotlin", "_languages", "_scanners"),
    "ttsr": ("ttsr",),
    "isolation": ("isolation",),
}
"""A module that areas share counts for one of them, and gets the requests of all. The bridge is no part of omp."""

LEFT_OUT = {
    "no operation reads this machine's settings or .env files": ["memory/_dotenv/*", "memory/_settings/*"],
    "it serves only the bridge": ["memory/_injection/tokens_left/*", "memory/_lessons/LONGEST_LINE/*"],
    "it serves only the suite, which asks it what features a patch uses": ["hashline/_survey/*"],
    "the library's safe merge, and how it runs git and takes back a write: omp has none of these": [
        "isolation/_merging/*",
        "isolation/_git/*",
        "isolation/_transaction/[!P]*",
        "isolation/_workspace/Workspace._stashed/*",
        "isolation/_snapshots/Snapshots.merged/*",
        "isolation/_snapshots/Snapshots.last_commit/*",
    ],
    "real processes are checked by isolation/process/*, which sends no recorded requests": [
        "isolation/_owner/Processes.exists/*",
        "isolation/_owner/Processes.report/*",
    ],
    "the protocol asks about one release at a time, here the pin": ["_releases/*"],
}
"""Shell patterns over the names of mutants, by the reason."""


def why_left_out(edit: Edit) -> str | None:
    if edit.in_raise:
        return "the kind and the words of a refusal are not compared"
    reasons = (why for why, patterns in LEFT_OUT.items() for one in patterns if fnmatch.fnmatchcase(edit.name, one))
    return next(reasons, None)


def askers(module: str, area: str) -> list[str]:
    """The areas whose requests a mutant of this module gets."""
    return [area] if module.split(".")[1] in AREAS else list(AREAS)


def modules(area: str) -> dict[str, str]:
    """The sources of an area's modules, by their names."""
    top = Path(omp_reference.__file__).parent
    found = {}
    for file in sorted(top.rglob("*.py")):
        parts = file.relative_to(top).with_suffix("").parts
        if parts[0] in AREAS[area]:
            found[".".join(("omp_reference", *parts)).removesuffix(".__init__")] = file.read_text("utf-8")
    return found


def sources() -> dict[str, str]:
    """Of all areas, and of the operations that call them."""
    found: dict[str, str] = {}
    for area in AREAS:
        spec = importlib.util.find_spec(f"{operations.AREAS}.{area}.operations")
        assert spec and spec.origin
        found |= modules(area) | {spec.name: Path(spec.origin).read_text("utf-8")}
    return found
