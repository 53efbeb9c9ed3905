"""A plugin as a subject against one launch for each input, and its whole verdict against launches alone."""

import contextlib
import functools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.harness import Dsh, Omp, Sandbox, call, in_turn
from omp_conformance.protocol import cases

from ._timing import command, report, seconds

PLUGIN = str(Path(__file__).parent.parent / "tests" / "plugin" / "plain_plugin")
LAUNCHES = {"omp": 11, "dsh": 21}
"""What a verdict takes that has no probe, and so no promise about a race or a fault, and no search."""


def _launch(context: Context, agent: str) -> None:
    with Sandbox(context.scratch()) as box:
        if agent == "omp":
            Omp(box, context.omp_command).ask("Carry on.", in_turn())
        else:
            dsh = Dsh(box, context.dsh_command)
            dsh.install(context.plugin)
            dsh.ask("Carry on.", in_turn(call("learn", memory="A lesson.")))


def _two_at_once(context: Context, agent: str) -> None:
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(functools.partial(_launch, context), [agent] * 2))


def main() -> bool:
    with contextlib.closing(Context(Settings(dsh_plugin=PLUGIN))) as context:
        subject = context.subject
        requests = [case.request for case in cases.of_area("memory") if subject.supports(case.request.op)]
        subject.ask(requests[0])
        launch = seconds(lambda: _launch(context, "dsh"))
        each = seconds(lambda: list(map(subject.ask, requests))) / len(requests)
        pairs = {agent: seconds(functools.partial(_two_at_once, context, agent)) for agent in LAUNCHES}
    bare = sum(pairs[agent] * count / 2 for agent, count in LAUNCHES.items())
    checked = seconds(lambda: command("check", "--dsh-plugin", PLUGIN, "--jobs=2"))
    return all(
        [
            report(
                "inputs through a plugin", launch / each, f"{each * 1000:.1f} ms; a launch {launch:.1f} s", at_least=50
            ),
            report("check --dsh-plugin -j 2", checked / bare, f"{checked:.0f} s; 32 launches {bare:.0f} s", at_most=2),
        ]
    )
