"""Plays a scenario on the real agents, and says what was observed. It knows no prediction."""

import threading
from collections.abc import Generator, Iterable
from typing import NamedTuple

from omp_conformance.checks.context import Context
from omp_conformance.harness import (
    AgentError,
    ChatRequest,
    Chunk,
    Dsh,
    Hung,
    NotLoaded,
    Sandbox,
    Text,
    TurnFailed,
    sandbox,
)
from omp_conformance.protocol.messages import Json

from .frame import Scenario, Visit
from .observations import WORDS, scrubbed
from .playbook import Playbook
from .stage import Spoilt, Stage

PLAYS = 6
"""How often a scenario is started while its plays are `Spoilt`."""


class Play(NamedTuple):
    launches: list[Json]
    """The observations."""
    remarks: list[str]
    """What chance decided, in words."""


def play(playbook: Playbook, scenario: Scenario, context: Context, omp_command: list[str] | None = None) -> Play:
    """With the context's agents, or with another omp. Raises `AgentError` if an agent could not be observed."""
    command = omp_command or (context.omp_command if "omp" in scenario.agents else [])
    for lost in range(PLAYS):
        try:
            launches, remarks = _play_once(playbook, scenario, context, command)
        except Spoilt as error:
            reason = error
        else:
            return Play(launches, [*remarks, f"{reason} in {lost} of {lost + 1} plays"] if lost else remarks)
    raise AgentError(f"{reason} in each of {PLAYS} plays")


def _play_once(playbook: Playbook, scenario: Scenario, context: Context, omp_command: list[str]) -> Play:
    # Without this, an agent that hangs would cost its whole time limit again in each of the area's scenarios.
    unusable: dict[tuple[str, ...], AgentError] = context.once(f"blackbox/unusable/{playbook.shows}", dict)
    names = {"omp": ("omp", *omp_command), "dsh": ("dsh",)}
    with Sandbox(context.scratch(), timeout=sandbox.TIMEOUT) as box:
        stage = playbook.stage(scenario, box, context, omp_command)
        if "dsh" in scenario.agents:
            _ = context.plugin  # What is wrong with its package is told before any launch.
        for agent in scenario.agents:
            if names[agent] in unusable:
                raise unusable[names[agent]]
        try:
            launches = [_observe(visit, stage) for visit in scenario.launches]
        except (Hung, NotLoaded) as error:
            unusable[names[stage.visit.agent]] = error
            raise
        finally:
            context.transcripts.append(box.transcript())
    return Play(scrubbed(launches, scenario, box.root), stage.remarks)


def _observe(visit: Visit, stage: Stage) -> Json:
    try:
        return _launch(visit, stage)
    except TurnFailed as error:
        return {"steps": [], "failure": str(error)}
    except NotLoaded as error:
        if not visit.options:
            raise
        # If it loads without them, the plugin lacks a feature. That is a failure, and may be a known one.
        _observe(visit.model_copy(update={"steps": [], "options": {}}), stage)
        failure = f"the plugin does not load with {', '.join(visit.options)} set"
        return {"steps": [], "failure": failure, WORDS: {"error": str(error)}}


def _launch(visit: Visit, stage: Stage) -> Json:
    prompt, cwd, model = stage.begin(visit), stage.directory(visit.folder), _ScriptedModel(visit, stage)
    if visit.agent == "omp":
        flags = [*stage.flags, *["-c"] * visit.continues]
        with model.lock:
            stage.launch = stage.omp().start(prompt, model, flags=flags, cwd=cwd)
        run = stage.launch.wait(check=False)
    else:
        dsh = Dsh(stage.sandbox, stage.context.dsh_command)
        dsh.install(stage.context.plugin, stage.context.plugin.vocabulary.options(visit.options))
        with model.lock:
            stage.launch = dsh.start(prompt, model, cwd=cwd)
        run = dsh.finish(stage.launch)
    with model.lock:
        whole = {"extra_requests": model.extra_requests, **stage.end(run)}
        played = zip(visit.steps, model.observed, strict=False)
        return {"steps": [seen | step.conclude(stage, run) for step, seen in played], **whole}


class _ScriptedModel:
    """Gives each request to the step whose turn it is. Only sending a reply happens outside the lock."""

    def __init__(self, visit: Visit, stage: Stage) -> None:
        self.lock = threading.Lock()
        self.observed: list[Json] = []
        self.extra_requests = 0
        """Those that came after the model's last reply."""
        self._visit, self._stage = visit, stage
        self._script: Generator[Iterable[Chunk], ChatRequest, None] | None = None

    def __call__(self, request: ChatRequest) -> Iterable[Chunk]:
        if not request.tools:  # A request on the side: for a summary, or a sub-agent's label.
            return [Text("A summary of the work so far.")]
        with self.lock:
            self._stage.hear(request)
            if self._script:
                return self._script.send(request)
            self._script = self._replies()
            return next(self._script)

    def _replies(self) -> Generator[Iterable[Chunk], ChatRequest, None]:
        for step in self._visit.steps:
            # The time limit is for each step, so that a long scenario is no hang on a slow machine.
            self._stage.launch.allow()
            self.observed.append((yield from step.play(self._stage)))
        while True:
            yield self._stage.last_reply()
            self.extra_requests += 1
