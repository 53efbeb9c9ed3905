"""A package's source as statements that use one another. `js/outline.ts` says what counts as a statement."""

import functools
import json
import logging
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from . import cache, slices
from .errors import SetupError
from .upstream import Package

TOP = ""
"""The name of what runs when a file is imported. A file that is no code has no other statement."""

_CODE = (".ts", ".tsx", ".js", ".mjs")
_NOT_RUN = (".d.ts", ".test.ts")
_ENDINGS = ("", ".ts", ".tsx", "/index.ts", ".js")

log = logging.getLogger(__name__)


class Node(NamedTuple):
    """A statement in the graph of what uses what."""

    file: str
    name: str


class Outline:
    def __init__(self, package: Package, like: "Outline | None" = None) -> None:
        """Only the files that differ from those of `like` are parsed."""
        self.package, self._like = package, like
        self.uses = functools.cache(self._uses)
        self._target = functools.cache(self._find_target)
        self._exported = functools.cache(self._find_exported)

    @functools.cached_property
    def hashes(self) -> dict[str, str]:
        """Of each file that may run or be imported."""
        folder = self.package.folder
        tops = [top for top in ("src", "native") if (folder / top).is_dir()]
        names = [name for top in tops for name, _ in cache.stamps(folder / top, f"{top}/")]
        names += [binary.name for binary in folder.glob("*.node")]
        wanted = (name for name in names if not name.endswith(_NOT_RUN) and (folder / name).is_file())
        return {name: cache.sha256(folder / name) for name in wanted}

    @functools.cached_property
    def files(self) -> dict[str, Any]:
        like = self._like
        same = {name: like.files[name] for name, _ in self.hashes.items() & like.hashes.items()} if like else {}
        others: dict[str, Any] = {
            name: {"statements": {TOP: {"digest": digest, "lines": None, "uses": [], "words": []}}, "exports": {}}
            for name, digest in self.hashes.items()
        }
        return others | same | self._parsed(sorted(name for name in others.keys() - same if name.endswith(_CODE)))

    def statements(self, file: str) -> dict[str, Any]:
        found: dict[str, Any] = self.files[file]["statements"] if file in self.files else {}
        return found

    def digests(self, file: str) -> dict[str, str]:
        return {name: statement["digest"] for name, statement in self.statements(file).items()}

    def text(self, node: Node) -> list[str]:
        """The statement's lines, with their comments."""
        if not (statement := self.statements(node.file).get(node.name)) or node.file.endswith(".node"):
            return []
        lines = (self.package.folder / node.file).read_text("utf-8", "replace").split("\n")
        spans = statement["lines"]
        return lines if spans is None else [line for first, last in spans for line in lines[first - 1 : last]]

    @functools.cached_property
    def _settings(self) -> dict[str, list[Node]]:
        """By a setting's name, and by that of each group that it is in."""
        found: dict[str, list[Node]] = {}
        for node in (Node(file, name) for file in self.files for name in self.statements(file)):
            parts = node.name.removeprefix("setting ").split(".") if node.name.startswith("setting ") else []
            for depth in range(len(parts)):
                found.setdefault(".".join(parts[: depth + 1]), []).append(node)
        return found

    def _uses(self, node: Node) -> list[Node]:
        statement = self.statements(node.file).get(node.name, {"uses": [], "words": []})
        used = [one for source, name in statement["uses"] for one in self._meant(node.file, source, name)]
        read = [one for word in statement["words"] for one in self._settings.get(word, ())]
        return [Node(node.file, TOP), *used, *read]

    def _meant(self, file: str, source: str, name: str) -> Iterator[Node]:
        """What a name in `file` stands for, if it is imported from `source`. The file of a re-export counts too."""
        if not source:
            yield Node(file, name)
        elif target := self._target(posixpath.dirname(file), source):
            yield Node(target, TOP)
            yield from self._exported(target, name) if name != TOP else ()

    def _find_exported(self, file: str, name: str) -> list[Node]:
        found: list[Node] = []
        files = [file]
        for one in files:
            exports = self.files[one]["exports"]
            links = exports.values() if name == "*" else [exports[name]] if name in exports else []
            found += [node for link in links for node in self._meant(one, *link)]
            stars = (self._target(posixpath.dirname(one), source) for source in self.files[one].get("stars", ()))
            files += [star for star in stars if star and star not in files]
        return found

    def _find_target(self, folder: str, source: str) -> str | None:
        """None for what is outside the package."""
        if source.startswith("."):
            path = posixpath.normpath(f"{folder}/{source}")
        elif f"{source}/".startswith(f"{self.package.name}/"):
            path = "src" + source.removeprefix(self.package.name)
        else:
            return None
        candidates = (stem + ending for stem in (path, path.removesuffix(".js")) for ending in _ENDINGS)
        return next((candidate for candidate in candidates if candidate in self.files), None)

    def _parsed(self, names: list[str]) -> dict[str, Any]:
        def build(folder: Path) -> None:
            log.info("Reading %d source files of %s", len(names), self.package.name)
            try:
                found = slices.run_script("outline.ts", {"folder": str(self.package.folder), "files": names})
            except SetupError as error:
                raise SetupError(f"cannot read the source in {self.package.folder}: {error}") from error
            (folder / "outline.json").write_text(json.dumps(found, separators=(",", ":")))

        if not names:
            return {}
        key = slices.key_of([(name, self.hashes[name]) for name in names], scripts=("outline.ts", "settings.ts"))
        parsed: dict[str, Any] = json.loads((cache.entry(f"outlines/{key}", build) / "outline.json").read_bytes())
        return parsed
