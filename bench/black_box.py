"""What the black-box scenarios cost beyond launching their agents."""

import contextlib
import functools
from concurrent.futures import ThreadPoolExecutor

from omp_conformance.areas.agents.area import AREA
from omp_conformance.blackbox import loader
from omp_conformance.blackbox.frame import Scenario
from omp_conformance.blackbox.memory.projects import MemoryStage
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.harness import Dsh, Omp, Sandbox, in_turn

from ._timing import command, in_turns, report

LIMIT = 1.35
"""The scenarios' further requests to the model add a tenth to the bare launches, each of which makes one. Starting the
command and its workers takes seconds more, and with two workers one may wait for the other's last scenario."""


def _launch(context: Context, scenario: Scenario) -> None:
    """The scenario's agents, in one new home, each for a reply of one word."""
    with Sandbox(context.scratch()) as box:
        omp, dsh = Omp(box, context.omp_command, MemoryStage.settings), Dsh(box, context.dsh_command)
        dsh.install(context.plugin)
        for visit in scenario.launches:
            (omp if visit.agent == "omp" else dsh).ask("Carry on.", in_turn())


def _launch_all(context: Context, workers: int) -> None:
    assert AREA.playbook
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(functools.partial(_launch, context), loader.load(AREA.playbook)))


def main() -> bool:
    met = []
    with contextlib.closing(Context(Settings())) as context:
        _ = context.plugin
        for workers in (1, 2):
            checking = functools.partial(command, "check", "--area", "agents", f"--jobs={workers}")
            bare, checked = in_turns(functools.partial(_launch_all, context, workers), checking, rounds=1)
            met.append(report(f"check --area agents -j {workers}", checked / bare, f"bare {bare:.1f} s", at_most=LIMIT))
    return all(met)
