"""Drives the real omp in a sandbox."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from .chat import Model, in_turn
from .launch import Launch, Run
from .sandbox import TOKEN_VARIABLE, Sandbox

# At each start omp probes three local ports and refreshes these providers' model lists, which doubles
# its time. A provider that is missing here meets the refusing proxy instead.
_PROVIDERS = """
    alibaba-coding-plan amazon-bedrock anthropic azure cerebras charm-hyper cloudflare-ai-gateway
    commandcode deepseek github-copilot google google-vertex groq huggingface kilo llama.cpp lm-studio
    minimax minimax-cn minimax-code minimax-code-cn mistral moonshot nanogpt nvidia ollama ollama-cloud
    openai qwen-portal together venice xai xiaomi xiaomi-token-plan-ams xiaomi-token-plan-cn
    xiaomi-token-plan-sgp zai zenmux
"""
_OFFLINE = {"disabledProviders": _PROVIDERS.split(), "startup.checkUpdate": False}
_FLAGS = ("--model", "scripted/model", "--no-title", "--no-lsp")


class Omp:
    """omp with the sandbox's model server as its only provider.

    `settings` go into config.yml and have dotted names, as in `{"memory.backend": "local"}`.
    """

    def __init__(self, sandbox: Sandbox, command: Sequence[str], settings: Mapping[str, object] | None = None) -> None:
        self._sandbox = sandbox
        self._command = command
        self.folder = sandbox.home / ".omp" / "agent"
        self.folder.mkdir(parents=True, exist_ok=True)
        provider = {
            "baseUrl": f"{sandbox.server.url}/v1",
            "api": "openai-completions",
            "apiKey": TOKEN_VARIABLE,
            "models": [{"id": "model", "contextWindow": 200_000, "maxTokens": 8000}],
        }
        self._write("models.yml", {"providers": {"scripted": provider}})
        self._write("config.yml", _nest({**_OFFLINE, **(settings or {})}))

    def start(self, prompt: str, model: Model, *, flags: Sequence[str] = (), cwd: Path | None = None) -> Launch:
        """Start `omp -p` in the background."""
        # Without `--`, a prompt of one word may be taken for a subcommand.
        return self._sandbox.start("omp", self._command, ["-p", *_FLAGS, *flags, "--", prompt], model, cwd=cwd)

    def serve(self, model: Model, *, flags: Sequence[str] = (), cwd: Path | None = None) -> Launch:
        """Start `omp --mode rpc`, which takes commands until it is killed."""
        return self._sandbox.start("omp", self._command, ["--mode", "rpc", *_FLAGS, *flags], model, cwd=cwd)

    def ask(self, prompt: str, model: Model, *, flags: Sequence[str] = (), cwd: Path | None = None) -> Run:
        """Run `omp -p` to its end, which must be a success."""
        run = self.start(prompt, model, flags=flags, cwd=cwd).wait()
        run.require_request()
        return run

    def subcommand(self, *arguments: str, check: bool = True) -> Run:
        """Run a command that needs no model, such as `worktree clear`."""
        return self._sandbox.start("omp", self._command, arguments, in_turn()).wait(check=check)

    def _write(self, name: str, content: Mapping[str, Any]) -> None:
        (self.folder / name).write_text(yaml.safe_dump(content), "utf-8")


def _nest(settings: Mapping[str, object]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, value in settings.items():
        *parents, leaf = name.split(".")
        branch = tree
        for parent in parents:
            branch = branch.setdefault(parent, {})
        branch[leaf] = value
    return tree
