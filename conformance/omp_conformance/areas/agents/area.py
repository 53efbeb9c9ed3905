"""The agents area."""

from ...area import Area

AREA = Area("agents", "The real omp and the real dsh see and write the same memory")
