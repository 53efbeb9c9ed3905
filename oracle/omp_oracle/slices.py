"""Slices: the statements of omp's source that some entry points need, and no others."""

import dataclasses
import functools
import hashlib
import json
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import cache, packages, pinned, toolchain
from .errors import CannotCut, SetupError
from .upstream import Package, Upstream

JS = Path(__file__).parent / "js"

_ALWAYS_SUPPLIED = (f"{pinned.SCOPE}pi-natives", "loadNative")
"""omp's loader looks for the native module beside itself, so `Host.slice` hands it to whichever slice wants it."""


@dataclass(frozen=True)
class EntryPoint:
    """A top-level name in upstream's source, exported or not."""

    names: tuple[str, ...]
    """The names that it has had, best first."""
    near: str
    """The file to try first, from the package's top. If no name is there, all of `src/` is searched."""
    package: str = pinned.OMP
    optional: bool = False


@dataclass(frozen=True)
class Recipe:
    name: str
    entries: Mapping[str, EntryPoint]
    """By the name under which the adapter gets each."""
    supplied: tuple[str, ...] = ()
    """Surroundings that the adapter supplies: whole modules (`node:os`) or imported names (`logger`)."""


@dataclass(frozen=True)
class Piece:
    """One top-level statement, or one imported text file, exactly as upstream has it."""

    file: str
    name: str
    text: str
    strings: list[str]
    patterns: list[str]
    numbers: list[float]


@dataclass(frozen=True)
class Slice:
    name: str
    folder: Path
    pieces: tuple[Piece, ...]
    sources: Mapping[str, str]
    """The SHA-256 of each upstream file that gave a piece."""
    entries: Mapping[str, Any]
    """For each entry point found: its file, its name there and its parameters' names."""
    notes: tuple[str, ...]

    @property
    def digest(self) -> str:
        """Of the code that runs: the pieces, and the imports that tie them together."""
        return hashlib.sha256(json.dumps(self.files()).encode()).hexdigest()

    def files(self) -> dict[str, str]:
        code = self.folder / "code"
        return {name: cache.sha256(code / name) for name, _ in sorted(cache.stamps(code))}


def cut(upstream: Upstream, recipe: Recipe) -> Slice:
    """Cut a slice, fetching the sibling packages that it turns out to need."""
    names = {entry.package for entry in recipe.entries.values()}
    while True:
        used = [upstream.package(name) for name in sorted(names)]
        folder = _cut_from(used, recipe, upstream.label)
        found = json.loads((folder / "slice.json").read_bytes())
        if not found["missing"]:
            break
        names.update(found["missing"])
    pieces = tuple(Piece(**piece) for piece in found["pieces"])
    notes = tuple(package.note for package in used if package.note)
    return Slice(recipe.name, folder, pieces, found["sources"], found["entries"], notes)


def run_script(script: str, job: Mapping[str, Any]) -> Any:
    """Run one of our parser-based scripts: JSON in, JSON out."""
    parser = packages.fetch(pinned.PARSER, pinned.pins().parser)
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            [toolchain.bun(), "--no-install", JS / script],
            input=json.dumps(job).encode(),
            capture_output=True,
            cwd=home,
            env=toolchain.bun_environment(Path(home)) | {"PARSER": str(parser)},
        )
    if done.returncode:
        raise SetupError(done.stderr.decode(errors="replace").strip() or f"Bun ended with {done.returncode}")
    return json.loads(done.stdout)


def key_of(*inputs: object, scripts: Sequence[str]) -> str:
    """Names, in the cache, what these scripts make of these inputs."""
    tools = [pinned.pins().parser, *map(_script_digest, ("module.ts", "syntax.ts", *scripts))]
    return hashlib.sha256(json.dumps([inputs, tools]).encode()).hexdigest()[:16]


def _cut_from(used: list[Package], recipe: Recipe, label: str) -> Path:
    job = dataclasses.asdict(recipe) | {"supplied": [*recipe.supplied, *_ALWAYS_SUPPLIED]}

    def build(folder: Path) -> None:
        try:
            found = run_script("slice.ts", job | {"packages": {p.name: str(p.folder) for p in used}})
        except SetupError as error:
            raise CannotCut(f"cannot cut the slice `{recipe.name}` from omp {label}: {error}") from error
        for name, text in found.pop("code").items():
            file = folder / "code" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text.encode())
        for name, wanted in found.pop("libraries").items():
            packages.link(folder / "node_modules" / name, packages.install(name, wanted))
        (folder / "slice.json").write_text(json.dumps(found))

    key = key_of(job, [package.identity for package in used], scripts=("slice.ts",))
    return cache.entry(f"slices/{recipe.name}-{key}", build)


@functools.cache
def _script_digest(name: str) -> str:
    return cache.sha256(JS / name)
