"""The scenario files as typed values. docs/black-box.md explains each key."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from omp_conformance.protocol import data

FORMAT = 1

Agent = Literal["omp", "dsh"]
Files = Mapping[str, str | bytes]


@dataclass(frozen=True)
class Learn:
    memory: str
    context: str | None = None
    refused: bool = False


@dataclass(frozen=True)
class Page:
    offset: int | None = None
    limit: int | None = None
    has: Sequence[str] = ()
    lacks: Sequence[str] = ()


@dataclass(frozen=True)
class Edit:
    """Another program replaces files in the project's memory folder."""

    files: Files


@dataclass(frozen=True)
class ChangeDirectory:
    project: str


Action = Learn | Page | Edit | ChangeDirectory
"""A step that takes one tool call, and so leads to one more request."""


@dataclass(frozen=True)
class Expect:
    """What the agent's latest request must be like."""

    has: Sequence[str] = ()
    lacks: Sequence[str] = ()
    offers: Sequence[str] = ()
    withholds: Sequence[str] = ()
    window: Literal["omp", "lines"] | None = None


@dataclass(frozen=True)
class Question:
    """The user's prompt asks for a fact, which the agent must know or, in a control, must not."""

    topic: str
    known: bool


@dataclass(frozen=True)
class Changes:
    """Of all that belongs to omp or to a project, the launch changes the content of these files at most."""

    files: Sequence[str]


@dataclass(frozen=True)
class Offline:
    """The launch tries to reach no other host."""


@dataclass(frozen=True)
class Step:
    what: Action | Expect | Question | Changes | Offline
    checks: frozenset[str]
    """The ids of the checks that judge it."""


@dataclass(frozen=True)
class Visit:
    """One launch of an agent in one project."""

    agent: Agent
    project: str
    steps: Sequence[Step]
    options: Mapping[str, object] = field(default_factory=dict)

    @property
    def questions(self) -> list[Question]:
        return [step.what for step in self.steps if isinstance(step.what, Question)]

    @property
    def actions(self) -> list[Action]:
        return [step.what for step in self.steps if isinstance(step.what, Action)]

    def concerns(self, check: str) -> bool:
        return any(check in step.checks for step in self.steps)


@dataclass(frozen=True)
class Scenario:
    """Launches in one sandbox, played once for all its checks."""

    checks: Mapping[str, str]
    """What each shows, by its id."""
    projects: Mapping[str, Files | None]
    """Each project's memory files, or None for no memory folder."""
    launches: Sequence[Visit]
    links: Mapping[str, str] = field(default_factory=dict)
    root: str | None = None
    environment: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return next(iter(self.checks))


@functools.cache
def load(name: str) -> list[Scenario]:
    """The scenarios of one file in omp_scenarios/agents."""
    document = data.read("agents", name)
    if document["format"] != FORMAT:
        raise ValueError(f"{name} has format {document['format']}, not {FORMAT}")
    return [parse(raw) for raw in document["scenarios"]]


def parse(raw: Mapping[str, Any]) -> Scenario:
    ids = {check.rpartition("/")[2]: check for check in raw["checks"]}
    projects = {name: None if memory is None else _files(memory) for name, memory in raw["projects"].items()}
    launches = [_visit(dict(visit), ids) for visit in raw["launches"]]
    for check in raw["checks"]:
        if not any(visit.concerns(check) for visit in launches):
            raise ValueError(f"{check} judges no step")
    return Scenario(**{**raw, "projects": projects, "launches": launches})


def _visit(raw: dict[str, Any], ids: Mapping[str, str]) -> Visit:
    if raw["agent"] not in ("omp", "dsh"):
        raise ValueError(f"unknown agent: {raw['agent']}")
    return Visit(project=raw.pop("in"), steps=[_step(dict(step), ids) for step in raw.pop("steps")], **raw)


def _step(raw: dict[str, Any], ids: Mapping[str, str]) -> Step:
    checks = frozenset([ids[raw.pop("for")]] if "for" in raw else ids.values())
    ((kind, value),) = raw.items()
    match kind:
        case "learn" | "refused":
            lesson = value if isinstance(value, dict) else {"memory": _text(value)}
            return Step(Learn(**lesson, refused=kind == "refused"), checks)
        case "page":
            return Step(Page(**value), checks)
        case "edit":
            return Step(Edit(_files(value)), checks)
        case "cd":
            return Step(ChangeDirectory(value), checks)
        case "expect":
            return Step(Expect(**value), checks)
        case "knows" | "ignorant_of":
            return Step(Question(value, known=kind == "knows"), checks)
        case "changes":
            return Step(Changes(value), checks)
        case "offline":
            return Step(Offline(), checks)
    raise ValueError(f"unknown step: {kind}")


def _files(raw: Mapping[str, Any]) -> Files:
    return {name: content if isinstance(content, bytes) else _text(content) for name, content in raw.items()}


def _text(raw: object) -> str:
    """A string, a list of texts to join, or a text to repeat with `${n}` counting from 1."""
    match raw:
        case str():
            return raw
        case list():
            return "".join(map(_text, raw))
        case {"times": int(times), "text": text}:
            once = _text(text)
            return "".join(once.replace("${n}", str(n)) for n in range(1, times + 1))
    raise ValueError(f"not a text: {raw!r}")
