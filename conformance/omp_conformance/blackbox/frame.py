"""What every scenario has, whatever its area: checks, files, settings, and launches made of steps."""

from collections.abc import Generator, Iterable
from pathlib import PurePosixPath
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from omp_conformance.harness import ChatRequest, Chunk, Run
from omp_conformance.protocol.messages import Json

Agent = Literal["omp", "dsh"]

Script = Generator[Iterable[Chunk], ChatRequest, Json]
"""Yields each of the model's replies, is sent the agent's next request, and returns what it observed."""


def _joined(raw: object) -> str:
    match raw:
        case str():
            return raw
        case list():
            return "".join(map(_joined, raw))
        case {"times": int(times), "text": text}:
            once = _joined(text)
            return "".join(once.replace("${n}", str(n)) for n in range(1, times + 1))
    raise ValueError(f"{raw!r} is not a text, a list of texts or {{times, text}}")


def _inside(path: str) -> str:
    if path.startswith("/") or ".." in PurePosixPath(path).parts:
        raise ValueError(f"{path} leads out of the scenario's folder")
    return path


Prose = Annotated[str, BeforeValidator(_joined)]
"""In a file: a string, a list of texts to join, or a text to repeat with `${n}` counting from 1."""
Place = Annotated[str, AfterValidator(_inside)]
Files = dict[Place, Annotated[str | bytes, BeforeValidator(lambda raw: raw if type(raw) is bytes else _joined(raw))]]


class Part(BaseModel):
    """A mapping in a scenario file. Its keys are the fields, and any other key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Step(Part):
    """Something that happens during a launch, or is looked at. A step observes, and never judges or predicts."""

    bare: ClassVar[str | None] = None
    """The field that takes a value which is no mapping, as in `learn: Use the lock file.`"""
    checks: tuple[str, ...] = ()
    """The ids of the checks that judge it. The loader fills them in."""

    def play(self, stage: Any) -> Script:
        """`stage` is of the class that the step's playbook names."""
        yield from ()
        return {}

    def conclude(self, stage: Any, run: Run) -> Json:
        """More observations, which can be made only once the agent has ended."""
        return {}


class Visit(Part):
    """One launch of an agent."""

    steps: list[Step]
    agent: Agent = "omp"
    folder: Place = Field(".", alias="in")
    """Where the agent starts, below the project folder."""
    continues: bool = False
    """Whether omp carries on the previous conversation."""
    options: dict[str, Any] = Field(default_factory=dict)
    """For dsh's plugin."""


class Scenario(Part):
    """Launches in one sandbox, played once for all its checks. An area adds keys in a subclass."""

    checks: dict[str, str] = Field(min_length=1)
    """What each shows, by its id."""
    launches: list[Visit]
    files: Files = Field(default_factory=dict)
    settings: dict[str, Any] = Field(default_factory=dict)
    """For omp's config.yml, with dotted names."""
    environment: dict[str, str] = Field(default_factory=dict)

    @property
    def name(self) -> str:
        return next(iter(self.checks))

    @property
    def agents(self) -> tuple[Agent, ...]:
        return tuple(dict.fromkeys(visit.agent for visit in self.launches))

    def only(self, agent: Agent) -> Self:
        """Without the other agent's launches. It can still be played and compared, but not judged."""
        return self.model_copy(update={"launches": [visit for visit in self.launches if visit.agent == agent]})
