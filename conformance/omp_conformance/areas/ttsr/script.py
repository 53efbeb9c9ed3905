"""Black-box scenarios: what the model says, both as chunks for omp and as events for the reference."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from omp_conformance.harness import Chunk, MoreArguments, Text, Thinking, ToolCall
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json

from .sessions import call_event

NOTES = "notes.txt"
"""The file that the model reads at the end of a reply, so that omp asks it again."""

_REPARSE_STEP = 256
"""omp reads a call's unfinished JSON again only when it has grown by this many characters."""


@dataclass(frozen=True)
class Step:
    event: Json
    chunk: Chunk | None
    """None for the end of a call, which omp learns only when the reply is over."""


@dataclass(frozen=True)
class Reply:
    says: Sequence[Mapping[str, Any]] = ()
    sends: Sequence[str] = ()
    """The rules that must reach the model in answer."""
    stops: bool = False
    compacted: bool = False
    """Whether the conversation must have been compacted by now."""

    def steps(self, seen: str = "") -> list[Step]:
        """`seen` is the conversation so far, from which an edit takes the file's tag."""
        if self.stops:
            return [Step({"text": "Done."}, Text("Done."))]
        steps = [step for block in self.says for step in _steps(block, seen)]
        arguments = {"i": "look", "path": NOTES}
        steps += _call_steps("read", arguments, [(json.dumps(arguments), {})])
        return sorted(steps, key=lambda step: step.chunk is None)


@dataclass(frozen=True)
class Scenario:
    id: str
    about: str
    rules: Mapping[str, str]
    """By name: the whole file."""
    launches: Sequence[Sequence[Reply]]
    """Each after the first continues the conversation."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    spelt: Mapping[str, Any] = field(default_factory=dict)
    """Settings as omp gets them, where that is not what they come to mean."""
    files: Mapping[str, str] = field(default_factory=dict)


def body_of(rule: str) -> str:
    return f"The {rule} rule applies."


def load_scenarios() -> list[Scenario]:
    """The scenarios, and last their control."""
    scenarios = [_scenario(**entry) for entry in data.read("ttsr", "live.yaml")["scenarios"]]
    return [*scenarios, _control(scenarios)]


def _control(scenarios: list[Scenario]) -> Scenario:
    replies = [reply for scenario in scenarios for launch in scenario.launches for reply in launch]
    return Scenario(
        "ttsr/live/control",
        "Without the rules, the replies of all scenarios pass uncut, and every file is written.",
        rules={},
        settings={"compaction.enabled": False},
        launches=[[Reply(reply.says) for reply in replies if not reply.stops]],
        files={name: text for scenario in scenarios for name, text in scenario.files.items()},
    )


def _scenario(rules: Mapping[str, Any], launches: list[list[Json]], **rest: Any) -> Scenario:
    files = {
        name: f"---\n{rule}\n---\n{body_of(name)}\n" if isinstance(rule, str) else rule["file"]
        for name, rule in rules.items()
    }
    return Scenario(rules=files, launches=[[Reply(**reply) for reply in launch] for launch in launches], **rest)


def _steps(block: Mapping[str, Any], seen: str) -> Iterator[Step]:
    match block:
        case {"text": chunks}:
            yield from (Step({"text": chunk}, Text(chunk)) for chunk in chunks)
        case {"thinking": chunks}:
            yield from (Step({"thinking": chunk}, Thinking(chunk)) for chunk in chunks)
        case {"filler": words}:  # No word comes twice, or omp would take the model to be in a loop.
            yield from _steps({"text": [" ".join(map(str, range(words)))]}, seen)
        case {"write": path, "content": [first, *later]}:
            chunks = [first, *(chunk.ljust(_REPARSE_STEP) for chunk in later)]
            head = json.dumps({"i": "write", "path": path, "content": ""}).removesuffix('"}')
            texts = [json.dumps(chunk)[1:-1] for chunk in chunks]
            texts[0] = head + texts[0]
            texts[-1] += '"}'
            pieces = [(text, {path: "".join(chunks[: count + 1])}) for count, text in enumerate(texts)]
            yield from _call_steps("write", {"path": path}, pieces)
        case {"edit": path, "line": line}:
            header = "".join(re.findall(rf"\[{re.escape(path)}#\w+\]", seen)[-1:])
            arguments = {"i": "edit", "input": f"{header}\nPUT 1.=1:\n+{line}\n"}
            yield from _call_steps("edit", arguments, [(json.dumps(arguments), {path: line})])
        case _:
            raise ValueError(f"a reply cannot say {block}")


def _call_steps(tool: str, arguments: Json, pieces: list[tuple[str, dict[str, str]]]) -> Iterator[Step]:
    """A call from pieces of JSON text, each with the code that has been written by then."""
    for index, (text, code) in enumerate(pieces):
        yield Step(
            call_event(tool, tool, arguments, text, code),
            MoreArguments(text) if index else ToolCall(tool, text),
        )
    yield Step(call_event(tool, tool, arguments, None, pieces[-1][1]), None)
