"""Drives the real dsh in a sandbox."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from omp_oracle import cache

from .chat import Model, in_turn
from .launch import AgentError, Launch, Run
from .plugin import PatchDumper, Plugin
from .sandbox import TOKEN_VARIABLE, Sandbox

_BASE_BUNDLES = ["@deepseek-ai/dsh-base", "@deepseek-ai/dsh-headless"]
_NOT_LOADED = re.compile(r"^dsh: .*(did not activate|skipping profile bundle|disabling profile plugin)", re.M)


class NotLoaded(AgentError):
    """dsh went on without one of its plugins."""

    def __init__(self, said: str, profile: Path) -> None:
        hint = '\nIs a file missing from "files", or a dependency from package.json?' * ("Cannot find" in said)
        super().__init__(f"a plugin failed to load. {said.replace(f'{profile}/', '')}{hint}")


class TurnFailed(AgentError):
    """dsh started, with its plugins, and then gave up on the user's prompt."""


class Dsh:
    """dsh's headless profile with the sandbox's model server as its provider.

    `patches` are further entries of dsh's patch file, as in `{"id": "approval", "disabled": True}`.
    """

    def __init__(self, sandbox: Sandbox, command: Sequence[str], patches: Sequence[Mapping[str, object]] = ()) -> None:
        self._sandbox = sandbox
        self._command = command
        self.home = sandbox.home / ".dsh"
        self.profile = self.home / "profiles" / "headless"
        self.environment = {
            "DSH_HOME": str(self.home),
            "DSH_TELEMETRY_MODE": "DISABLED",
            # dsh unpacks 80 MB of itself here, and checks it by hash at each start. Sandboxes share one copy.
            "PKG_NATIVE_CACHE_PATH": str(cache.root() / "dsh-unpacked"),
        }
        provider = {
            "apiKeyEnv": TOKEN_VARIABLE,
            "api": "openai-completions",
            "baseURL": f"{sandbox.server.url}/v1",
            "models": [{"id": "model", "name": "model", "contextWindow": 200_000, "maxTokens": 8000}],
        }
        self._patches = [
            {"id": "llm-pi-ai", "config": {"providers": {"scripted": provider}}},
            {"id": "agent-default-model", "config": {"provider": "scripted", "model": "model"}},
            {"id": "session-telemetry-otel", "disabled": True},
            # Otherwise a request for a title races with the first real one.
            {"id": "session-title-llm", "disabled": True},
            *patches,
        ]
        self._configs: dict[str, Mapping[str, object]] = {}

    def install(self, plugin: Plugin, config: Mapping[str, object] | None = None) -> None:
        """Add a plugin to the profile. `config` overrides its options; call again to change them."""
        # A patch replaces an entry's options whole, so the plugin's own are repeated.
        self._configs[plugin.entry] = plugin.options(self._sandbox.root, config or {})
        path = self.profile / "package.json"
        manifest: dict[str, Any] = {"dependencies": {}, "dsh": {"profile": {"bundles": [*_BASE_BUNDLES]}}}
        if path.exists():
            manifest = json.loads(path.read_bytes())
        if plugin.name not in manifest["dependencies"]:
            plugin.copy_to(self.profile / "node_modules" / plugin.name)
            manifest["dependencies"][plugin.name] = "*"
            manifest["dsh"]["profile"]["bundles"].append(plugin.name)
            path.write_text(json.dumps(manifest), "utf-8")

    def start(self, prompt: str, model: Model, *, resume: Run | None = None, cwd: Path | None = None) -> Launch:
        """Start dsh in the background, in a new conversation or in that of the run `resume`."""
        patches = [*self._patches, *({"id": id, "config": config} for id, config in self._configs.items())]
        patch = self._sandbox.root / f"dsh-patch-{len(self._sandbox.runs)}.yml"
        patch.write_text(yaml.dump(patches, Dumper=PatchDumper), "utf-8")
        session = ["--session-id", session_id(resume)] if resume else []
        arguments = ["--profile", "headless", "--patch", str(patch), "--json", *session, prompt]
        return self._sandbox.start("dsh", self._command, arguments, model, cwd=cwd, environment=self.environment)

    def ask(self, prompt: str, model: Model, *, resume: Run | None = None, cwd: Path | None = None) -> Run:
        """Run dsh to its end, which must be a success with every plugin loaded."""
        return self.finish(self.start(prompt, model, resume=resume, cwd=cwd))

    def finish(self, launch: Launch) -> Run:
        """Wait for the end of what `start` began, and require the same of it as `ask` does."""
        run = launch.wait(check=False)
        # dsh only warns of a plugin that did not load, and goes on without it.
        if _NOT_LOADED.search(run.stderr):
            lines = [line for line in run.stderr.strip().split("\n") if not line.startswith("    at ")]
            raise NotLoaded("\n".join(lines), self.profile)
        for event in events(run):
            match event:
                case {"phase": "turn_end", "reason": {"kind": "error", "error": {"message": message}}}:
                    raise TurnFailed(f"dsh's turn failed: {message}")
        run.require_success()
        run.require_request()
        return run

    def subcommand(self, *arguments: str, check: bool = True) -> Run:
        """Run a command that needs no model, such as `--profile headless --dump-config`."""
        launch = self._sandbox.start("dsh", self._command, arguments, in_turn(), environment=self.environment)
        return launch.wait(check=check)


def events(run: Run) -> list[dict[str, Any]]:
    """The JSON events that dsh printed. Lines that a plugin printed among them are left out."""
    return [json.loads(line) for line in run.stdout.split("\n") if line.startswith('{"type":')]


def session_id(run: Run) -> str:
    return next(str(event["sessionId"]) for event in events(run) if "sessionId" in event)


@dataclass(frozen=True)
class ToolResult:
    tool: str
    failed: bool
    text: str


def tool_results(run: Run) -> list[ToolResult]:
    """The outcome of each tool call, in the order of the calls. Requests to the model lack `failed`."""
    log = events(run)
    results = {event["callId"]: event for event in log if event["type"] == "tool_result"}
    pairs = [(event["tool"], results[event["callId"]]) for event in log if event["type"] == "tool_call"]
    return [ToolResult(tool, result["status"] == "error", result["result"]) for tool, result in pairs]


def final_answer(run: Run) -> str:
    return "".join(event["text"] for event in events(run) if event["type"] == "final")
