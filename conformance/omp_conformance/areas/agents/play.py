"""Launching an agent for one visit, and recording what there is to judge."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from omp_conformance.agents import (
    Chunk,
    Dsh,
    Model,
    Omp,
    Plugin,
    Request,
    Text,
    ToolCall,
    call,
    final_answer,
    tool_results,
)

from .facts import question
from .scenarios import Action, ChangeDirectory, Edit, Learn, Page, Visit
from .stage import Fingerprint, Memory, Stage

OMP_SETTINGS = {"memory.backend": "local", "autolearn.enabled": True}


@dataclass(frozen=True)
class Cast:
    """Who plays: the two agents, dsh's plugin, and the model that answers questions."""

    omp_command: Sequence[str]
    dsh_command: Sequence[str]
    plugin: Plugin
    answerer: Model


@dataclass(frozen=True)
class Moment:
    """A request, and the project's memory when it arrived."""

    request: Request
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


def play(visit: Visit, stage: Stage, cast: Cast) -> Recording:
    moments: list[Moment] = []
    actions = iter(visit.actions)

    def model(request: Request) -> Iterable[Chunk]:
        moments.append(Moment(request, stage.read(visit.project)))
        if action := next(actions, None):
            return [_perform(action, visit, stage)]
        return cast.answerer(request) if visit.questions else [Text("Done.")]

    def fingerprints() -> dict[Path, Fingerprint]:
        return {} if visit.changes is None else stage.fingerprints()

    prompt = question(visit.questions) if visit.questions else "Carry on."
    cwd = stage.directory(visit.project)
    at_start, before = stage.read(visit.project), fingerprints()
    if visit.agent == "omp":
        run = Omp(stage.sandbox, cast.omp_command, OMP_SETTINGS).ask(prompt, model, cwd=cwd)
        return Recording(at_start, moments, None, run.stdout, before, fingerprints())
    dsh = Dsh(stage.sandbox, cast.dsh_command)
    dsh.install(cast.plugin, {k: str(stage.root) if v == "${root}" else v for k, v in visit.options.items()})
    run = dsh.ask(prompt, model, cwd=cwd)
    failed = [result.failed for result in tool_results(run)]
    return Recording(at_start, moments, failed, final_answer(run), before, fingerprints())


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
