"""The scenario files as typed values. docs/black-box.md explains each key."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any, Literal

import yaml

FORMAT = 1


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

    files: Mapping[str, str]


@dataclass(frozen=True)
class ChangeDirectory:
    project: str


@dataclass(frozen=True)
class Expect:
    """What the agent's latest request must be like."""

    has: Sequence[str] = ()
    lacks: Sequence[str] = ()
    offers: Sequence[str] = ()
    withholds: Sequence[str] = ()
    window: Literal["omp", "lines"] | None = None


Action = Learn | Page | Edit | ChangeDirectory
"""A step that takes one tool call, and so leads to one more request."""


@dataclass(frozen=True)
class Visit:
    """One launch of an agent in one project."""

    agent: Literal["omp", "dsh"]
    project: str
    steps: Sequence[Action | Expect] = ()
    options: Mapping[str, object] = field(default_factory=dict)
    knows: Sequence[str] = ()
    ignorant_of: Sequence[str] = ()
    changes: Sequence[str] | None = None
    """The files of the memory folder whose content may change, if all others are to be fingerprinted."""

    @property
    def questions(self) -> list[str]:
        return [*self.knows, *self.ignorant_of]

    @property
    def actions(self) -> list[Action]:
        return [step for step in self.steps if not isinstance(step, Expect)]


@dataclass(frozen=True)
class Scenario:
    id: str
    about: str
    projects: Mapping[str, Mapping[str, str] | None]
    """Each project's memory files, or None for no memory folder."""
    launches: Sequence[Visit]
    links: Mapping[str, str] = field(default_factory=dict)
    root: str | None = None

    @property
    def needs_window_option(self) -> bool:
        return any("window" in visit.options for visit in self.launches)


def load(name: str) -> list[Scenario]:
    """The scenarios of one file in omp_scenarios/agents."""
    document = yaml.safe_load((files("omp_scenarios") / "agents" / name).read_bytes())
    if document["format"] != FORMAT:
        raise ValueError(f"{name} has format {document['format']}, not {FORMAT}")
    return [parse(raw) for raw in document["scenarios"]]


def parse(raw: Mapping[str, Any]) -> Scenario:
    projects = {name: None if memory is None else _files(memory) for name, memory in raw["projects"].items()}
    return Scenario(**{**raw, "projects": projects, "launches": [_visit(dict(v)) for v in raw["launches"]]})


def _visit(raw: dict[str, Any]) -> Visit:
    if raw["agent"] not in ("omp", "dsh"):
        raise ValueError(f"unknown agent: {raw['agent']}")
    return Visit(project=raw.pop("in"), steps=[_step(step) for step in raw.pop("steps", ())], **raw)


def _step(raw: Mapping[str, Any]) -> Action | Expect:
    ((kind, value),) = raw.items()
    match kind:
        case "learn" | "refused":
            lesson = value if isinstance(value, dict) else {"memory": _text(value)}
            return Learn(**lesson, refused=kind == "refused")
        case "page":
            return Page(**value)
        case "edit":
            return Edit(_files(value))
        case "cd":
            return ChangeDirectory(value)
        case "expect":
            return Expect(**value)
    raise ValueError(f"unknown step: {kind}")


def _files(raw: Mapping[str, Any]) -> dict[str, str]:
    return {name: _text(content) for name, content in raw.items()}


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
