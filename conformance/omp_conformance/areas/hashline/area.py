"""The Hashline area."""

import functools
from collections.abc import Callable

from omp_conformance.declarations import Area, Machine, Property
from omp_conformance.protocol.messages import Json

from . import conversation, conversation_traits, cuts, generators, live, retelling
from .divergences import DIVERGENCES
from .features import FEATURES
from .generators import talks
from .generators.dice import Dice, throws
from .generators.mishaps import mishap
from .growth import GROWTH
from .hazards import HAZARDS, declines
from .languages import by_chance
from .retagging import TAGS
from .traits import TRAITS


def _property(
    name: str, behaviour: str, family: Callable[[Dice], Json], count: int, op: str = "apply", effort: float = 1
) -> Property:
    return Property(name, behaviour, f"hashline.{op}", lambda _: throws(family), count, effort)


_further = functools.partial(_property, effort=1 / 3)
"""A search of `hashline.apply` that adds kinds of patch. Sizes and traps are mostly left to the others."""


AREA = Area(
    "hashline",
    "Hashline edits: tags, patches, blocks, registers, recovery and repairs",
    properties=[
        _property("tags", "A text gets omp's tag, however it is saved", generators.tagged, 150, "tag"),
        _property("views", "Lines are numbered as omp's editor numbers them", generators.viewed, 60, "view"),
        _property("plain/fresh", "A well-formed patch gives omp's bytes", generators.fresh, 300),
        _further("plain/stale", "A stale patch is recovered or refused as in omp", generators.stale, 500),
        _further("plain/sloppy", "A misspelt patch is read or refused as in omp", generators.sloppy, 300),
        _further("mishaps", "A hunk that misses the bounds of a construct is repaired as in omp", mishap, 480),
        _property("plain/files", "Patches over several files act as in omp", generators.several_files, 150),
        _further("guard", "The files that omp takes for generated are refused", generators.guarded, 80),
        _property("source", "Blocks and repairs in source files give omp's bytes", generators.source, 560),
        _property("notebooks/edits", "A notebook is edited through its cells, as in omp", generators.notebook, 150),
        _property("notebooks/views", "A notebook is shown as its cells", generators.viewed_notebook, 40, "view"),
        Machine("session", "Reads and edits in turn show and write what omp's do", conversation.OP, talks.machine, 6),
    ],
    features=FEATURES,
    hazards=HAZARDS,
    declines=declines,
    traits=[*conversation_traits.TELLING, *TRAITS, *conversation_traits.GENERAL],
    prerequisite=TAGS,
    growth=GROWTH | {conversation.OP: retelling.GROWTH},
    divergences=DIVERGENCES,
    by_chance=by_chance,
    playbook=live.PLAYBOOK,
    cuts={"hashline.apply": cuts.smaller, conversation.OP: retelling.smaller},
)
