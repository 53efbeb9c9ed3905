"""A scenario's projects and their memory, laid out in a sandbox."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import ClassVar, Self

from pydantic import Field, model_validator

from omp_conformance.blackbox.frame import Files, Place, Scenario, Step, Visit
from omp_conformance.blackbox.observations import content_of
from omp_conformance.blackbox.stage import Stage
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Unsupported
from omp_conformance.harness import ChatRequest, Chunk, LiveModel, Model, Run, Sandbox, live_model, tool_results
from omp_conformance.harness.vocabulary import Lacking, Vocabulary
from omp_conformance.protocol.messages import Json
from omp_reference import memory

from . import facts

_HEADING = "# Memory Guidance"


class MemoryScenario(Scenario):
    projects: dict[Place, Files | None]
    """Each project's memory files, or None for no memory folder."""
    links: dict[Place, Place] = Field(default_factory=dict)
    root: Place | None = None
    extra: bool = False
    """It needs what only the bridge promises, so another plugin is not put through it."""

    @model_validator(mode="after")
    def _starts_in_projects(self) -> Self:
        for visit in self.launches:
            if visit.folder not in (*self.projects, *self.links):
                raise ValueError(f"a launch is `in` {visit.folder}, which is not among `projects` or `links`")
        return self


class Question(Step):
    """A step that puts a question into the user's prompt."""

    bare = "topic"
    topic: str


class MemoryStage(Stage):
    settings: ClassVar[Mapping[str, object]] = {"memory.backend": "local", "autolearn.enabled": True}

    def __init__(self, scenario: MemoryScenario, sandbox: Sandbox, context: Context, omp_command: list[str]) -> None:
        if context.settings.dsh_plugin and scenario.extra:
            raise Unsupported("it is about an extra, which a plugin may lack")
        try:
            for visit in scenario.launches:
                tools = [getattr(step, "tool", "") for step in visit.steps]
                for word in (*visit.options, *tools) if visit.agent == "dsh" else ():
                    context.plugin.vocabulary.word(word)
        except Lacking as reason:
            raise Unsupported(str(reason)) from None
        super().__init__(scenario, sandbox, context, omp_command)
        self.facts = facts.Facts(scenario.name, context.settings.seed)
        url, name = context.settings.model_url, context.settings.model
        self._answerer: Model = facts.reader if url is None or name is None else LiveModel(url, name)
        if isinstance(self._answerer, LiveModel):
            sandbox.environment |= live_model.PATIENCE
        self.root = sandbox.folder(scenario.root) if scenario.root else sandbox.home / ".omp" / "agent" / "memories"
        for project, files in scenario.projects.items():
            self.directory(project).mkdir(parents=True, exist_ok=True)
            if files is not None:
                self.write_memory(project, files)
        for link, project in scenario.links.items():
            self.directory(link).symlink_to(self.directory(project))

    def begin(self, visit: Visit) -> str:
        prompt = super().begin(visit)
        self._topics = [step.topic for step in visit.steps if isinstance(step, Question)]
        self._at_start = self.memory()
        self._opening: Json = {}
        self.refusals_at_start = len(self.sandbox.refused)
        return facts.question(self._topics) if self._topics else prompt

    def hear(self, request: ChatRequest) -> None:
        super().hear(request)
        if not self._opening:
            self._opening = {"changed_by_starting": self.memory() != self._at_start, "section": self.section()}

    def last_reply(self) -> Iterable[Chunk]:
        if not self._topics:
            return super().last_reply()
        self.launch.allow(self._answerer.timeout if isinstance(self._answerer, LiveModel) else 0)
        return self._answerer(self.request)

    def end(self, run: Run) -> Json:
        results = tool_results(run) if run.agent == "dsh" else []
        self.failures: Iterator[bool] = (result.failed for result in results)
        """Whether each tool call failed, in turn. omp does not tell."""
        return super().end(run) | self._opening

    @property
    def words(self) -> Vocabulary:
        """Those of the agent that is running."""
        return self.context.plugin.vocabulary if self.visit.agent == "dsh" else Vocabulary()

    def memory_folder(self, project: str) -> Path:
        return self.root / memory.project_key(str(self.directory(project).resolve()))

    def write_memory(self, project: str, files: Files) -> None:
        folder = self.memory_folder(project)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(self.facts.fill(content).encode() if isinstance(content, str) else content)

    def memory(self) -> Json:
        """The two files of the project in which the agent was started."""
        folder = self.memory_folder(self.visit.folder)
        return {
            "summary": content_of(folder / memory.SUMMARY_FILE),
            "lessons": content_of(folder / memory.LESSONS_FILE),
        }

    def section(self) -> str | None:
        """The part of omp's system prompt from its heading about memory to the next heading of its own."""
        lines = self.request.system.split("\n")
        if _HEADING not in lines:
            return None
        stored = "\n".join(filter(None, self.memory().values()))
        _, *rest = lines[lines.index(_HEADING) :]
        own_headings = (index for index, line in enumerate(rest) if line.startswith("#") and line not in stored)
        return "\n".join(rest[: next(own_headings, None)]).strip()
