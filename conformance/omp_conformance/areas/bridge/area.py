"""The bridge area."""

from collections.abc import Iterator

from omp_conformance.blackbox.memory import memory_playbook
from omp_conformance.checks.definition import Check
from omp_conformance.declarations import Area
from omp_conformance.inputs.growth import Growth

from . import faults, guards, learning, promises, races, reading
from .expected import Expected
from .features import FEATURES


def _checks() -> Iterator[Check]:
    yield from learning.checks()
    yield from guards.checks()
    groups = {
        "promise": promises.CHECKS,
        "read": reading.CHECKS,
        "fault": faults.CHECKS,
        "race": races.CHECKS,
    }
    for group, named in groups.items():
        for name, (behaviour, run) in named.items():
            yield Check(f"bridge/{group}/{name}", behaviour, run)


AREA = Area(
    "bridge",
    "The dsh plugin keeps its promises, and differs from omp only as declared",
    properties=learning.PROPERTIES,
    traits=learning.TRAITS,
    features=FEATURES,
    checks=_checks,
    playbook=memory_playbook("bridge.yaml"),
    # A text that is derived from a labelled one has no label, so the right answer to it is not known.
    growth={"bridge.learn": Growth(alone=("content", "context", "config"))},
    oracle=Expected,
)
