"""The agents area."""

from omp_conformance.blackbox.memory import memory_playbook
from omp_conformance.declarations import Area

AREA = Area(
    "agents",
    "The real omp and the real dsh see and write the same memory",
    playbook=memory_playbook("memory.yaml"),
)
