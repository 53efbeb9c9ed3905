"""Finding the first served release that differs. Like any bisection, it misses a change that was undone."""

import contextlib
import dataclasses
from collections.abc import Mapping

from omp_conformance.protocol.messages import Request
from omp_conformance.search.sides import OpenSides, Sides
from omp_oracle import npm
from omp_oracle.errors import SetupError
from omp_oracle.pinned import OMP
from omp_oracle.upstream import Upstream

from . import behaviour


def first_differing(sides: Sides, name: str, witnesses: Mapping[str, Request], jobs: int, generated: int | None) -> str:
    """In words. The two `sides` are known to differ on the witnesses."""
    before, after = Upstream.named(sides.settings.omp), Upstream.named(sides.after)
    between = _between(before, after)
    last_same, first, skipped = before.label, after.label, []
    while between:
        middle = len(between) // 2
        try:
            differs = _differs(dataclasses.replace(sides, after=between[middle]), name, witnesses, jobs, generated)
        except SetupError as error:
            skipped.append((between.pop(middle), str(error).partition("\n")[0]))
            continue
        if differs:
            first, between = between[middle], between[:middle]
        else:
            last_same, between = between[middle], between[middle + 1 :]
    gap = _between(Upstream.named(last_same), Upstream.named(first))
    doubts = "".join(f"; {release}, between them, cannot be run: {why}" for release, why in skipped if release in gap)
    return f"{first} is the first release that differs, after {last_same}{doubts}"


def _between(start: Upstream, end: Upstream) -> list[str]:
    """Served releases, in the order from `start` to `end`, with neither. A folder comes after its version's release."""
    first, last = ((npm.order(one.version), not one.published) for one in (start, end))
    low, high = sorted([first, last])
    inside = [version for version in npm.versions(OMP) if low < (npm.order(version), False) < high]
    return inside if low == first else inside[::-1]


def _differs(sides: Sides, name: str, witnesses: Mapping[str, Request], jobs: int, generated: int | None) -> bool:
    assert sides.after
    with contextlib.closing(OpenSides(sides)) as opened:
        if opened.context.oracle.build(name).digest() == opened.oracle(sides.after).build(name).digest():
            return False
        found = behaviour.find(opened, name, witnesses=witnesses, jobs=jobs, generated=generated, first_is_enough=True)
    return bool(found.findings)
