"""Scenarios as checks. A scenario is played once, and each of its checks judges its own steps."""

import dataclasses
import functools
from collections.abc import Iterator

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, Unsupported
from omp_conformance.harness import AgentError, Hung, NotLoaded, Sandbox, TurnFailed, live, sandbox

from . import scenarios
from .judge import Judge
from .play import Recording, answerer_of, play, plugin_of
from .scenarios import Scenario, Visit
from .stage import Stage


def checks_in(file: str) -> Iterator[Check]:
    for scenario in scenarios.load(file):
        yield from checks_of(scenario)


def checks_of(scenario: Scenario) -> Iterator[Check]:
    agents = tuple(dict.fromkeys(visit.agent for visit in scenario.launches))
    for name, behaviour in scenario.checks.items():
        run = functools.partial(_check, name, scenario)
        yield Check(name, behaviour, run, judges="plugin", needs=agents, group=scenario.name)


def _check(name: str, scenario: Scenario, context: Context) -> Outcome:
    if context.settings.dsh_plugin and any("window" in visit.options for visit in scenario.launches):
        raise Unsupported("only the bundled bridge has the option `window`")
    stage, outcomes = context.once(scenario.name, lambda: _play_all(scenario, context))
    for visit, outcome in zip(scenario.launches, outcomes, strict=True):
        if visit.concerns(name):
            if isinstance(outcome, Failure):
                raise outcome
            Judge(visit, stage, context).judge(outcome, name)
    return Outcome(message=f"answered by {context.settings.model}" if _is_live(scenario, context) else "")


def _is_live(scenario: Scenario, context: Context) -> bool:
    return context.settings.model_url is not None and any(visit.questions for visit in scenario.launches)


def _play_all(scenario: Scenario, context: Context) -> tuple[Stage, list[Recording | Failure]]:
    # What is wrong with the plugin's package or the model's address is told before any launch.
    plugin_of(context)
    answerer_of(context)
    # Without this, an agent that hangs would cost its whole time limit again in every scenario.
    unusable: dict[str, AgentError] = context.once("agents/unusable", dict)
    for visit in scenario.launches:
        if visit.agent in unusable:
            raise unusable[visit.agent]
    timeout = sandbox.TIMEOUT + (live.TIMEOUT if _is_live(scenario, context) else 0)
    outcomes: list[Recording | Failure] = []
    with Sandbox(context.scratch(), timeout=timeout) as box:
        stage = Stage(box, scenario)
        try:
            for visit in scenario.launches:
                outcomes.append(_outcome(visit, stage, context))
        except (Hung, NotLoaded) as error:
            unusable[visit.agent] = error
            raise
        finally:
            context.transcripts.append(box.transcript())
    return stage, outcomes


def _outcome(visit: Visit, stage: Stage, context: Context) -> Recording | Failure:
    try:
        return play(visit, stage, context)
    except TurnFailed as error:
        return Failure(str(error))
    except NotLoaded as error:
        if not visit.options:
            raise
        # If it loads without them, the plugin lacks a feature. That is a failure, and may be a known one.
        _outcome(dataclasses.replace(visit, steps=(), options={}), stage, context)
        return Failure(f"the plugin does not load with {', '.join(visit.options)} set", got=str(error))
