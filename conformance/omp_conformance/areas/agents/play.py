"""Launching an agent for one visit, and recording what there is to judge."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.harness import (
    ChatRequest,
    Chunk,
    Dsh,
    LiveModel,
    Model,
    Omp,
    Plugin,
    Text,
    ToolCall,
    call,
    final_answer,
    tool_results,
)

from . import facts
from .scenarios import Action, ChangeDirectory, Edit, Learn, Page, Visit
from .stage import Fingerprint, Memory, Stage

OMP_SETTINGS = {"memory.backend": "local", "autolearn.enabled": True}


@dataclass(frozen=True)
class Moment:
    """A request, and the project's memory when it arrived."""

    request: ChatRequest
    memory: Memory


@dataclass(frozen=True)
class Recording:
    at_start: Memory
    moments: list[Moment]
    """One before each action, and one after the last."""
    failed: list[bool] | None
    """Whether each action's tool failed. omp does not tell."""
    answer: str
    before: dict[Path, Fingerprint]
    after: dict[Path, Fingerprint]
    outside: list[str]
    """The attempts to reach another host."""


def plugin_of(context: Context) -> Plugin:
    """The user's plugin, or else the bridge."""

    def prepare() -> Plugin:
        folder = context.scratch() / "plugin"
        if context.settings.dsh_plugin:
            return Plugin.install(Path(context.settings.dsh_plugin).expanduser(), folder)
        from omp_reference.bridge import export_plugin

        export_plugin(folder)
        return Plugin.read(folder)

    return context.once("agents/plugin", prepare)


def answerer_of(context: Context) -> Model:
    url, name = context.settings.model_url, context.settings.model
    return facts.reader if url is None or name is None else LiveModel(url, name)


def play(visit: Visit, stage: Stage, context: Context) -> Recording:
    moments: list[Moment] = []
    actions = iter(visit.actions)
    topics = [question.topic for question in visit.questions]

    def model(request: ChatRequest) -> Iterable[Chunk]:
        moments.append(Moment(request, stage.read(visit.project)))
        if action := next(actions, None):
            return [_perform(action, visit, stage)]
        return answerer_of(context)(request) if topics else [Text("Done.")]

    sandbox = stage.sandbox
    prompt = facts.question(topics) if topics else "Carry on."
    cwd = stage.directory(visit.project)
    at_start, before, refusals = stage.read(visit.project), stage.fingerprints(), len(sandbox.refused)
    if visit.agent == "omp":
        run = Omp(sandbox, context.omp_command, OMP_SETTINGS).ask(prompt, model, cwd=cwd)
        failed, answer = None, run.stdout
    else:
        dsh = Dsh(sandbox, context.dsh_command)
        dsh.install(plugin_of(context), stage.located(visit.options))
        run = dsh.ask(prompt, model, cwd=cwd)
        failed, answer = [result.failed for result in tool_results(run)], final_answer(run)
    outside = sandbox.refused[refusals:]
    return Recording(at_start, moments, failed, answer, before, stage.fingerprints(), outside)


def _perform(action: Action, visit: Visit, stage: Stage) -> ToolCall:
    match action:
        case Learn(memory, context):
            intent = "save a lesson" if visit.agent == "omp" else None
            return _call("learn", i=intent, memory=stage.facts.fill(memory), context=context)
        case Page(offset, limit):
            return _call("memory_read", offset=offset, limit=limit)
        case ChangeDirectory(project):
            return call("working_directory", cd=str(stage.directory(project)))
        case Edit(files):
            stage.write(visit.project, files)
            # Any harmless call will do: it makes the agent build its prompt again.
            return call("read", i="look", path=".") if visit.agent == "omp" else call("working_directory")


def _call(tool: str, **arguments: object) -> ToolCall:
    return call(tool, **{name: value for name, value in arguments.items() if value is not None})
