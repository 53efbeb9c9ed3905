"""An area's counts, and what stands against them."""

import math
from collections import Counter
from dataclasses import dataclass, field

from omp_conformance.jobs.survivors import VERDICTS, Listed

from .edits import Edit
from .trials import Fate

_Z = 1.96


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, edit: Edit, fate: Fate, listed: Listed | None) -> str | None:
        """What a maintainer must see of it: a survivor without a reason, or a reason that is wrong."""
        self.counts[listed.verdict if listed and fate.kind == "survives" else fate.kind] += 1
        if fate.kind == "survives" and not listed:
            return f"{edit.name} survives {fate.how}\n  - {edit.before}\n  + {edit.after}"
        if fate.kind != "survives" and listed:
            return f"{edit.name} is listed as {listed.verdict}, but {fate.kind} ({fate.how}): remove the entry"
        return None

    def __str__(self) -> str:
        counts = self.counts
        caught, missed = counts["differs"] + counts["crashes"], counts["survives"] + counts["out of reach"]
        return (
            f"{counts.total() - counts['invalid']} tried: "
            f"{caught} caught ({counts['crashes']} by crashing or hanging), "
            + "".join(f"{counts[verdict]} {verdict}, " for verdict in VERDICTS)
            + f"{counts['survives']} unexplained. Caught: {share(caught, caught + missed)}"
        )


def share(some: int, of: int) -> str:
    """With Wilson's 95% interval, which matters for a sample."""
    if not of:
        return "0 of 0"
    middle, spread = some + _Z**2 / 2, _Z * math.sqrt(some * (of - some) / of + _Z**2 / 4)
    low, high = ((middle + side * spread) / (of + _Z**2) for side in (-1, 1))
    return f"{some} of {of}, {some / of:.1%} ({abs(low):.1%} to {high:.1%})"
