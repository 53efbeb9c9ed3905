"""Isolation scenarios: tasks that omp gives to sub-agents, and what is observed of their sandboxes."""

import os
import re
import signal
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal

from pydantic import Field

from omp_conformance.blackbox.frame import Place, Prose, Scenario, Script, Step, Visit
from omp_conformance.blackbox.observations import WORDS, content_of
from omp_conformance.blackbox.stage import Stage
from omp_conformance.harness import Chunk, Run, call
from omp_conformance.protocol.messages import Json
from omp_reference.isolation import MARKER, Processes, claim

from . import folders, processes

Entries = dict[Place, Any]
"""As `folders.lay` takes them."""

_FLEETING = re.compile(r'(?<=duration=")[^"]*|(?<=/wt/)\w+')


class RepositoryScenario(Scenario):
    committed: Entries
    staged: Entries = Field(default_factory=dict)
    unstaged: Entries = Field(default_factory=dict)

    def make_repository(self, root: Path) -> None:
        folders.make_repository(root, self.committed, self.staged, self.unstaged)


class RepositoryStage(Stage):
    settings: ClassVar[Mapping[str, object]] = {
        "task.isolation.enabled": True,
        "isolation.backend": "rcopy",
        "async.enabled": False,
    }
    scenario: RepositoryScenario

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.scenario.make_repository(self.sandbox.project)
        self.workplaces = self.sandbox.home / ".omp" / "wt"

    def begin(self, visit: Visit) -> str:
        self.killed = False
        return super().begin(visit)

    def end(self, run: Run) -> Json:
        return {} if self.killed else super().end(run)

    def places(self) -> set[Path]:
        return set(self.workplaces.glob("*"))

    def marker(self, place: Path) -> str | None:
        """With placeholders for what names omp's process."""
        text = content_of(place / MARKER)
        for placeholder, value in identity(self.launch.pid).items():
            text = text and text.replace(value, placeholder)
        return text


class Delegate(Step):
    """The parent starts a sub-agent, which writes files and then yields until omp ends it."""

    name: str
    result: Json
    """The JSON Schema of what it must yield."""
    writes: dict[Place, Prose] = Field(min_length=1)
    yields: list[Json]
    meanwhile: Entries = Field(default_factory=dict)
    mode: Literal["strict", "permissive"] | None = None
    ends: tuple[str, str | None]
    """For the judge: the reference's verdict and merge. It keeps a step from testing something else than it says."""

    def play(self, stage: RepositoryStage) -> Script:
        project, earlier = stage.sandbox.project, stage.places()
        seen: Json = {"before": folders.survey(project), "sandboxes": [], "while": None, "yields": 0}
        mode = {"schemaMode": self.mode} if self.mode else {}
        request = yield [delegation(self.name, outputSchema=self.result, **mode)]
        # A sub-agent's request is the one that offers `yield`.
        if "yield" in request.tools:
            for place in stage.places() - earlier:
                seen["sandboxes"].append({"copy": folders.survey(place / "m"), "marker": stage.marker(place)})
            request = yield [call("write", i="work", path=path, content=text) for path, text in self.writes.items()]
            seen["while"] = folders.survey(project)
            folders.lay(project, self.meanwhile)
        while "yield" in request.tools:
            request = yield [call("yield", **arguments) for arguments in self.yields[seen["yields"] :][:1]]
            seen["yields"] += 1
        told = "\n".join(request.results)
        status = re.findall(r'<task-result [^>]*status="(\w+)', told)
        return seen | {"status": status, "files": folders.survey(project), WORDS: {"told": _FLEETING.sub("…", told)}}


class ClearAndKill(Step):
    """`omp worktree clear` while a sub-agent works, and again once its omp is killed. That ends the launch.

    Beside omp's sandbox lie `ours-live` and `ours-dead`, which the reference marked for a live and a dead process.
    """

    bare = "name"
    name: str

    def play(self, stage: RepositoryStage) -> Script:
        earlier = stage.places()
        request = yield [delegation(self.name)]
        if "yield" not in request.tools:
            return {"markers": [], "kept": None}
        markers = [stage.marker(place) for place in stage.places() - earlier]
        claim(stage.workplaces / "ours-live", "Live")
        with processes.running() as short_lived:
            claim(stage.workplaces / "ours-dead", "Dead", pid=short_lived.pid)
        kept = list(_cleared(stage))
        stage.killed = True
        os.killpg(stage.launch.pid, signal.SIGKILL)
        return {"markers": markers, "kept": kept}

    def conclude(self, stage: RepositoryStage, run: Run) -> Json:
        return {"kept_after_kill": list(_cleared(stage)) if stage.killed else None}


def identity(pid: int) -> dict[str, str]:
    """How a marker names a process, by the placeholder for each part."""
    return {'"${start}"': f'"{Processes().start_token(pid)}"', ":${pid},": f":{pid},"}


def delegation(name: str, **more: object) -> Chunk:
    task = {"name": name, "agent": "task", "task": "Do the work.", "isolated": True, **more}
    return call("task", i="delegate", context="A small repository.", tasks=[task])


def _cleared(stage: RepositoryStage) -> Iterator[str]:
    """What `worktree clear` keeps. omp's own sandboxes have names that change, so each is called `omp`."""
    stage.omp().subcommand("worktree", "clear")
    yield from sorted(place.name if place.name.startswith("ours-") else "omp" for place in stage.places())
