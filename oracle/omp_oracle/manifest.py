"""The committed hashes of the pin's files and slices, one file per area."""

import json
from pathlib import Path
from typing import Any

from . import pinned
from .areas import Build


def write(build: Build) -> Path:
    file = _file(build)
    file.write_text(json.dumps(_describe(build), indent=1, sort_keys=True) + "\n")
    return file


def differences(build: Build) -> list[str]:
    """What in a build of the pin is not as committed."""
    if not _file(build).exists():
        return [f"there is no manifest for {build.area}"]
    committed, found = json.loads(_file(build).read_bytes()), _describe(build)
    return [
        f"{kind[:-1]} {name}"
        for kind in ("files", "slices")
        for name in sorted(committed[kind].keys() | found[kind].keys())
        if committed[kind].get(name) != found[kind].get(name)
    ]


def _describe(build: Build) -> dict[str, Any]:
    """Native modules differ by machine, so their packages' hashes in `pins.json` stand for them."""
    return {
        "format": pinned.FORMAT,
        "files": {name: digest for part in build.slices for name, digest in part.sources.items()},
        "slices": {part.name: part.digest for part in build.slices},
    }


def _file(build: Build) -> Path:
    return pinned.FOLDER / "manifest" / f"{build.area}.json"
