"""Naming a fault by evidence: a trait names it only if a near input without the trait is answered right."""

from collections.abc import Iterable

from omp_conformance.declarations import LARGE, Area, Trait
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import BROKEN, Request

from .comparison import Disagreement

NO_ANSWER = "no-answer"


def trait_id(area: str, trait: str) -> str:
    return f"{area}/generated/{trait}"


def candidates(area: Area, found: Disagreement) -> list[Trait]:
    """The names that a fault on this input could get, the most telling first. The last needs no evidence."""
    if found.violated:
        return [_always(found.violated.name, f"Both sides break an invariant: {found.violated.behaviour}")]
    if found.got.kind in BROKEN:
        return [_always(NO_ANSWER, "The subject answers each request with one line of JSON and keeps running")]
    op = found.request.op
    unnamed = Trait(operations.short_name(op), f"{op} differs on this input", lambda _: True, broad=True)
    return [*(trait for trait in area.all_traits if trait.name in found.held), unnamed]


def name(area: Area, witness: Disagreement, right: Iterable[Request]) -> tuple[Trait, Request | None]:
    """The trait, and the one of the `right` requests that shows it.

    A request that lacks two traits says nothing of the first if lacking the second is enough.
    """
    *held, unnamed = candidates(area, witness)
    near = [(frozenset(trait.name for trait in held if not trait.holds(one)), one) for one in right]
    if near and held and held[0].name == LARGE:
        return held[0], min(reversed(near), key=lambda pair: len(pair[0]))[1]
    lacking = {lost for lost, _ in near if lost}
    least = {lost for lost in lacking if not any(other < lost for other in lacking)}
    for trait in held:
        if showing := [one for lost, one in near if lost in least and trait.name in lost]:
            return trait, showing[-1]
        if trait.broad and not any(trait.name in lost for lost in lacking):  # It stands for the whole operation.
            return trait, None
    return unnamed, None


def _always(name: str, behaviour: str) -> Trait:
    return Trait(name, behaviour, lambda _: True)
