"""npm packages in the cache."""

import json
import logging
import os
import tarfile
import tempfile
import time
from pathlib import Path

from . import cache, npm, pinned
from .errors import SetupError

ASK_AGAIN_AFTER = 24 * 3600

log = logging.getLogger(__name__)


def fetch(name: str, version: str) -> Path:
    """One package, unpacked, without its dependencies. A pinned one must have the committed hash."""
    spec = f"{name}@{version}"

    def build(folder: Path) -> None:
        log.info("Fetching %s", spec)
        with tempfile.TemporaryDirectory(dir=folder) as download:
            tarball = npm.pack(spec, Path(download))
            require_hash(spec, npm.integrity(tarball))
            with tarfile.open(tarball) as archive:
                archive.extractall(folder, filter=_without_top_folder)

    return cache.entry(f"packages/{_folder_name(spec)}", build)


def fetch_if_served(name: str, version: str) -> Path | None:
    """As `fetch`, or None. A refusal is remembered for a day, and while the registry is out of reach."""
    refused = cache.root() / "packages" / f"{_folder_name(f'{name}@{version}')}.not-served"
    if refused.exists() and time.time() - refused.stat().st_mtime < ASK_AGAIN_AFTER:
        return None
    try:
        folder = fetch(name, version)
    except npm.NotServed:
        refused.touch()
        return None
    except SetupError:
        if refused.exists():
            return None
        raise
    refused.unlink(missing_ok=True)
    return folder


def install(name: str, wanted: str) -> Path:
    """A package with its dependencies, at the newest version in the range `wanted` when first fetched."""

    def build(folder: Path) -> None:
        log.info("Installing %s@%s", name, wanted)
        (folder / "package.json").write_text(json.dumps({"dependencies": {name: wanted}}))
        npm.run("install", "--omit=optional", "--no-package-lock", cwd=folder)

    return cache.entry(f"installs/{_folder_name(f'{name}@{wanted}')}", build) / "node_modules" / name


def link(place: Path, target: Path) -> None:
    """Link to another cache entry in a way that survives moving the cache."""
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(os.path.relpath(target, place.parent))


def require_hash(name: str, found: str) -> None:
    expected = pinned.hashes().get(name, found)
    if found != expected:
        raise SetupError(f"{name} is not the pinned package: its hash is {found}, not {expected}")


def _folder_name(spec: str) -> str:
    return spec.lstrip("@").replace("/", "+")


def _without_top_folder(member: tarfile.TarInfo, destination: str) -> tarfile.TarInfo | None:
    inner = member.name.partition("/")[2]
    return tarfile.data_filter(member.replace(name=inner), destination) if inner and member.isfile() else None
