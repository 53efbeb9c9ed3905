"""Starting the Bun process that serves one build over the protocol."""

import json
from pathlib import Path

from . import toolchain
from .areas import Build
from .slices import JS


def command(build: Build, scratch: Path) -> list[str]:
    """The worker's command line, to be run in `scratch` with `toolchain.bun_environment`."""
    slices = {part.name: {"code": str(part.folder / "code"), "entries": part.entries} for part in build.slices}
    config = {
        "area": build.area,
        "scratch": str(scratch),
        "slices": slices,
        "binaries": {name: str(path) for name, path in build.binaries.items()},
        "options": build.options,
        "defaults": build.defaults,
    }
    return [str(toolchain.bun()), "--no-install", str(JS / "worker.ts"), json.dumps(config)]
