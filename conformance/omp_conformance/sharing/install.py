"""Putting the bridge into one of the user's dsh profiles, and taking it out."""

import json
import os
import shlex
import shutil
import tempfile
from pathlib import Path
from typing import Any

from omp_oracle.errors import SetupError
from omp_reference.bridge import export_plugin
from omp_reference.internal.bridge import dsh_home

PACKAGE = "omp-conformance-bridge"
RIVAL = "omp-memory-dsh"
"""It registers the same entry and tools."""


def install(profile: str) -> Path:
    """The profile's folder. Its package.json is written last, so a failure leaves dsh as it was."""
    folder = _folder(profile)
    manifest, bundles = read_manifest(folder)
    if RIVAL in bundles:
        raise SetupError(
            f"the profile has {RIVAL}, whose tools would clash with the bridge's. "
            f"Remove it first: dsh plugin --profile {profile} remove {RIVAL}"
        )
    for copy in _copies(folder):
        _remove(copy)
        export_plugin(copy)
    # With a version here instead, the next `dsh plugin add` would ask a registry for the package.
    manifest.setdefault("dependencies", {})[PACKAGE] = f"file:./{PACKAGE}"
    if PACKAGE not in bundles:
        bundles.append(PACKAGE)
    _write(folder, manifest)
    return folder


def uninstall(profile: str) -> bool:
    """Whether there was anything to take out. The memory, the ledger and the user's options stay."""
    folder = _folder(profile)
    manifest, bundles = read_manifest(folder)
    listed = manifest.get("dependencies", {}).pop(PACKAGE, None) is not None or PACKAGE in bundles
    if listed:
        bundles[:] = [name for name in bundles if name != PACKAGE]
        _write(folder, manifest)
    return any([listed, *map(_remove, _copies(folder))])


def command(profile: str) -> str:
    return f"omp-conformance bridge install --profile {shlex.quote(profile)}"


def profile_folders() -> list[Path]:
    return sorted(path.parent for path in Path(dsh_home(), "profiles").glob("*/package.json"))


def _folder(profile: str) -> Path:
    profiles = Path(dsh_home(), "profiles")
    names = [folder.name for folder in profile_folders()]
    if profile not in names:
        raise SetupError(
            f"dsh has no profile {profile!r} in {profiles} (it has: {', '.join(names) or 'none'}). "
            f"If the name is right, let dsh create it: dsh --profile {shlex.quote(profile)} --dump-config"
        )
    return profiles / profile


def _copies(folder: Path) -> tuple[Path, Path]:
    """The source that package.json names, and the copy that dsh loads."""
    return folder / PACKAGE, folder / "node_modules" / PACKAGE


def read_manifest(folder: Path) -> tuple[dict[str, Any], list[Any]]:
    file = folder / "package.json"
    try:
        manifest: dict[str, Any] = json.loads(file.read_bytes())
    except ValueError as error:
        raise SetupError(f"{file} is not JSON: {error}") from None
    match manifest:
        case {"dsh": {"profile": {"bundles": list(bundles)}}} if isinstance(manifest.get("dependencies", {}), dict):
            return manifest, bundles
    raise SetupError(f"{file} is no dsh profile: it needs a list dsh.profile.bundles, and an object as dependencies")


def _write(folder: Path, manifest: dict[str, Any]) -> None:
    file = (folder / "package.json").resolve()
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        new = Path(scratch, file.name)
        new.write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", "utf-8")
        shutil.copymode(file, new)
        os.replace(new, file)


def _remove(copy: Path) -> bool:
    if copy.is_symlink():
        copy.unlink()
    elif (copy / "binding.json").exists():
        shutil.rmtree(copy)
    else:
        return False
    return True
