"""A scenario laid out in a sandbox: what its steps work with."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import ClassVar, TypeVar

from omp_conformance.checks.context import Context
from omp_conformance.harness import AgentError, ChatRequest, Chunk, Launch, Omp, Run, Sandbox, Text
from omp_conformance.protocol.messages import Json

from .frame import Scenario, Visit

T = TypeVar("T")


class Spoilt(AgentError):
    """The agent lost a race of its own, so that this play shows nothing. The player starts again."""


class Stage:
    """An area that lays out or observes more does so in a subclass."""

    settings: ClassVar[Mapping[str, object]] = {}
    """What omp needs for all the area's scenarios."""
    flags: ClassVar[tuple[str, ...]] = ()

    visit: Visit
    launch: Launch
    request: ChatRequest
    """The agent's latest, which the model has yet to answer."""

    def __init__(self, scenario: Scenario, sandbox: Sandbox, context: Context, omp_command: list[str]) -> None:
        self.scenario, self.sandbox, self.context = scenario, sandbox, context
        self.remarks: list[str] = []
        """What chance decided. It is told to the user, and never judged or compared."""
        self._omp_command = omp_command
        sandbox.environment |= self.located(scenario.environment)
        self.write(scenario.files)

    def omp(self) -> Omp:
        return Omp(self.sandbox, self._omp_command, {**self.settings, **self.located(self.scenario.settings)})

    def begin(self, visit: Visit) -> str:
        """Get ready for a launch, and give the user's prompt."""
        self.visit = visit
        self.directory(visit.folder).mkdir(parents=True, exist_ok=True)
        return "Carry on."

    def hear(self, request: ChatRequest) -> None:
        self.request = request

    def last_reply(self) -> Iterable[Chunk]:
        """What the model says when the steps are over."""
        return [Text("Done.")]

    def end(self, run: Run) -> Json:
        """Observations of the launch as a whole. Raises `AgentError` if there is nothing to judge."""
        run.require_success()
        run.require_request()
        return {}

    def directory(self, folder: str) -> Path:
        return self.sandbox.project / folder

    def write(self, files: Mapping[str, str | bytes]) -> None:
        for name, content in files.items():
            path = self.sandbox.project / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def located(self, values: Mapping[str, T]) -> dict[str, T | str]:
        """The values with the sandbox's path in place of `${sandbox}`."""
        return {
            name: value.replace("${sandbox}", str(self.sandbox.root)) if isinstance(value, str) else value
            for name, value in values.items()
        }
