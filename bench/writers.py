"""What concurrent and killed writers lose."""

import contextlib
import itertools
from concurrent.futures import ThreadPoolExecutor

from omp_conformance.areas.bridge import faults, races
from omp_conformance.areas.bridge.project import Project
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings

RACED_WRITES, BRIDGE_WRITES = 10_000, 192
EACH, PAUSES = 45, (0, 0.002, 0.01, 0.02)
"""A race has so many lessons from each side. omp pauses before each, for up to one of these times in seconds."""


def main() -> bool:
    with contextlib.closing(Context(Settings())) as context:
        project = Project(context.scratch())
        rounds = [races.race(project, [races.bridge_process(project)] * 8, each=12) for _ in range(BRIDGE_WRITES // 96)]
        kept = _report("eight bridge processes", rounds)
        print(f"{faults.killed(context).inputs} kills, one at each step, left the old or the new file")
        with races.omp_process(context, project) as omp, races.omp_process(context, project) as other:
            _report("omp against omp", [races.race(project, [omp, other], EACH, pause) for pause in PAUSES * 3])
        return _report("the bridge against omp", _against_omp(context)) and kept


def _against_omp(context: Context) -> list[races.Race]:
    """Most of a race is waiting, so each kind of pause has a project and an omp of its own, and they run at once."""

    def series(project: Project, omp: races.Writer, pause: float) -> list[races.Race]:
        runs: list[races.Race] = []
        while _acknowledged(runs) * len(PAUSES) < RACED_WRITES:
            runs.append(races.against_omp(project, omp, EACH, pause))
        return runs

    projects = [Project(context.scratch()) for _ in PAUSES]
    with contextlib.ExitStack() as stack, ThreadPoolExecutor(len(PAUSES)) as pool:
        writers = [stack.enter_context(races.omp_process(context, project)) for project in projects]
        return list(itertools.chain.from_iterable(pool.map(series, projects, writers, PAUSES)))


def _acknowledged(runs: list[races.Race]) -> int:
    return sum(len(lines) for run in runs for lines in run.acknowledged)


def _report(what: str, runs: list[races.Race]) -> bool:
    lost, older = sum(sum(run.lost) for run in runs), sum(run.earlier_lost for run in runs)
    strange, first = sum(len(run.strange) for run in runs), sum(len(run.acknowledged[0]) for run in runs)
    print(
        f"{what}: {lost} of {_acknowledged(runs)} acknowledged lessons lost ({first} were the first writer's); "
        f"{older} older ones lost; {strange} stray lines",
        flush=True,
    )
    return not (lost or older or strange)
