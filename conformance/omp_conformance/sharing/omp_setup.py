"""Whether omp, started in a project, reads and writes the memory that the bridge shares."""

from collections.abc import Iterator

from omp_reference import memory
from omp_reference.internal import memory as omp

from .points import Point


def examine(project: str) -> Iterator[Point]:
    try:
        yield _backend(project)
        if omp.setting("autolearn.enabled", project) is not True:
            fix = f"To let it, put `autolearn: {{enabled: true}}` into {omp.file_for('autolearn.enabled', project)}."
            yield Point("note", "autolearn-off", "omp has no `learn` tool, so it saves no lessons of its own.", fix)
        memory.find_budget(project)
    except omp.BadSetting as error:
        yield Point("problem", "omp-settings", f"{error}.", "Correct that in omp's settings.")


def budget(project: str | None) -> int:
    """A setting that is no use is told by `examine`; the bridge then takes the default too."""
    try:
        return memory.find_budget(project) if project else omp.BUDGET_TOKENS
    except omp.BadSetting:
        return omp.BUDGET_TOKENS


def _backend(project: str) -> Point:
    backend = omp.setting("memory.backend", project)
    # omp still honours the older switch, where the newer setting is absent.
    if backend == "local" or (backend is None and omp.setting("memories.enabled", project) is True):
        return Point("ok", "backend", "Memory is on, with the local backend.")
    state = f"has the backend {backend!r}, not 'local'" if backend and backend != "off" else "is off"
    fix = f"Put `memory: {{backend: local}}` into {omp.file_for('memory.backend', project)}."
    return Point("problem", "backend", f"omp's memory {state}, so omp neither reads nor writes the shared files.", fix)
