"""Planted bugs: each is a small wrapper that makes one operation of the reference wrong."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Bug:
    name: str
    op: str
    wrong: Callable
    """From a request's `args`, and the function `right` that gives the right `ok` for any `args`, to its own `ok`."""


def bug(op):
    return lambda wrong: Bug(f"{op} {wrong.__name__.replace('_', ' ')}", op, wrong)
