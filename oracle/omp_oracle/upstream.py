"""One omp to judge by: a published release or an unpacked folder."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from . import cache, npm, packages, prerequisites, toolchain
from .errors import SetupError
from .pinned import OMP, SCOPE, pins


@dataclass(frozen=True)
class Package:
    name: str
    folder: Path
    identity: str
    """Changes whenever the content may have."""
    note: str | None = None
    """Set when the package is the pin's, standing in for one that is not served."""


class Upstream:
    def __init__(self, label: str, folder: Path, *, published: bool) -> None:
        self.label = label
        """What `Upstream.named` takes to get this omp again."""
        self.folder = folder
        self.published = published
        self.description = _description(folder)
        """Its package.json."""
        self.version = str(self.description.get("version"))
        if not npm.VERSION.fullmatch(self.version):
            raise SetupError(f"{folder / 'package.json'} has no version such as {pins().omp}")

    @classmethod
    def named(cls, name: str | None = None) -> Self:
        """From a version, `latest`, the folder of omp's package or of its repository, or None for the pin."""
        version = npm.view(f"{OMP}@latest", "version") if name == "latest" else (name or pins().omp)
        if npm.VERSION.fullmatch(version := version.removeprefix("v")):
            try:
                return cls(version, packages.fetch(OMP, version), published=True)
            except npm.NotServed:
                newest = ", ".join(npm.versions(OMP)[-5:])
                raise SetupError(f"omp {version} is not in the npm registry. Its newest are {newest}.") from None
        top = Path(name or "").expanduser().resolve()
        for folder in (top, top / "packages" / "coding-agent", top / "package"):
            if _description(folder).get("name") == OMP:
                return cls(str(top), folder, published=False)
        raise SetupError(f"{name!r} is not a version such as {pins().omp}, `latest`, or a folder holding {OMP}")

    def package(self, name: str) -> Package:
        """omp or one of its sibling packages; the pin's, with a note, if this release's is not served."""
        if own := self.own_package(name):
            return own
        note = f"{name}@{self.wanted(name)} is not served; {pins().omp} stands in for it"
        return Package(name, packages.fetch(name, pins().omp), f"{name}@{pins().omp}", note)

    def own_package(self, name: str) -> Package | None:
        """As `package`, but None rather than a stand-in."""
        if local := self.local(name):
            stamps = repr(sorted(cache.stamps(local / "src")) if (local / "src").is_dir() else ())
            stamps += repr(_description(local))
            return Package(name, local, f"{local} {hashlib.sha256(stamps.encode()).hexdigest()}")
        folder = packages.fetch_if_served(name, self.wanted(name))
        return Package(name, folder, f"{name}@{self.wanted(name)}") if folder else None

    def shares_with_pin(self, name: str) -> bool:
        """Whether this omp's sibling package is the very one that the pin has."""
        return self.wanted(name) == pins().omp and not self.local(name)

    def native_binary(self, *, stand_in: bool = False) -> tuple[Path, str | None]:
        """omp's native module for this machine and, if it is the pin's, a note that says so."""
        name = toolchain.natives_package(prerequisites.host())
        package = self.package(name) if stand_in else self.own_package(name)
        if package is None:
            raise SetupError(f"the native engine of omp {self.version} ({name}) is not served")
        binaries = sorted(package.folder.glob("*.node"))  # On x64 `baseline` sorts first and runs anywhere.
        if not binaries:
            raise SetupError(f"{package.folder} holds no native module")
        return binaries[0], package.note

    def siblings(self) -> list[str]:
        return [name for name in self.description.get("dependencies", {}) if name.startswith(SCOPE)]

    def wanted(self, name: str) -> str:
        """The version of a sibling package that goes with this omp."""
        wanted = str(self.description.get("dependencies", {}).get(name))
        return wanted if npm.VERSION.fullmatch(wanted) else self.version

    def local(self, name: str) -> Path | None:
        """The package within the user's checkout or installation."""
        if self.published:
            return None
        near = [self.folder, self.folder / "node_modules" / name]
        if self.folder.parent.name in ("packages", "@oh-my-pi"):
            near += sorted(self.folder.parent.iterdir())
        return next((folder.resolve() for folder in near if _description(folder).get("name") == name), None)


def _description(folder: Path) -> dict[str, Any]:
    file = folder / "package.json"
    try:
        description = json.loads(file.read_bytes()) if file.is_file() else {}
    except (OSError, ValueError) as error:
        raise SetupError(f"cannot read {file}: {error}") from error
    return description if isinstance(description, dict) else {}
