"""What can happen in a memory scenario, and what is observed of it. docs/black-box.md explains each step."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from omp_conformance.blackbox.frame import Files, Place, Prose, Script, Step
from omp_conformance.blackbox.observations import WORDS
from omp_conformance.harness import ChatRequest, Run, ToolCall, call, final_answer
from omp_conformance.protocol.messages import Json

from .projects import MemoryStage, Question


class Action(Step):
    """A step that takes one tool call."""

    def perform(self, stage: MemoryStage) -> ToolCall:
        raise NotImplementedError

    def play(self, stage: MemoryStage) -> Script:
        before, made = stage.memory(), self.perform(stage)
        request = yield [made]
        words = {"call": f"{made.name} {made.arguments}", "result": "\n".join(request.results)}
        return {"before": before["lessons"], "after": stage.memory()["lessons"], WORDS: words}

    def conclude(self, stage: MemoryStage, run: Run) -> Json:
        return {"failed": next(stage.failures, None)}


class Learn(Action):
    bare = "memory"
    tool: ClassVar[str] = "learn"
    memory: Prose
    context: str | None = None

    def perform(self, stage: MemoryStage) -> ToolCall:
        intent = "save a lesson" if stage.visit.agent == "omp" else None
        return _call(stage, self.tool, i=intent, memory=stage.facts.fill(self.memory), context=self.context)


class LearnInVain(Learn):
    """A lesson that must be refused."""


class Page(Action):
    tool: ClassVar[str] = "memory_read"
    offset: int | None = None
    limit: int | None = None
    has: Sequence[str] = ()
    lacks: Sequence[str] = ()

    def perform(self, stage: MemoryStage) -> ToolCall:
        return _call(stage, self.tool, offset=self.offset, limit=self.limit)


class Rewrite(Action):
    """Another program replaces files in the project's memory folder."""

    files: Files

    def perform(self, stage: MemoryStage) -> ToolCall:
        stage.write_memory(stage.visit.folder, self.files)
        # Any harmless call will do: it makes the agent build its prompt again.
        return call("read", i="look", path=".") if stage.visit.agent == "omp" else call("working_directory")


class ChangeDirectory(Action):
    bare = "project"
    project: Place

    def perform(self, stage: MemoryStage) -> ToolCall:
        return call("working_directory", cd=str(stage.directory(self.project)))


class Expect(Step):
    """A look at the agent's latest request."""

    has: Sequence[str] = ()
    lacks: Sequence[str] = ()
    offers: Sequence[str] = ()
    withholds: Sequence[str] = ()
    window: Literal["omp", "lines"] | None = None

    def play(self, stage: MemoryStage) -> Script:
        yield from ()
        offered = [tool for tool in (*self.offers, *self.withholds) if tool in stage.request.tools]
        words = {"prompt": _prompt(stage.request)}
        return {**stage.memory(), "section": stage.section(), "offered": offered, WORDS: words}


class Knows(Question):
    """The user asks for a fact, which the agent must know."""

    def play(self, stage: MemoryStage) -> Script:
        yield from ()
        return {"sent": stage.facts.word(self.topic) in stage.request.text}

    def conclude(self, stage: MemoryStage, run: Run) -> Json:
        return {"answer": (run.stdout if run.agent == "omp" else final_answer(run)).strip()}


class IgnorantOf(Knows):
    """The same in a control, where it must not."""


class Changes(Step):
    """Of all that belongs to omp or to a project, the launch changes the content of these files at most."""

    bare = "files"
    files: Sequence[str]

    def conclude(self, stage: MemoryStage, run: Run) -> Json:
        folder = stage.memory_folder(stage.visit.folder).relative_to(stage.sandbox.root)
        return {"folder": str(folder), "changes": list(_changes(stage))}


class Offline(Step):
    """The launch tries to reach no other host."""

    bare = "wanted"
    wanted: Literal[True]

    def conclude(self, stage: MemoryStage, run: Run) -> Json:
        return {"attempts": sorted(set(stage.sandbox.refused[stage.refusals_at_start :]))}


STEPS: dict[str, type[Step]] = {
    "learn": Learn,
    "refused": LearnInVain,
    "page": Page,
    "rewrite": Rewrite,
    "cd": ChangeDirectory,
    "expect": Expect,
    "knows": Knows,
    "ignorant_of": IgnorantOf,
    "changes": Changes,
    "offline": Offline,
}


def _call(stage: MemoryStage, tool: str, **arguments: object) -> ToolCall:
    return call(stage.words.word(tool), **stage.words.arguments(arguments))


def _prompt(request: ChatRequest) -> str:
    """What the agent tells the model of its own accord. A plugin may choose any role for that."""
    return "\n".join(one.text for one in request.messages if one.role not in ("assistant", "tool"))


def _changes(stage: MemoryStage) -> Iterator[Json]:
    before, after = stage.fingerprints_at_start, stage.fingerprints()
    for path in sorted(before.keys() | after.keys()):
        old, new, name = before.get(path), after.get(path), str(path.relative_to(stage.sandbox.root))
        if old is None or new is None:
            yield {"path": name, "did": "created" if old is None else "deleted"}
        elif old.mode != new.mode:
            yield {"path": name, "did": "changed the mode of", "before": old.mode, "after": new.mode}
        elif old != new:
            yield {"path": name, "did": "wrote to", "before": old.content, "after": new.content}
