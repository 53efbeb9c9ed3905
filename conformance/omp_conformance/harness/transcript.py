"""A launch as plain text: what the agent told the model, what the model replied, and how it ended."""

import shlex
from collections.abc import Iterator

from .chat import Chunk, Message, MoreArguments, Text, Thinking, ToolCall
from .launch import Run

_ROOM = 3000


def transcript(run: Run) -> str:
    """Each message appears once, although requests repeat them. Long texts lose their middle."""
    return "\n".join(_lines(run))


def _lines(run: Run) -> Iterator[str]:
    yield _shorten(f"$ {run.agent} {shlex.join(run.arguments)}")
    earlier: list[Message] = []
    for number, request in enumerate(run.requests, 1):
        yield f"--- request {number}" + (f" (tools: {', '.join(request.tools)})" if number == 1 else "")
        messages = request.messages
        for index, message in enumerate(messages):
            if message.role != "assistant" and earlier[index : index + 1] != [message]:
                yield f"[{message.role}] {_shorten(message.text)}"
        earlier = messages
        yield "[model] " + _shorten("".join(map(_chunk, request.reply)))
        if request.cut.is_set():
            yield f"({run.agent} cut the reply here)"
    yield "--- still running" if run.status is None else f"--- exit status {run.status}"
    for name, text in (("stdout", run.stdout), ("stderr", run.stderr)):
        if text.strip():
            yield f"[{name}] {_shorten(text.strip())}"


def _chunk(chunk: Chunk) -> str:
    match chunk:
        case Text(text) | MoreArguments(text):
            return text
        case Thinking(text):
            return f"(thinking: {text})"
        case ToolCall(name, arguments):
            return f"\n  {name} {arguments}"


def _shorten(text: str) -> str:
    if len(text) <= _ROOM:
        return text
    return f"{text[: _ROOM // 3]}\n[{len(text) - _ROOM} characters left out]\n{text[-_ROOM * 2 // 3 :]}"
