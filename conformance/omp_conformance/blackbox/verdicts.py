"""The two uses of a play: held against a prediction as a check, or against another omp's play."""

import dataclasses
import functools
from collections.abc import Iterator

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome
from omp_conformance.protocol.messages import Json

from .frame import Scenario
from .loader import load
from .observations import WORDS, Departure, departures
from .playbook import Evidence, Playbook
from .player import play


def scenario_checks(playbook: Playbook) -> Iterator[Check]:
    """A scenario is played once, and each of its checks judges its own steps."""
    for scenario in load(playbook):
        for name, behaviour in scenario.checks.items():
            run = functools.partial(_check, playbook, scenario, name)
            yield Check(name, behaviour, run, judges=playbook.judges, needs=scenario.agents, group=scenario.name)


def judge(playbook: Playbook, scenario: Scenario, launches: list[Json], check: str, context: Context) -> Outcome:
    """Holds observations, new or stored, against the prediction. Raises `Failure`."""
    for number, (visit, seen) in enumerate(zip(scenario.launches, launches, strict=True), 1):
        for index, step in enumerate(visit.steps):
            if check in step.checks and "failure" in seen:
                raise Failure(seen["failure"], got=seen.get(WORDS, {}).get("error"))
            if check in step.checks and index >= len(seen["steps"]):
                place = f"step {len(seen['steps']) + 1} of launch {number}"
                raise Failure(f"{visit.agent} stopped before {place} was over")
    return playbook.judge(Evidence(check, scenario, launches, context)) or Outcome()


def compare(
    playbook: Playbook, scenario: Scenario, context: Context, first: list[str], second: list[str]
) -> list[Departure]:
    """Plays omp's launches with each of two commands, and says where they differ."""
    scenario = scenario.only("omp")
    one, other = (play(playbook, scenario, context, command).launches for command in (first, second))
    return list(departures(scenario, one, other))


def _check(playbook: Playbook, scenario: Scenario, name: str, context: Context) -> Outcome:
    launches, remarks = context.once(scenario.name, lambda: play(playbook, scenario, context))
    outcome = judge(playbook, scenario, launches, name, context)
    return dataclasses.replace(outcome, message="; ".join(filter(None, [outcome.message, *remarks])))
