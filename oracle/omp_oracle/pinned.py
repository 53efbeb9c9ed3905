"""The committed versions and hashes, kept in `pins/`."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

from .errors import SetupError

FOLDER = Path(__file__).parent / "pins"
FORMAT = 1

SCOPE = "@oh-my-pi/"
OMP = f"{SCOPE}pi-coding-agent"
PARSER = "@babel/parser"
DSH = "deepseek-harness-runtime-bin"


@dataclass(frozen=True)
class Pins:
    omp: str
    bun: str
    dsh: str
    parser: str
    hashes: dict[str, str]
    """npm's integrity by `name@version`, and SHA-256 by wheel name. The lock holds those of omp's tree."""


@functools.cache
def pins() -> Pins:
    stored = json.loads((FOLDER / "pins.json").read_bytes())
    if stored.pop("format") != FORMAT:
        raise SetupError(f"{FOLDER / 'pins.json'} was written by a newer omp-conformance")
    return Pins(**stored)


@functools.cache
def hashes() -> dict[str, str]:
    """Every committed hash."""
    locked = json.loads((FOLDER / "omp-lock.json").read_bytes())["packages"]
    return pins().hashes | {
        f"{path.rpartition('node_modules/')[2]}@{package['version']}": package["integrity"]
        for path, package in locked.items()
        if path
    }


def forget() -> None:
    """Read the files again at the next use."""
    pins.cache_clear()
    hashes.cache_clear()
