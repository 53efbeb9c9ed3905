"""What an operation may declare about the inputs that are derived for it. It need declare nothing."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from omp_conformance.protocol.messages import Json

from .corpus import Corpus
from .filler import Filler
from .spots import Seed, Spot

START, MIDDLE, END = 0.0, 0.5, 1.0


@dataclass(frozen=True)
class Aim:
    """One small input, and how it is to grow."""

    seed: Seed
    spot: Spot
    size: int
    place: float
    """Where the spot's own value is to lie in the grown one, from `START` to `END`."""
    chance: random.Random
    filler: Filler
    others: Sequence[Any]
    """What other inputs have in the same dimension."""

    def split(self, room: int) -> tuple[int, int]:
        """How much of `room` goes before the spot's own value, and how much after it."""
        before = int(max(0, room) * self.place)
        return before, max(0, room) - before


@dataclass(frozen=True)
class Way:
    """One way in which a dimension can be large."""

    grow: Callable[[Aim], Json | None]
    """The grown arguments, or None if this input does not lend itself."""
    most: int
    """The size that real use reaches, in whatever `grow` counts."""
    cheap: bool = False
    """Even its largest input is small, so it is tried more often."""


@dataclass(frozen=True)
class Growth:
    """Dimensions are named as in `Spot`."""

    ways: Mapping[str, Sequence[Way]] = field(default_factory=dict)
    """Ways that replace the usual ones of a dimension, where those would only get refusals."""
    longest: Mapping[str, int] = field(default_factory=dict)
    """For a text that real use keeps shorter than a file, its length."""
    alone: Sequence[str] = ()
    """Arguments that change only along with others."""
    mend: Callable[[Json, Json], Json] = lambda before, after: after
    """From the arguments before and after a blind edit, to arguments in which the rest has followed it."""
    answerable: Callable[[Json], bool] = lambda args: True
    """Beyond the schema: whether omp can be asked this at all, and answers before long."""
    kept_in: Mapping[str, str] = field(default_factory=dict)
    """For a text that users keep in a file, a shell pattern of its path. A corpus supplies it from those first."""
    real: Callable[[Json, Corpus, random.Random], Json] | None = None
    """Builds on small arguments with a corpus, where to put a file's text in one of them would show little."""
    telling: Callable[[Json, Json], object] = lambda args, ok: True
    """From `args` and omp's `ok`: whether the input sets off what the operation is for, and so is worth growing."""
    effort: float = 1
    """Scales how many inputs are derived, for an operation that is very cheap or dear."""
