"""Moving the pin."""

import dataclasses
import json
import logging
import tempfile
from pathlib import Path
from typing import Any

from . import npm, pinned, prerequisites, toolchain
from .pinned import OMP, pins

_LOCK_FIELDS = ("version", "integrity", "dependencies", "peerDependencies", "peerDependenciesMeta", "peer")

log = logging.getLogger(__name__)


def write_pins(version: str) -> None:
    """Pin a release and everything that it installs. Nothing is written unless all of it is served."""
    lock = _lock(version)
    hashes = {name: digest for name, digest in pins().hashes.items() if not name.startswith(pinned.SCOPE)}
    for machine in prerequisites.PLATFORMS:
        spec = f"{toolchain.natives_package(machine)}@{version}"
        try:
            hashes[spec] = npm.view(spec, "dist.integrity")
        except npm.NotServed:
            if machine == prerequisites.host():
                raise
            log.info("%s is not served, so it gets no hash", spec)
    moved = dataclasses.replace(pins(), omp=version, hashes=dict(sorted(hashes.items())))
    _write("omp-lock.json", lock)
    _write("pins.json", {"format": pinned.FORMAT, **dataclasses.asdict(moved)})
    pinned.forget()


def _lock(version: str) -> dict[str, Any]:
    """npm's lock for a release, less addresses, and less optional packages, which differ by mirror."""
    with tempfile.TemporaryDirectory() as folder:
        root = {"dependencies": {OMP: version}}
        Path(folder, "package.json").write_text(json.dumps(root))
        npm.run("install", "--package-lock-only", "--lockfile-version=3", cwd=Path(folder))
        locked = json.loads(Path(folder, "package-lock.json").read_bytes())["packages"]
    packages = {
        path: {field: package[field] for field in _LOCK_FIELDS if field in package}
        for path, package in locked.items()
        if path and not package.get("optional")
    }
    return {"lockfileVersion": 3, "requires": True, "packages": {"": root, **packages}}


def _write(name: str, content: object) -> None:
    (pinned.FOLDER / name).write_text(json.dumps(content, indent=1) + "\n")
