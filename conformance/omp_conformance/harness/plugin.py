"""A dsh plugin as an npm package on disk."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import yaml

from omp_oracle import npm

from .launch import AgentError
from .vocabulary import Vocabulary

_JS_TAG = "tag:yaml.org,2002:js"


class Expression(str):
    """JavaScript in a patch file, marked `!!js`. Only dsh evaluates it."""


class PatchLoader(yaml.SafeLoader):
    pass


class PatchDumper(yaml.SafeDumper):
    pass


PatchLoader.add_constructor(_JS_TAG, lambda loader, node: Expression(node.value))
PatchDumper.add_representer(Expression, lambda dumper, code: dumper.represent_scalar(_JS_TAG, str(code)))


@dataclass(frozen=True)
class Plugin:
    """A package, with the id and the options of the entry that its patch file adds to dsh."""

    folder: Path
    name: str
    entry: str
    config: Mapping[str, object]
    vocabulary: Vocabulary = field(default_factory=Vocabulary)

    @classmethod
    def read(cls, folder: Path) -> Self:
        """A package that is complete as it stands."""
        manifest = _manifest(folder)
        name = manifest["name"]
        match manifest:
            case {"dsh": {"bundle": {"patch": str(patch)}}}:
                patches = [patch]
            case {"dsh": {"bundle": {"patch": [*patches]}}} if patches and all(type(one) is str for one in patches):
                pass
            case _:
                raise AgentError(f"{name} is no dsh plugin: its package.json lacks dsh.bundle.patch")
        rows = [row for patch in patches for row in _rows(name, folder, patch)]
        entries = [entry for row in rows for entry in row.get("insert", ()) if entry.get("id")]
        if not entries:
            raise AgentError(f"{', '.join(patches)} in the package {name} inserts no entry with an id")
        # A package may add several entries. Options go to the one that loads the package itself.
        entry = next((entry for entry in entries if entry.get("name") == name), entries[0])
        configs = [row["config"] for row in (entry, *rows) if row.get("id") == entry["id"] and "config" in row]
        return cls(folder, name, entry["id"], (configs and configs[-1]) or {})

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

    def adapted(self, options: Sequence[str], names: Path | None) -> Self:
        """With the user's `KEY=VALUE` options, and with the file that gives its names for things."""
        config = {**self.config, **dict(map(_option, options))}
        vocabulary = Vocabulary.read(names) if names else Vocabulary()
        if vocabulary.has("writeEnabled") and config.get(vocabulary.word("writeEnabled")) is False:
            vocabulary = Vocabulary({**vocabulary.words, "learn": None})
        return replace(self, config=config, vocabulary=vocabulary)

    def options(self, sandbox: Path, more: Mapping[str, object]) -> dict[str, object]:
        """Its own and these, with the sandbox's path in place of `${sandbox}`."""
        return {
            name: value.replace("${sandbox}", str(sandbox)) if type(value) is str else value
            for name, value in {**self.config, **more}.items()
        }

    def lacks(self, tool: str) -> str:
        hint = "If it has another name for it, or no such tool on purpose, say so in a --plugin-names file"
        return f"{self.name} does not offer the tool `{tool}`. {hint}"

    def copy_to(self, target: Path) -> None:
        shutil.copytree(self.folder, target, symlinks=True)


def _option(text: str) -> tuple[str, object]:
    """A value that is no JSON is a text."""
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise AgentError(f"--plugin-option takes KEY=VALUE, not {text!r}")
    try:
        return key, json.loads(value)
    except ValueError:
        return key, value


def _manifest(folder: Path) -> dict[str, Any]:
    path = folder / "package.json"
    try:
        manifest = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise AgentError(f"cannot read the plugin's {path}: {error}") from error
    if not isinstance(manifest, dict) or "name" not in manifest:
        raise AgentError(f"the plugin's {path} gives no name")
    return manifest


def _rows(name: str, folder: Path, patch: str) -> list[dict[str, Any]]:
    if not (folder / patch).is_file():
        raise AgentError(f'{patch} is missing from the package {name}. Is it under "files" in package.json?')
    try:
        rows = yaml.load((folder / patch).read_bytes(), PatchLoader) or []
        return [{**row, "insert": [{**entry} for entry in row.get("insert", ())]} for row in rows]
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise AgentError(f"{patch} in the package {name} is no list of dsh patches: {error}") from error
