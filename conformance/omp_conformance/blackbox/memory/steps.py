"""What can happen in a memory scenario, and what is observed of it. docs/black-box.md explains each step."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from omp_conformance.blackbox.frame import Prose, Script, Step
from omp_conformance.blackbox.observations import WORDS
from omp_conformance.harness import Run, ToolCall, call, final_answer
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


class Page(Action):
    tool: ClassVar[str] = "memory_read"
    offset: int | None = None
    limit: int | None = None
    has: Sequence[str] = ()
    lacks: Sequence[str] = ()

    def perform(self, stage: MemoryStage) -> ToolCall:
        return _call(stage, self.tool, offset=self.offset, limit=self.limit)


class Expect(Step):
    """A look at the agent's latest request."""

    has: Sequence[str] = ()
    lacks: Sequence[str] = ()
    window: Literal["omp"] | None = None

    def play(self, stage: MemoryStage) -> Script:
        yield from ()
        words = {"prompt": stage.request.prompt}
        return {**stage.memory(), "section": stage.section(), WORDS: words}


class Knows(Question):
    """The user asks for a fact, which the agent must know."""

    def play(self, stage: MemoryStage) -> Script:
        yield from ()
        return {"sent": stage.facts.word(self.topic) in stage.request.text}

    def conclude(self, stage: MemoryStage, run: Run) -> Json:
        return {"answer": (run.stdout if run.agent == "omp" else final_answer(run)).strip()}


class IgnorantOf(Knows):
    """The same in a control, where it must not."""


class Offline(Step):
    """The launch tries to reach no other host."""

    bare = "wanted"
    wanted: Literal[True]

    def conclude(self, stage: MemoryStage, run: Run) -> Json:
        return {"attempts": sorted(set(stage.sandbox.refused[stage.refusals_at_start :]))}


STEPS: dict[str, type[Step]] = {
    "learn": Learn,
    "page": Page,
    "expect": Expect,
    "knows": Knows,
    "ignorant_of": IgnorantOf,
    "offline": Offline,
}


def _call(stage: MemoryStage, tool: str, **arguments: object) -> ToolCall:
    return call(stage.words.word(tool), **stage.words.arguments(arguments))
