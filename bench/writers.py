"""What concurrent and killed writers lose."""

import contextlib
from collections.abc import Sequence

from omp_conformance.areas.bridge import faults, races
from omp_conformance.areas.bridge.project import Project
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings

WRITES, KILLS, RACES = 1000, 200, 20


def main() -> bool:
    with contextlib.closing(Context(Settings())) as context:
        project = Project(context.scratch())
        acknowledged = lost = kills = 0
        while acknowledged < WRITES:
            ran = races.race(project, [races.bridge_process(project)] * 8, each=12)
            acknowledged += sum(map(len, ran.acknowledged))
            lost += sum(ran.lost) + ran.earlier_lost
        print(f"eight bridge processes: {lost} of {acknowledged} acknowledged lessons lost")
        while kills < KILLS:
            kills += faults.killed(context).inputs
        print(f"{kills} kills, at each step in turn, left the old or the new file")
        with races.omp_process(context, project) as omp, races.omp_process(context, project) as other:
            for pause in (0, 0.01):
                _race("omp against omp", project, [other, omp], pause)
                _race("the bridge against omp", project, [races.bridge_loop(project), omp], pause)
    return not lost


def _race(what: str, project: Project, writers: Sequence[races.Writer], pause: float) -> None:
    runs = [races.race(project, writers, each=45, pause=pause) for _ in range(RACES)]
    shares = [f"{sum(r.lost[n] for r in runs)} of {sum(len(r.acknowledged[n]) for r in runs)}" for n in (0, 1)]
    wiped = sum(bool(run.earlier_lost) for run in runs)
    print(f"{what}, pauses up to {pause * 1000:g} ms: lost {' and '.join(shares)}; older lessons in {wiped} of {RACES}")
