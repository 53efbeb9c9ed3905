"""Whether dsh, and each of its profiles, gets omp's memory. It reads dsh's files, since a start of dsh would write."""

import difflib
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from omp_oracle.errors import SetupError
from omp_reference.bridge import BadOptions
from omp_reference.internal.bridge import Place, locate, settle, table

from . import binding, install, patch_layers
from .patch_layers import Layers
from .points import Point

ENTRY = "omp-memory"
OLDEST = (0, 1, 5)
"""The oldest dsh in which the bridge has been seen to work."""
_NO_MEMORY = ("no-bridge", "rival", "switched-off")
_DEFAULT_PROFILE = "headless"


class Profile:
    def __init__(self, folder: Path, place: Place) -> None:
        self.folder = folder
        self.allowed: list[str] = []
        self.points: list[Point] = []
        try:
            self.points += self._examine(place)
        except SetupError as error:
            fix = f"Correct the file. In {patch_layers.FILE}, entries take the place of the [] that a new one holds."
            self.points.append(Point("problem", "bad-profile", f"{error}, so dsh cannot start with this profile.", fix))
        except OSError as error:
            self.points.append(Point("unknown", "unreadable", f"Not examined: {error}"))

    @property
    def is_meant_to_share(self) -> bool:
        return not any(point.kind in _NO_MEMORY for point in self.points)

    def _examine(self, place: Place) -> Iterator[Point]:
        name, bundles = self.folder.name, install.read_manifest(self.folder)[1]
        if install.RIVAL in bundles:
            both = install.PACKAGE in bundles
            said = "whose tools clash with the bridge's" if both else "which is not examined"
            fix = f"To use the bridge, run `dsh plugin --profile {name} remove {install.RIVAL}`."
            yield Point("problem" if both else "note", "rival", f"It has the plugin {install.RIVAL}, {said}.", fix)
        elif install.PACKAGE not in bundles:
            yield Point("note", "no-bridge", "It has no bridge.", f"If you use it, run `{install.command(name)}`.")
        else:
            yield from binding.examine(
                self.folder / "node_modules" / install.PACKAGE, place.project, install.command(name)
            )
            layers = Layers(self.folder)
            yield from _misplaced_options(layers)
            yield from self._options(layers, place)
            yield from prompt_losses(layers, bundles)

    def _options(self, layers: Layers, place: Place) -> Iterator[Point]:
        switch, disabled = layers.last(ENTRY, "disabled")
        file, config = layers.last(ENTRY, "config")
        if disabled is True:
            yield Point("note", "switched-off", "The bridge is disabled.", f"Remove `disabled: true` from {switch}.")
            return
        try:
            if not isinstance(config, dict | None):
                raise BadOptions("config must be a mapping")
            computed = [name for name, value in (config or {}).items() if name in table() and _is_code(value)]
            options = settle({name: value for name, value in (config or {}).items() if name not in computed})
        except BadOptions as error:
            yield Point("problem", "bad-options", f"The bridge does not start: {error}.", f"Correct it in {file}.")
            return
        if computed:
            yield Point("note", "computed-options", f"Only dsh can work out the `!!js` of {', '.join(computed)}.")
        self.allowed = options["allow"]
        for name, kind, effect in (
            ("enabled", "switched-off", "the bridge does nothing"),
            ("inject", "not-injected", "dsh's model sees the memory only if it calls memory_read"),
            ("writeEnabled", "read-only", "dsh saves no lessons"),
        ):
            if not options[name]:
                yield Point("note", kind, f"`{name}` is false, so {effect}.", f"If that is not meant, change {file}.")
        root = locate(place.project, options["root"]).root
        if "root" not in computed and os.path.realpath(root) != os.path.realpath(place.root):
            yield Point(
                "problem",
                "other-root",
                f"The bridge looks for memory in {root}, and omp keeps it in {place.root}.",
                f"Set or remove the option `root` in {file or self.folder / patch_layers.FILE}. "
                "If you start omp so that it uses the bridge's folder, give doctor that with --root.",
            )


def _is_code(value: object) -> bool:
    """The loader gives `!!js` a kind of text of its own."""
    return isinstance(value, str) and type(value) is not str


def _misplaced_options(layers: Layers) -> Iterator[Point]:
    """dsh starts all the same, and the bridge then runs with its defaults."""
    for file, patch in layers.patches:
        entry = str(patch.get("id"))
        if entry != ENTRY and difflib.get_close_matches(entry.lower(), [ENTRY, install.PACKAGE], cutoff=0.8):
            said, fix = f"under the id {entry}", f"Change the id to {ENTRY}"
        elif entry == ENTRY and patch.get("name", install.PACKAGE) != install.PACKAGE:
            said, fix = f"under the name {patch['name']}", "Remove the name"
        elif entry == ENTRY and (stray := [name for name in table() if name in patch and name != "inject"]):
            said, fix = f"outside `config`: {', '.join(stray)}", "Indent them under `config:`"
        else:
            continue
        yield Point("problem", "ignored-options", f"dsh ignores the bridge's options {said}.", f"{fix} in {file}.")


def prompt_losses(layers: Layers, bundles: list[Any]) -> Iterator[Point]:
    """Where the bridge loads, and dsh then drops its section."""
    lost = "replaces the whole prompt, so the memory is not in it"
    for name in layers.complete_presets(bundles):
        if name == layers.default_preset():
            yield Point("problem", "preset", f"The default preset, {name}, {lost}.", "Make another preset the default.")
        else:
            yield Point("note", "preset", f"The preset {name} {lost}.", "Choose another preset where you want memory.")


def overall(profiles: list[Profile]) -> Iterator[Point]:
    yield _version()
    if any(profile.is_meant_to_share for profile in profiles):
        return
    if any(point.kind == "rival" for profile in profiles for point in profile.points):
        yield Point("unknown", "no-sharing-profile", f"Only the bridge can be examined, not {install.RIVAL}.")
    elif profiles:
        yield Point("problem", "no-sharing-profile", "No profile has a bridge that is on.", "See each profile below.")
    else:
        fix = (
            f"Start dsh once, then run `{install.command(_DEFAULT_PROFILE)}`. If dsh's home is elsewhere, set DSH_HOME."
        )
        yield Point("problem", "no-sharing-profile", "dsh has no profile, and so no bridge.", fix)


def _version() -> Point:
    """`dsh --version` writes nothing and loads no plugin."""
    if not (dsh := shutil.which("dsh")):
        return Point("note", "version", "dsh is not on PATH, so its version is not checked.")
    try:
        said = subprocess.run([dsh, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        said = b""
    if not (found := re.search(r"(\d+)\.(\d+)\.(\d+)[\w.-]*", said.decode(errors="replace"))):
        return Point("note", "version", f"`{dsh} --version` gives no version, so that is not checked.")
    if tuple(map(int, found.groups())) < OLDEST:
        oldest = ".".join(map(str, OLDEST))
        said_of_it = f"dsh {found[0]} is older than {oldest}, the oldest in which the bridge is known to work."
        return Point("problem", "version", said_of_it, "Upgrade dsh.")
    return Point("ok", "version", f"Version {found[0]}.")
