"""What each area takes from upstream.

`areas/<name>.py` has `build(upstream) -> Build` and a `SURFACE`; `js/areas/<name>.ts` calls what was built.
"""

import dataclasses
import functools
import hashlib
import importlib
import json
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import cache, defaults
from ..slices import Slice
from ..upstream import Upstream


@dataclass(frozen=True)
class Build:
    """One area of one omp, ready to run."""

    area: str
    slices: tuple[Slice, ...] = ()
    binaries: Mapping[str, Path] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    """Handed to the adapter."""
    notes: tuple[str, ...] = ()
    """What a reader of the report must know, beyond the slices' own notes."""
    programs: Mapping[str, str] = field(default_factory=dict)
    """By operation, a program that upstream's code starts for it."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """The release's own, for the settings that the area uses."""

    def all_notes(self) -> list[str]:
        return sorted({*self.notes, *(note for part in self.slices for note in part.notes)})

    def sources(self) -> dict[str, str]:
        """The hash of every upstream file that is involved."""
        return self._binary_hashes | {name: digest for part in self.slices for name, digest in part.sources.items()}

    def digest(self) -> str:
        """Equal for two builds that run the same code."""
        parts = [self._binary_hashes, self.options, self.defaults, [part.digest for part in self.slices]]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

    @functools.cached_property
    def _binary_hashes(self) -> dict[str, str]:
        return {name: cache.sha256(path) for name, path in self.binaries.items()}


@dataclass(frozen=True)
class Surface:
    """How a user reaches an area, in the names that users see. omp's inner names change more often."""

    settings: tuple[str, ...]
    """Patterns. A changed default of one of these is drift by itself."""
    tools: tuple[str, ...]
    words: str
    """A regular expression that finds the area's files, and its lines in omp's changelog."""
    commands: tuple[str, ...] = ()


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]


def build(upstream: Upstream, area: str) -> Build:
    built: Build = importlib.import_module(f"{__name__}.{area}").build(upstream)
    return dataclasses.replace(built, defaults=defaults.of(upstream, surface(area).settings))


def surface(area: str) -> Surface:
    found: Surface = importlib.import_module(f"{__name__}.{area}").SURFACE
    return found
