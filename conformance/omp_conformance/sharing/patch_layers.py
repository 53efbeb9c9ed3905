"""The user's patch files for a dsh profile: the profile's own, and then the one in dsh's home, which wins."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from omp_conformance.harness.plugin import PatchLoader
from omp_oracle.errors import SetupError

FILE = "cordis.patch.yml"
_BOOLEAN = "tag:yaml.org,2002:bool"
_COMPLETE_PRESETS = {"@deepseek-ai/dsh-web-app": {"preset-minimal": "minimal"}}
"""By bundle and entry, the presets that dsh ships whose persona is the whole prompt."""


class _DshLoader(PatchLoader):
    """To dsh, `no` and `off` are text."""

    yaml_implicit_resolvers = {  # noqa: RUF012
        first: [(tag, re.compile("(?i:true|false)$") if tag == _BOOLEAN else pattern) for tag, pattern in resolvers]
        for first, resolvers in PatchLoader.yaml_implicit_resolvers.items()
    }


class Layers:
    """Raises `SetupError` for a file that dsh refuses. Its text is not quoted, since it may hold a key."""

    def __init__(self, profile: Path) -> None:
        files = filter(Path.exists, [profile / FILE, profile.parent.parent / FILE])
        self.patches = [(file, patch) for file in files for patch in _read(file)]

    def last(self, entry: str, field: str) -> tuple[Path | None, Any]:
        """The file that decides a field of an entry, and the value. A patch replaces a field whole."""
        found = [(file, patch[field]) for file, patch in self.patches if patch.get("id") == entry and field in patch]
        return found[-1] if found else (None, None)

    def complete_presets(self, bundles: list[Any]) -> list[str]:
        """The presets that replace the whole prompt, after every plugin has had its say."""
        shipped = (presets for bundle, presets in _COMPLETE_PRESETS.items() if bundle in bundles)
        names = {entry: name for presets in shipped for entry, name in presets.items()}
        for entry in self._entries():
            if isinstance(config := entry.get("config"), dict) and isinstance(config.get("plugins"), list):
                names[str(entry.get("id"))] = str(config.get("id")) if any(map(_is_complete, config["plugins"])) else ""
        return [name for entry, name in names.items() if name and self.last(entry, "disabled")[1] is not True]

    def default_preset(self) -> object:
        config = self.last("agent-preset-registry", "config")[1]
        return config.get("selectedDefault", config.get("default")) if isinstance(config, dict) else None

    def _entries(self) -> Iterator[dict[str, Any]]:
        for _, patch in self.patches:
            inserted = patch.get("insert")
            yield from (one for one in inserted if isinstance(one, dict)) if isinstance(inserted, list) else [patch]


def _is_complete(entry: object) -> bool:
    match entry:
        case {"name": "@deepseek-ai/dsh-persona", "config": {"complete": True}, **rest}:
            return rest.get("disabled") is not True
    return False


def _read(file: Path) -> list[dict[str, Any]]:
    try:
        patches = yaml.load(file.read_bytes(), _DshLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise SetupError(f"{file} is not valid YAML{f' at line {mark.line + 1}' if mark else ''}") from None
    if not (isinstance(patches, list) and all(isinstance(patch, dict) for patch in patches)):
        raise SetupError(f"{file} is not a list of entries")
    return patches
