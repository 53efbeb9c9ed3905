"""Stream-rule scenarios: what the model says, and what is observed of omp's answer to it."""

import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from pydantic import Field, model_validator

from omp_conformance.blackbox.frame import Part, Place, Scenario, Script, Step, Visit
from omp_conformance.blackbox.observations import content_of
from omp_conformance.blackbox.stage import Spoilt, Stage
from omp_conformance.harness import ChatRequest, Chunk, MoreArguments, Run, Text, Thinking, ToolCall, echo
from omp_conformance.protocol.messages import Json

from .sessions import call_event

NOTES = "notes.txt"
"""The file that the model reads at the end of a reply, so that omp asks it again."""

PATIENCE = 50.0
"""Seconds that the model keeps silent for a `late` interrupt. If one comes at all, it takes milliseconds."""

REPARSE_STEP = 256
"""omp reads a call's unfinished JSON again only when it has grown by this many characters."""

_BLOCKS = [{"text"}, {"thinking"}, {"filler"}, {"write", "content"}, {"edit", "line"}]


@dataclass(frozen=True)
class Piece:
    """A part of a reply, both as an event for the reference and as a chunk for omp."""

    event: Json
    chunk: Chunk | None
    """None for the end of a call, which omp learns only when the reply is over."""


class Block(Part):
    """Prose, reasoning or a tool call. Each text in a list is a chunk."""

    text: Sequence[str] = ()
    thinking: Sequence[str] = ()
    filler: int = 0
    write: Place = ""
    content: Sequence[str] = ()
    edit: Place = ""
    line: str = ""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if {name for name, value in self if value} not in _BLOCKS:
            raise ValueError("a block has text, thinking, filler, write with content, or edit with line")
        return self

    def pieces(self, seen: str) -> Iterator[Piece]:
        # In filler no word comes twice, or omp would take the model to be in a loop.
        for chunk in [" ".join(map(str, range(self.filler)))] if self.filler else self.text:
            yield Piece({"text": chunk}, Text(chunk))
        for chunk in self.thinking:
            yield Piece({"thinking": chunk}, Thinking(chunk))
        if path := self.write:
            chunks = [self.content[0], *(chunk.ljust(REPARSE_STEP) for chunk in self.content[1:])]
            texts = [json.dumps(chunk)[1:-1] for chunk in chunks]
            texts[0] = json.dumps({"i": "write", "path": path, "content": ""}).removesuffix('"}') + texts[0]
            texts[-1] += '"}'
            parts = [(text, {path: code}) for text, code in zip(texts, itertools.accumulate(chunks), strict=True)]
            yield from _call_pieces("write", {"path": path}, parts)
        if path := self.edit:
            header = "".join(re.findall(rf"\[{re.escape(path)}#\w+\]", seen)[-1:])
            arguments = {"i": "edit", "input": f"{header}\nPUT 1.=1:\n+{self.line}\n"}
            yield from _call_pieces("edit", arguments, [(json.dumps(arguments), {path: self.line})])


class RuleFile(Part):
    file: str


class RuleScenario(Scenario):
    rules: dict[Place, str | RuleFile] = Field(default_factory=dict)
    """By name: the front matter, or the whole file."""
    means: dict[str, Any] = Field(default_factory=dict)
    """For the judge: what settings come to mean, where omp is given something else."""

    @model_validator(mode="after")
    def _is_late_only_at_the_end(self) -> Self:
        if any(isinstance(step, Says) and step.late for visit in self.launches for step in visit.steps[:-1]):
            raise ValueError("only the last reply of a launch can be `late`")
        return self

    @property
    def rule_files(self) -> dict[str, str]:
        return {
            name: f"---\n{rule}\n---\n{_body(name)}\n" if isinstance(rule, str) else rule.file
            for name, rule in self.rules.items()
        }

    def rules_in(self, text: str) -> list[str]:
        return [name for name in self.rules if _body(name) in text]


class RuleStage(Stage):
    settings: ClassVar[Mapping[str, object]] = {"ttsr.builtinRules": False}
    flags = echo.FLAGS
    scenario: RuleScenario

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        rules = {f".omp/rules/{name}.md": text for name, text in self.scenario.rule_files.items()}
        self.write({NOTES: "Nothing yet.\n", **self.scenario.files, **rules})

    def begin(self, visit: Visit) -> str:
        self._echo: echo.Echo | None = None
        self.numbers = itertools.count()
        """Of the replies in this launch."""
        return super().begin(visit)

    @property
    def ear(self) -> echo.Echo:
        self._echo = self._echo or echo.Echo(self.launch)
        return self._echo

    def end(self, run: Run) -> Json:
        # omp drops its retry if the interrupted reply's tool is slow, as on a busy machine. See findings.yaml.
        if "TTSR matched rule" in self.ear.last().reason:
            raise Spoilt("omp lost its retry after an interrupt")
        seen = super().end(run)
        if any(isinstance(step, Says) and step.late for step in self.visit.steps):
            seen["extra_requests"] = None  # A request that the interrupt overtook may still arrive.
        summarised = "".join(request.text for request in run.requests if not request.tools)
        return seen | {
            "in_system_prompt": self.scenario.rules_in("".join(request.system for request in run.requests)),
            "in_first_request": self.scenario.rules_in(run.requests[0].text),
            "summarised": self.scenario.rules_in(summarised) if summarised else None,
        }


class Says(Step):
    """One reply of the model. It ends with a call of `read`, unless it `stops`."""

    bare = "says"
    says: Sequence[Block] = ()
    stops: bool = False
    late: bool = False
    """An AST rule interrupts at no fixed point after the reply is over, so the model then waits for an interrupt."""
    sends: Sequence[str] = ()
    """For the judge: the rules that must reach the model in answer."""
    compacted: bool = False
    """For the judge: whether the conversation must have been compacted by now."""

    def pieces(self, seen: str = "") -> list[Piece]:
        """`seen` is the conversation so far, from which an edit takes the file's tag."""
        pieces = [piece for block in self.says for piece in block.pieces(seen)]
        arguments = {"i": "look", "path": NOTES}
        look = _call_pieces("read", arguments, [(json.dumps(arguments), {})])
        pieces += [Piece({"text": "Done."}, Text("Done."))] if self.stops else look
        return sorted(pieces, key=lambda piece: piece.chunk is None)

    def play(self, stage: RuleStage) -> Script:
        before, number = stage.request, next(stage.numbers)
        chunks = [piece.chunk for piece in self.pieces(before.text) if piece.chunk]
        after = yield stage.ear.paced(number, chunks)
        heard = stage.ear.heard(number)
        # A hang-up ends the wait, and the interrupt is in the request that follows it.
        while self.late and not _added(before, after)["injected"]:
            after = yield _silence(after)
        count = heard.count(chunks)
        seen = {"cut_after": count if heard.aborted else None, **_added(before, after)}
        seen["rules_before"] = stage.scenario.rules_in(before.text)
        if not self.late:
            paths = filter(None, (block.write or block.edit for block in self.says))
            return seen | {"files": {path: content_of(stage.directory(path)) for path in paths}}
        # Whether the reply had ended, and whether its tool ran, is a race in omp.
        return seen | {"cut_after": seen["cut_after"] if count < len(chunks) else None, "kept": None}

    def conclude(self, stage: RuleStage, run: Run) -> Json:
        for path in (block.write for block in self.says if self.late and block.write):
            fate = "landed all the same" if stage.directory(path).exists() else "was stopped"
            stage.remarks.append(f"the interrupted write of {path} {fate}")
        return {}


def control(scenarios: Sequence[RuleScenario]) -> Iterator[RuleScenario]:
    check = "ttsr/live/control"
    replies = [step for scenario in scenarios for visit in scenario.launches for step in visit.steps]
    steps: list[Step] = [Says(says=one.says, checks=(check,)) for one in replies if isinstance(one, Says) and one.says]
    yield RuleScenario(
        checks={check: "Without the rules, the replies of all scenarios pass uncut, and every file is written."},
        settings={"compaction.enabled": False},
        files={name: text for scenario in scenarios for name, text in scenario.files.items()},
        launches=[Visit.model_validate({"steps": steps})],
    )


def _body(rule: str) -> str:
    return f"The {rule} rule applies."


def _call_pieces(tool: str, arguments: Json, parts: list[tuple[str, dict[str, str]]]) -> Iterator[Piece]:
    """A call from parts of JSON text, each with the code that has been written by then."""
    for index, (text, code) in enumerate(parts):
        yield Piece(
            call_event(tool, tool, arguments, text, code), MoreArguments(text) if index else ToolCall(tool, text)
        )
    yield Piece(call_event(tool, tool, arguments, None, parts[-1][1]), None)


def _silence(request: ChatRequest) -> Iterator[Chunk]:
    request.cut.wait(PATIENCE)
    yield Text("Done.")


def _added(before: ChatRequest, after: ChatRequest) -> Json:
    """What became of a reply, as the model can tell from the next request."""
    known = before.messages
    # Compaction replaces the earlier messages, and keeps the latest reply.
    added = after.messages[len(known) if after.messages[:2] == known[:2] else 2 :]

    def rules(role: str, tag: str) -> list[str]:
        pattern = re.compile(rf'<{tag} [^>]*rule="(.*?)"(.*?)</{tag}>', re.DOTALL)
        found = [pair for message in added if message.role == role for pair in pattern.findall(message.text)]
        return [name for name, inside in found if _body(name) in inside]

    return {
        "kept": any(message.role == "assistant" for message in added),
        "injected": rules("user", "system-interrupt"),
        "reminded": rules("tool", "system-reminder"),
    }
