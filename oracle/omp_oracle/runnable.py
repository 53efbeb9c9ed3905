"""The command that starts any omp whole: a release, one whose sibling packages are not all served, or a folder."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from . import cache, packages, toolchain
from .errors import SetupError
from .pinned import SCOPE, pins
from .prerequisites import host
from .upstream import Upstream

_NATIVES = f"{SCOPE}pi-natives"
_SOURCE = "src/cli.ts"
_EXPORTS = "native/index.js"
_IMPORT = re.compile(rf'import ?{{([^}}]*)}} ?from ?"{_NATIVES}"')


def command(upstream: Upstream) -> list[str]:
    """It runs where it lies, and nothing is written there. What it imports and lacks is found through NODE_PATH."""
    if upstream.label == pins().omp:
        return toolchain.omp_command()
    toolchain.admit_agent("omp")
    entry = upstream.folder / _entry(upstream)
    if not entry.is_file():
        raise SetupError(f"omp {upstream.label} cannot be run whole: there is no {entry}")
    if upstream.published and entry.suffix == ".ts" and not stand_ins(upstream):
        return toolchain.omp_command(upstream.version)  # An old release, which needs other packages than the pin.
    modules = [*([_own_modules(upstream)] if _siblings(upstream) else []), toolchain.omp_install()]
    return [
        "/usr/bin/env",
        f"NODE_PATH={os.pathsep.join(map(str, modules))}",
        # Bun files what it has transpiled by its content, so edited copies share all but their edits.
        f"BUN_RUNTIME_TRANSPILER_CACHE_PATH={cache.root() / 'transpiled'}",
        str(toolchain.bun()),
        "--no-install",
        str(entry),
    ]


def stand_ins(upstream: Upstream) -> list[str]:
    """The sibling packages for which `command` gives this omp the pin's. A report must name them."""
    return [name for name, folder in _siblings(upstream).items() if folder is None]


def _entry(upstream: Upstream) -> str:
    """A release runs as it is shipped. A folder runs from its source, where the user's edits are."""
    return str(upstream.description["bin"]["omp"]) if upstream.published else _SOURCE


def _siblings(upstream: Upstream) -> dict[str, Path | None]:
    """Those that omp imports and that are not the pin's anyway. None for one that is not served."""
    names = upstream.siblings()
    if not _entry(upstream).endswith(".ts"):  # A bundle holds all the others.
        names = [_NATIVES]
    binary = toolchain.natives_package(host())
    found = {name: upstream.own_package(name) for name in (*names, binary) if not upstream.shares_with_pin(name)}
    folders = {name: package.folder if package else None for name, package in found.items()}
    if any(name in folders and folders[name] is None for name in (_NATIVES, binary)):
        folders |= {_NATIVES: None, binary: None}  # The loader accepts no binary but that of its own version.
    return folders


def _own_modules(upstream: Upstream) -> Path:
    """A `node_modules` with what this omp does not share with the pin."""
    siblings, pin = _siblings(upstream), toolchain.omp_install()
    folders = {name: pin / name for name in (_NATIVES, toolchain.natives_package(host()))}
    folders |= {name: folder for name, folder in siblings.items() if folder}
    natives = folders.pop(_NATIVES)
    lacking = _lacking(upstream, natives, folders.values()) if _NATIVES in stand_ins(upstream) else []

    def build(top: Path) -> None:
        for name, target in folders.items():
            packages.link(top / "node_modules" / name, target)
        # A copy, because the loader looks for its binary beside its own real place.
        copy = top / "node_modules" / _NATIVES
        shutil.copytree(natives / "native", copy / "native")
        shutil.copy(natives / "package.json", copy)
        with open(copy / _EXPORTS, "a") as exports:
            exports.writelines(f"\nexport const {name} = undefined;" for name in lacking)

    identity = repr([sorted(folders.items()), natives, sorted(cache.stamps(natives / "native")), lacking])
    return (
        cache.entry(f"installs/siblings-{hashlib.sha256(identity.encode()).hexdigest()[:16]}", build) / "node_modules"
    )


def _lacking(upstream: Upstream, natives: Path, siblings: Iterable[Path]) -> list[str]:
    """What a later omp imports from the pin's native module in vain. Without these names it would not even start."""
    entry = upstream.folder / _entry(upstream)
    sources = (file for folder in (upstream.folder, *siblings) for file in folder.glob("src/**/*.ts"))
    texts = (file.read_text("utf-8", "replace") for file in (sources if entry.suffix == ".ts" else [entry]))
    imports = ",".join(names for text in texts for names in _IMPORT.findall(text))
    wanted = set(re.findall(r"(?:^|,)\s*(?!type\s)(\w+)", imports))
    return sorted(wanted - set(re.findall(r"\w+", (natives / _EXPORTS).read_text("utf-8"))))
