"""A scratch home, a project and a model server: all that an agent under test can see."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Self

from .chat import Model
from .launch import Launch, Run, kill_all
from .model_server import ModelServer
from .transcript import transcript

TOKEN_VARIABLE = "SCRIPTED_MODEL_TOKEN"
"""The variable from which an agent reads its key for the model server."""

TIMEOUT = 60.0
"""Seconds for one launch. It takes about 3, so only a hang gets here, even on a crowded machine."""

_INTERPRETERS = ("bun", "node", "git")


class Sandbox:
    """A context manager over a new folder below `parent`. Leaving it ends every process that it started."""

    def __init__(self, parent: str | Path, *, timeout: float = TIMEOUT) -> None:
        os.makedirs(parent, exist_ok=True)
        self.root = Path(tempfile.mkdtemp(prefix="box", dir=parent)).resolve()
        self.timeout = timeout
        self.home = self.folder("home")
        self.project = self.folder("project")
        self.server = ModelServer()
        self.environment = self._environment()
        self._launches: list[Launch] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for launch in self._launches:
            launch.kill()
        kill_all(self._strays())
        self.server.close()

    @property
    def runs(self) -> list[Run]:
        return [launch.run for launch in self._launches]

    @property
    def refused(self) -> list[str]:
        """Every attempt so far to reach another host through the proxy."""
        return self.server.refused

    def folder(self, name: str) -> Path:
        """Create a folder in the sandbox, such as a second project."""
        path = self.root / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def start(
        self,
        agent: str,
        command: Sequence[str],
        arguments: Sequence[str],
        model: Model,
        *,
        cwd: Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> Launch:
        """Start `command` with `arguments`, by default in the project. `agent` names it in messages."""
        channel = self.server.open_channel(model)
        launch = Launch(
            Run(agent, arguments, channel.requests),
            command,
            cwd=cwd or self.project,
            environment={**self.environment, **(environment or {}), TOKEN_VARIABLE: channel.token},
            log=self.folder("logs") / f"{channel.token}.txt",
            channel=channel,
            timeout=self.timeout,
        )
        self._launches.append(launch)
        return launch

    def transcript(self) -> str:
        """Every launch so far, as plain text for a report."""
        refusals = [f"Refused by the proxy: {attempt}" for attempt in self.refused]
        return "\n\n".join([*map(transcript, self.runs), *refusals])

    def _environment(self) -> dict[str, str]:
        """Nothing is inherited but the whereabouts of the programs that the agents' launchers need."""
        programs = self.folder("bin")
        for name in _INTERPRETERS:
            if found := shutil.which(name):
                (programs / name).symlink_to(os.path.abspath(found))
        proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), self.server.url)
        return {
            "HOME": str(self.home),
            "PATH": f"{programs}:/usr/bin:/bin",
            "TMPDIR": str(self.folder("tmp")),
            "LANG": "C.UTF-8",
            "TERM": "dumb",
            "NO_COLOR": "1",
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_ATTR_NOSYSTEM": "1",
            "GIT_CEILING_DIRECTORIES": str(self.root),
            "NODE_USE_ENV_PROXY": "1",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            **proxies,
        }

    def _strays(self) -> list[int]:
        """Daemons that outlived their agent, known by a working directory in the sandbox (Linux only)."""
        strays = []
        for link in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if (link / "cwd").readlink().is_relative_to(self.root) and int(link.name) != os.getpid():
                    strays.append(int(link.name))
        return strays
