"""A dsh plugin as an npm package on disk."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import yaml

from omp_oracle import npm

from .launch import AgentError

_JS_TAG = "tag:yaml.org,2002:js"


class _Expression(str):
    """JavaScript in a patch file, marked `!!js`. Only dsh evaluates it."""


class PatchLoader(yaml.SafeLoader):
    pass


class PatchDumper(yaml.SafeDumper):
    pass


PatchLoader.add_constructor(_JS_TAG, lambda loader, node: _Expression(node.value))
PatchDumper.add_representer(_Expression, lambda dumper, code: dumper.represent_scalar(_JS_TAG, str(code)))


@dataclass(frozen=True)
class Plugin:
    """A package, with the id and the options of the entry that its patch file adds to dsh."""

    folder: Path
    name: str
    entry: str
    config: Mapping[str, object]

    @classmethod
    def read(cls, folder: Path) -> Self:
        """A package that is complete as it stands."""
        manifest = _manifest(folder)
        name = manifest["name"]
        match manifest:
            case {"dsh": {"bundle": {"patch": str(patch)}}}:
                entries = _inserted_entries(name, folder, patch)
            case _:
                raise AgentError(f"{name} is no dsh plugin: its package.json lacks dsh.bundle.patch")
        # A package may add several entries. Options go to the one that loads the package itself.
        entry = next((entry for entry in entries if entry.get("name") == name), entries[0])
        return cls(folder, name, entry["id"], entry.get("config") or {})

    @classmethod
    def install(cls, source: Path, into: Path) -> Self:
        """A folder or tarball as its users get it: the files that npm publishes, and the dependencies."""
        if not source.exists():
            raise AgentError(f"there is no plugin at {source}")
        if source.is_dir():
            _manifest(source)
        into.mkdir(parents=True, exist_ok=True)
        (into / "package.json").write_text("{}", "utf-8")
        # dsh itself supplies the peers. A shallow tree keeps the dependencies inside the package.
        flags = ["--install-links", "--install-strategy=shallow", "--legacy-peer-deps"]
        npm.run("install", str(source.resolve()), *flags, cwd=into)
        (name,) = json.loads((into / "package.json").read_bytes())["dependencies"]
        return cls.read(into / "node_modules" / name)

    def copy_to(self, target: Path) -> None:
        shutil.copytree(self.folder, target, symlinks=True)


def _manifest(folder: Path) -> dict[str, Any]:
    path = folder / "package.json"
    try:
        manifest = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise AgentError(f"cannot read the plugin's {path}: {error}") from error
    if not isinstance(manifest, dict) or "name" not in manifest:
        raise AgentError(f"the plugin's {path} gives no name")
    return manifest


def _inserted_entries(name: str, folder: Path, patch: str) -> list[dict[str, Any]]:
    if not (folder / patch).is_file():
        raise AgentError(f'{patch} is missing from the package {name}. Is it under "files" in package.json?')
    try:
        rows = yaml.load((folder / patch).read_bytes(), PatchLoader)
        entries = [entry for row in rows or () for entry in row.get("insert", ()) if entry.get("id")]
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise AgentError(f"{patch} in the package {name} is no list of dsh patches: {error}") from error
    if not entries:
        raise AgentError(f"{patch} in the package {name} inserts no entry with an id")
    return entries
