"""What a model receives and what it may answer, and how both look in OpenAI's chat format."""

import json
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Text:
    """A piece of prose."""

    text: str


@dataclass(frozen=True)
class Thinking:
    """A piece of reasoning."""

    text: str


@dataclass(frozen=True)
class ToolCall:
    """The start of a tool call. `arguments` is JSON text, which `MoreArguments` may continue."""

    name: str
    arguments: str = ""


@dataclass(frozen=True)
class MoreArguments:
    """The next piece of the latest tool call's JSON text."""

    text: str


Chunk = Text | Thinking | ToolCall | MoreArguments


def call(name: str, /, **arguments: object) -> ToolCall:
    """A whole tool call in one chunk."""
    return ToolCall(name, json.dumps(arguments))


@dataclass(frozen=True)
class Message:
    """One message of a request, with its text parts joined."""

    role: str
    text: str
    calls: tuple[ToolCall, ...] = ()


@dataclass
class ChatRequest:
    """One request from an agent, and the chunks that were sent in reply."""

    body: Mapping[str, Any]
    reply: list[Chunk] = field(default_factory=list)
    cut: threading.Event = field(default_factory=threading.Event)
    """Set as soon as the agent hangs up on an unfinished reply."""

    @property
    def messages(self) -> list[Message]:
        return [_message(raw) for raw in self.body["messages"]]

    @property
    def system(self) -> str:
        return "\n".join(m.text for m in self.messages if m.role in ("system", "developer"))

    @property
    def prompt(self) -> str:
        """What the agent tells the model of its own accord. A plugin may choose any role for that."""
        return "\n".join(m.text for m in self.messages if m.role not in ("assistant", "tool"))

    @property
    def text(self) -> str:
        """The text of every message, whatever its role."""
        return "\n".join(m.text for m in self.messages)

    @property
    def tools(self) -> dict[str, Any]:
        """The JSON Schema of each offered tool's arguments, by the tool's name."""
        functions = [tool["function"] for tool in self.body.get("tools") or ()]
        return {function["name"]: function.get("parameters", {}) for function in functions}

    @property
    def results(self) -> list[str]:
        """What the tools returned for the model's latest reply, in the order of its calls, not of their ends."""
        messages = self.body["messages"]
        latest: dict[str, Any] = next((raw for raw in reversed(messages) if raw["role"] == "assistant"), {})
        texts = {raw["tool_call_id"]: _message(raw).text for raw in messages if raw["role"] == "tool"}
        return [texts[one["id"]] for one in latest.get("tool_calls") or () if one["id"] in texts]


Model = Callable[[ChatRequest], Iterable[Chunk]]


def in_turn(*replies: Chunk | Iterable[Chunk] | Model) -> Model:
    """A model that gives each request the next reply, and says "Done." when there is none left."""
    remaining = iter(replies)

    def model(request: ChatRequest) -> Iterable[Chunk]:
        reply = next(remaining, Text("Done."))
        if isinstance(reply, Chunk):
            return [reply]
        return reply(request) if callable(reply) else reply

    return model


def stream_events(chunks: Iterable[Chunk]) -> Iterator[dict[str, Any]]:
    """The events of a streamed completion: one for each chunk, as it comes, and a closing one."""
    calls = 0
    for chunk in chunks:
        calls += isinstance(chunk, ToolCall)
        yield _event(_delta(chunk, call_index=calls - 1), None)
    yield _event({}, "tool_calls" if calls else "stop")


def _delta(chunk: Chunk, call_index: int) -> dict[str, Any]:
    match chunk:
        case Text(text):
            return {"content": text}
        case Thinking(text):
            return {"reasoning_content": text}
        case MoreArguments(text):
            return {"tool_calls": [{"index": call_index, "function": {"arguments": text}}]}
        case ToolCall(name, arguments):
            identity = {"index": call_index, "id": f"call_{uuid.uuid4().hex[:16]}", "type": "function"}
            return {"tool_calls": [{**identity, "function": {"name": name, "arguments": arguments}}]}


def _event(delta: dict[str, Any], finish_reason: str | None) -> dict[str, Any]:
    choice = {"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": finish_reason}
    return {"id": "chatcmpl-scripted", "object": "chat.completion.chunk", "choices": [choice]}


def _message(raw: Mapping[str, Any]) -> Message:
    content = raw.get("content") or ""
    text = content if isinstance(content, str) else "\n".join(part.get("text", "") for part in content)
    functions = [entry["function"] for entry in raw.get("tool_calls") or ()]
    return Message(raw["role"], text, tuple(ToolCall(f["name"], f["arguments"]) for f in functions))
