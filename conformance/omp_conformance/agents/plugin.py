"""A dsh plugin as an npm package on disk."""

import json
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml


@dataclass(frozen=True)
class Plugin:
    folder: Path
    name: str
    entry: str
    config: Mapping[str, object]

    @classmethod
    def read(cls, folder: Path) -> "Plugin":
        manifest = json.loads((folder / "package.json").read_bytes())
        patch = yaml.safe_load((folder / manifest["dsh"]["bundle"]["patch"]).read_bytes())
        entry = patch[0]["insert"][0]
        return cls(folder, manifest["name"], entry["id"], entry.get("config") or {})

    def copy_to(self, target: Path) -> None:
        shutil.copytree(self.folder, target)
