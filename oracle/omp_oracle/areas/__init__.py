"""What each area takes from upstream.

`areas/<name>.py` has `build(upstream) -> Build`; `js/areas/<name>.ts` calls what was built.
"""

import hashlib
import importlib
import json
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .. import cache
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

    def all_notes(self) -> list[str]:
        return sorted({*self.notes, *(note for part in self.slices for note in part.notes)})

    def sources(self) -> dict[str, str]:
        """The hash of every upstream file that is involved."""
        binaries = {name: cache.sha256(path) for name, path in self.binaries.items()}
        return binaries | {name: digest for part in self.slices for name, digest in part.sources.items()}

    def digest(self) -> str:
        """Equal for two builds that run the same code."""
        binaries = {name: cache.sha256(path) for name, path in self.binaries.items()}
        parts = [binaries, self.options, [part.digest for part in self.slices]]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(__path__) if not module.name.startswith("_")]


def build(upstream: Upstream, area: str) -> Build:
    built: Build = importlib.import_module(f"{__name__}.{area}").build(upstream)
    return built
