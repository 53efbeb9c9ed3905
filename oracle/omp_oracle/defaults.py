"""The defaults of omp's settings, read from the source of the release in question."""

import fnmatch
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import cache, slices
from .errors import SetupError
from .pinned import OMP
from .upstream import Upstream


def of(upstream: Upstream, patterns: Sequence[str] = ("*",)) -> dict[str, Any]:
    """By dotted name, for the settings that match one of the patterns. None is a setting that starts unset."""

    def build(folder: Path) -> None:
        try:
            found = slices.run_script("defaults.ts", {"folder": str(upstream.folder)})
        except SetupError as error:
            raise SetupError(f"cannot read the settings of omp {upstream.label}: {error}") from error
        (folder / "defaults.json").write_text(json.dumps(found))

    key = slices.key_of(upstream.package(OMP).identity, scripts=("defaults.ts", "settings.ts"))
    every = json.loads((cache.entry(f"defaults/{key}", build) / "defaults.json").read_bytes())
    return {name: value for name, value in every.items() if any(fnmatch.fnmatchcase(name, one) for one in patterns)}
