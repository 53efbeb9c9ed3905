"""Planted bugs: each is a small wrapper that makes one operation wrong."""

from collections.abc import Callable
from dataclasses import dataclass

AREAS = "memory", "hashline", "ttsr", "isolation"


@dataclass(frozen=True)
class Bug:
    name: str
    op: str
    wrong: Callable
    """From a request's `args`, and the function `right` that gives the right `ok` for any `args`, to its own `ok`."""
    witness: int
    """The most characters of JSON that its shrunk input may have."""


def bug(op, witness=500):
    return lambda wrong: Bug(f"{op} {wrong.__name__.replace('_', ' ')}", op, wrong, witness)
