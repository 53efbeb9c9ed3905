"""One long-lived dsh, with our probe beside the plugin. See docs/harness.md."""

import json
import math
import os
import select
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from .chat import ChatRequest, Chunk, Text, ToolCall
from .dsh import Dsh, NotLoaded, ToolResult, TurnFailed
from .launch import AgentError, Hung
from .plugin import Expression, Plugin
from .sandbox import Sandbox

_PROBE = Path(__file__).with_name("probe")
DSH_OWN = ("profiles", "sessions", "storages/session_projcache")
"""What dsh itself writes to, below its home."""


@dataclass(frozen=True)
class FileCall:
    """A call that is about to be made. `spawn` starts a program whose own calls cannot be seen."""

    kind: Literal["read", "stat", "write", "replace", "remove", "mkdir", "spawn"]
    path: Path
    source: Path | None = None
    """What `replace` renames or links to `path`."""


Gate = Callable[[FileCall], str | None]
"""Runs while the caller stands still. It may name an error, such as `EIO`, with which the call then fails."""


@dataclass(frozen=True)
class Turn:
    prompt: str
    """What dsh told the model of its own accord in the turn's last request, in any role."""
    tools: Sequence[str]
    results: Sequence[ToolResult]
    approvals: Sequence[str]
    """The tools for which the user was asked."""


class Died(AgentError):
    """dsh ended while it was at work."""


class ResidentDsh:
    """It starts without the plugin, so that `load` can be watched too. Names are the plugin's own."""

    def __init__(self, sandbox: Sandbox, command: Sequence[str], plugin: Plugin) -> None:
        self._sandbox, self._plugin = sandbox, plugin
        self._replies: list[ToolCall] = []
        self._unread = b""
        pipes = Path(tempfile.mkdtemp(dir=sandbox.folder("logs")))
        paths = {name: str(pipes / name) for name in ("commands", "events", "verdicts")}
        for path in paths.values():
            os.mkfifo(path)
        # Opened for both directions, a pipe waits for nobody.
        self._pipes = {name: os.open(path, os.O_RDWR | os.O_NONBLOCK) for name, path in paths.items()}
        dsh = Dsh(sandbox, command, [{"id": name, "disabled": True} for name in ("headless-runner", plugin.entry)])
        ignored = [str(dsh.home / name) for name in DSH_OWN]
        dsh.install(Plugin.read(_PROBE), {**paths, "top": str(sandbox.root), "ignored": ignored})
        dsh.install(plugin)
        self._profile = dsh.profile
        self._launch = dsh.start("Wait.", self._model)
        self._launch.allow(math.inf)
        self.unload()  # The first answer shows that it is up.

    @property
    def alive(self) -> bool:
        return bool(self._pipes)

    def kill(self) -> None:
        self._launch.kill()
        while self._pipes:
            os.close(self._pipes.popitem()[1])

    def load(self, options: Mapping[str, object], gate: Gate | None = None) -> None:
        """Load the plugin anew, as dsh does when its options are edited."""
        try:
            self._ask("load", gate, id=self._plugin.entry, options=_for_loader(options))
        except _Refused as error:
            raise NotLoaded(str(error), self._profile) from None

    def unload(self) -> None:
        self._ask("load", id=self._plugin.entry, off=True)

    def without(self, entry: str) -> AbstractContextManager[None]:
        """One of dsh's own entries is unloaded meanwhile."""
        return self._meanwhile("load", {"id": entry, "off": True}, {"id": entry})

    def sections(self, orders: Mapping[str, float]) -> AbstractContextManager[None]:
        """The prompt has these texts meanwhile, each at its place."""
        return self._meanwhile("sections", {"orders": orders}, {"orders": {}})

    def environment(self, variables: Mapping[str, str]) -> AbstractContextManager[None]:
        return self._meanwhile("setenv", {"variables": variables}, {"variables": dict.fromkeys(variables)})

    @contextmanager
    def _meanwhile(self, command: str, do: Mapping[str, Any], undo: Mapping[str, Any]) -> Iterator[None]:
        self._ask(command, **do)
        try:
            yield
        finally:
            if self.alive:
                self._ask(command, **undo)

    def open(self, cwd: Path, gate: Gate | None = None) -> str:
        """Begin a conversation, and give its id."""
        return str(self._ask("open", gate, cwd=str(cwd)))

    def close(self, conversation: str) -> None:
        self._ask("close", id=conversation)

    def turn(
        self,
        conversation: str,
        calls: Sequence[ToolCall] = (),
        *,
        approve: bool | None = None,
        gate: Gate | None = None,
    ) -> Turn:
        """The model makes the calls one by one. With `approve` at None, nobody is there to be asked."""
        self._replies, requests = list(calls), self._launch.run.requests
        requests.clear()
        answer = {True: "allowed-once", False: "rejected", None: None}[approve]
        done = self._ask("turn", gate, id=conversation, answer=answer)
        if done["failure"] or not requests:
            raise TurnFailed(f"dsh's turn failed: {done['failure']}")
        results = [ToolResult(call.name, **result) for call, result in zip(calls, done["results"], strict=False)]
        return Turn(requests[-1].prompt, list(requests[-1].tools), results, done["asked"])

    def system_prompt(self, conversation: str) -> str:
        """As a turn would send it, for a fraction of a turn's cost."""
        try:
            return str(self._ask("assemble", id=conversation))
        except _Refused as error:
            raise TurnFailed(f"dsh cannot build the prompt: {error}") from None

    def call(
        self,
        *calls: tuple[str, str, Mapping[str, object]],
        gate: Gate | None = None,
        patience: float | None = None,
        hold: Path | None = None,
    ) -> list[ToolResult]:
        """Run each (conversation, tool, arguments) at once, without asking the model.

        The first asynchronous rename onto `hold` waits until another of the calls has ended.
        """
        listed = [{"id": conversation, "tool": tool, "args": args} for conversation, tool, args in calls]
        results = self._ask("call", gate, patience, calls=listed, hold=hold and str(hold))
        return [ToolResult(tool, **result) for (_, tool, _), result in zip(calls, results, strict=True)]

    def _model(self, request: ChatRequest) -> Iterable[Chunk]:
        return [self._replies.pop(0) if self._replies and request.tools else Text("Done.")]

    def _ask(self, command: str, gate: Gate | None = None, patience: float | None = None, **args: object) -> Any:
        """Whatever goes wrong in between leaves dsh in an unknown state, so it is killed."""
        unsent = json.dumps({"command": command, "gated": gate is not None, **args}).encode() + b"\n"
        try:
            while "step" in (message := self._exchange(unsent, patience or self._sandbox.timeout)):
                step, unsent = message["step"], b""
                source = Path(step["source"]) if step.get("source") else None
                verdict = gate and gate(FileCall(step["kind"], Path(step["path"]), source))
                os.write(self._pipes["verdicts"], f"{verdict or ''}\n".encode())
        except BaseException:
            self.kill()
            raise
        if "error" in message:
            raise _Refused(message["error"])
        return message["value"]

    def _exchange(self, unsent: bytes, patience: float) -> Any:
        """Send this, and wait for the next message."""
        if not self.alive:
            raise Died("dsh was killed after an earlier fault")
        deadline, events = time.monotonic() + patience, self._pipes["events"]
        while unsent or b"\n" not in self._unread:
            readable, writable, _ = select.select([events], [self._pipes["commands"]] if unsent else [], [], 0.1)
            if writable:
                unsent = unsent[os.write(writable[0], unsent) :]
            if readable:
                self._unread += os.read(events, 1 << 20)
            elif not self._launch.running():
                run = self._launch.kill()
                raise Died(f"dsh exited with status {run.status}. It said: {run.stderr.strip()[-1000:]}")
            elif time.monotonic() > deadline:
                raise Hung(f"dsh hung: it was killed after {patience:g} s without an answer")
        line, _, self._unread = self._unread.partition(b"\n")
        return json.loads(line)


def _for_loader(value: object) -> object:
    """Options as dsh's loader holds them once it has read a patch file."""
    match value:
        case Expression():
            return {"__jsExpr": str(value)}
        case Mapping():
            return {key: _for_loader(inner) for key, inner in value.items()}
        case list():
            return list(map(_for_loader, value))
    return value


class _Refused(AgentError):
    """The probe could not do what it was asked."""
