"""One running omp in its RPC mode, where the caller is both the user and the model."""

import contextlib
import itertools
import json
import math
import queue
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from omp_conformance.harness import AgentError, ChatRequest, Chunk, Omp, Sandbox, Text, call
from omp_conformance.protocol.messages import Json

LONGEST_COMMAND = 1000
"""Bytes. A terminal takes no longer line on macOS."""

_TURNS = 12
"""Replies after which a conversation is long. omp sends all the earlier ones with each request."""
_LAST_WORDS = 5
_PATIENT = {"model.loopGuard.enabled": False, "model.toolCallLoopGuard.enabled": False}
"""A model that plays requests repeats itself, and omp would step in."""


class CannotBePut(Exception):
    """The request cannot be put through omp's front door. The message says why."""


class Returned(NamedTuple):
    """What a tool gave the model."""

    text: str
    failed: bool


class Desk:
    """Each method waits until omp has done its part, and raises `AgentError` if omp ends or hangs instead."""

    def __init__(
        self,
        sandbox: Sandbox,
        command: Sequence[str],
        settings: Mapping[str, object],
        flags: Sequence[str] = (),
    ) -> None:
        self.sandbox, self.project = sandbox, sandbox.project
        self.omp = Omp(sandbox, command, {**_PATIENT, **settings})
        self.request: ChatRequest | None = None
        """What omp has asked the model, and is waiting for the reply to."""
        self._replies: queue.SimpleQueue[Iterable[Chunk]] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[Json | AgentError] = queue.SimpleQueue()
        self._unread: list[Json] = []
        self._numbers = itertools.count()
        self._turns = 0
        self.replies = 0
        """How many the model has begun."""
        self.launch = self.omp.serve(self._model, flags=flags)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()
        threading.Thread(target=self._read_events, daemon=True).start()

    def command(self, kind: str, **fields: object) -> Json:
        """Give one of the RPC mode's commands, once the model has ended its turn."""
        self.rest()
        line = json.dumps({"type": kind, **fields})
        if len(line) > LONGEST_COMMAND:
            raise CannotBePut("it needs a longer command than a terminal takes")
        with contextlib.suppress(OSError, ValueError):  # If omp has ended, the wait says how.
            self.launch.enter(line)
        response = self.expect("response")
        if not response.get("success"):
            raise AgentError(f"omp refused the command {kind}: {response.get('error')}")
        return response.get("data") or {}

    def new_conversation(self) -> None:
        self.command("new_session")
        self._turns = 0
        self._unread.clear()
        self.launch.run.requests.clear()

    def tidy(self) -> None:
        """Between two requests: start a new conversation if this one has grown long."""
        if self._turns >= _TURNS:
            self.new_conversation()

    def new_folder(self) -> Path:
        return self.sandbox.folder(f"p{next(self._numbers)}")

    def move(self, project: Path) -> None:
        """Go on in another project."""
        self._unread.clear()
        self.command("prompt", message=f"/move {project}")
        self.project = project

    def prompt(self) -> ChatRequest:
        """Speak as the user, and give what omp then asks the model."""
        self.command("prompt", message="Carry on.")
        return self._next_request()

    def reply(self, chunks: Iterable[Chunk]) -> ChatRequest:
        """Speak as the model, and give what omp asks next."""
        self.send(chunks)
        return self._next_request()

    def send(self, chunks: Iterable[Chunk]) -> None:
        if self.request is None:
            self.prompt()
        self.request = None
        self._turns += 1
        self.replies += 1
        self._replies.put(chunks)

    def use(self, tool: str, *calls: Json) -> list[Returned]:
        """Call a tool once for each set of arguments, all in one reply."""
        request = self.reply([call(tool, i="work", **arguments) for arguments in calls])
        ends = [self.expect("tool_execution_end") for _ in calls]
        failed = {end["toolCallId"]: bool(end.get("isError")) for end in ends}
        made = next(one for one in reversed(request.body["messages"]) if one.get("tool_calls"))["tool_calls"]
        return [Returned(text, failed[one["id"]]) for one, text in zip(made, request.results, strict=True)]

    def rest(self) -> None:
        """End the model's turn, so that omp may be left waiting for any length of time."""
        for _ in range(_LAST_WORDS):
            if self.request is None:
                return
            self.send([Text("Done.")])
            self.listen()
        raise AgentError("omp does not let the model end its turn")

    def listen(self) -> ChatRequest | None:
        """After `send`: what omp asks next, or None if it has ended its turn."""
        while (event := self.expect("request", "agent_end")).get("isTerminal") is False:
            pass
        self.request = event.get("request")
        return self.request

    def expect(self, *kinds: str) -> Json:
        """The first unread event of one of these types. A request to the model is one of the type `request`."""
        self.launch.allow()
        try:
            for index in itertools.count():
                if index == len(self._unread):
                    if isinstance(event := self._inbox.get(), AgentError):
                        self._inbox.put(event)
                        raise event
                    self._unread.append(event)
                if self._unread[index].get("type") in kinds:
                    break
        finally:
            self.launch.allow(math.inf)
        return self._unread.pop(index)

    def close(self) -> None:
        self.launch.allow(-math.inf)
        self._watcher.join()
        self._replies.put(())

    def _next_request(self) -> ChatRequest:
        if (request := self.listen()) is None:
            raise AgentError("omp ended its turn where it should have asked the model")
        return request

    def _model(self, request: ChatRequest) -> Iterator[Chunk]:
        if not request.tools:  # A request on the side: for a summary, or a sub-agent's label.
            yield Text("A summary of the work so far.")
            return
        self._inbox.put({"type": "request", "request": request})
        yield from self._replies.get()

    def _watch(self) -> None:
        try:
            self.launch.wait()
            raise AgentError("omp ended before it had answered")
        except AgentError as error:
            self._inbox.put(error)

    def _read_events(self) -> None:
        for line in self.launch.lines():
            if line.startswith("{") and not line.startswith('{"type":"message_'):
                with contextlib.suppress(ValueError):
                    self._inbox.put(json.loads(line))
