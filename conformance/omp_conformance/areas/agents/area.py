"""The agents area."""

from omp_conformance.declarations import Area

from .checks import checks_in

AREA = Area(
    "agents",
    "The real omp and the real dsh see and write the same memory",
    checks=lambda: checks_in("memory.yaml"),
)
