"""Tours: scenarios that predict nothing, for comparing one omp with another.

A step may be any use of omp, and each is observed alike: what the model is told next, and which files changed.
Of a text only its *gist* is kept, so that a reworded message is no difference.
"""

import json
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, Field

from omp_conformance.harness import ChatRequest, Chunk, Message, Run, Text, Thinking, call, echo
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json
from omp_oracle import areas, prerequisites
from omp_reference import memory

from .frame import Files, Place, Prose, Scenario, Script, Step, Visit
from .loader import load
from .observations import WORDS, content_of
from .playbook import Playbook
from .stage import Spoilt, Stage

_MARK = r"mark_\w+"
"""A word that a tour plants, to see where it turns up."""
_HEADER = r"\[([^\[\]\n]+)#[0-9A-F]{4}\]"
_NUMBERED_LINE = r"^[ *]?\d+(?:-\d+)?:.*"
_RULE_OR_VERDICT = r'<system-\w+(?= [^>]*rule=")|\b(?:rule|status)="[\w-]*"'
_GIST = re.compile("|".join([_HEADER, _NUMBERED_LINE, _RULE_OR_VERDICT, _MARK]), re.MULTILINE)
_PLACEHOLDER = re.compile(r"\$\{(old )?header (.+?)\}")
_OWN_NAME = re.compile(r"(?<=\.omp/wt/)\w+")


class Tour(Scenario):
    home: Files = Field(default_factory=dict)
    """Files in the user's home folder."""
    memory: Files = Field(default_factory=dict)
    """Files in the project's memory folder."""
    committed: Files | None = None
    """With these, the project is a git repository."""


class TourStage(Stage):
    flags = echo.FLAGS
    scenario: Tour

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._tools = areas.surface(self.scenario.name.partition("/")[0]).tools
        self.write({f"../{self.sandbox.home.name}/{name}": content for name, content in self.scenario.home.items()})
        if self.scenario.committed is not None:
            self.write(self.scenario.committed)
            (self.sandbox.home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.invalid\n")
            self.git("init", "--quiet", "--template=", "--initial-branch=main")
            self.git("add", *self.scenario.committed)
            self.git("commit", "--quiet", "--message=Start")
            self.write(self.scenario.files)
        self.write_memory(self.scenario.memory)
        self.headers: dict[str, list[str]] = {}
        """All that omp has shown for each path."""
        self.calls: dict[int, list[str]] = {}
        """By the identity of a step, the ids of the calls whose results followed it."""
        self._files = self._survey()

    def begin(self, visit: Visit) -> str:
        self._prompt: Json = {}
        self._opening: Json | None = None
        return super().begin(visit)

    def hear(self, request: ChatRequest) -> None:
        super().hear(request)
        self._opening = self._opening or self.news()

    def end(self, run: Run) -> Json:
        if "TTSR matched rule" in echo.Echo(self.launch).last().reason:
            raise Spoilt("omp lost its retry after an interrupt")
        return super().end(run) | (self._opening or {})

    def news(self) -> Json:
        """What the latest request and the files show that they did not before."""
        request, messages = self.request, self.request.messages
        offered = [tool for tool in self._tools if tool in request.tools]
        prompt = {"system prompt": re.findall(_MARK, request.system), "tools": offered}
        seen = {key: value for key, value in prompt.items() if self._prompt.get(key) != value}
        self._prompt = prompt
        reply = max((index for index, one in enumerate(messages) if one.role == "assistant"), default=0)
        results = iter(request.results)  # In the order of the calls, where omp sends them as they end.
        latest = (one for one in messages[reply:] if one.role not in ("system", "developer") or reply)
        told = [Message("tool", next(results, "")) if one.role == "tool" else one for one in latest]
        for header in (found for one in told for found in re.finditer(_HEADER, one.text)):
            self.headers.setdefault(header[1], []).append(header[0])
        gists = [f"{one.role}: {found[0]}" for one in told for found in _GIST.finditer(one.text)]
        return seen | {"told": gists, "files": self.changed_files(), WORDS: [one.text[:2000] for one in told]}

    def changed_files(self) -> Json:
        before, self._files = self._files, self._survey()
        paths = sorted(before.keys() | self._files.keys())
        return {path: self._files.get(path) for path in paths if before.get(path) != self._files.get(path)}

    def write_memory(self, files: Files) -> None:
        folder = f"../{self.sandbox.home.name}/.omp/agent/memories/{memory.project_key(str(self.sandbox.project))}"
        self.write({f"{folder}/{name}": content for name, content in files.items()})

    def git(self, *words: str) -> str:
        command = [prerequisites.program("git"), *words]
        folder, environment = self.sandbox.project, self.sandbox.environment
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True).stdout

    def _survey(self) -> dict[str, str | None]:
        """The project and its memory."""
        memories = (self.sandbox.home / ".omp").rglob("memories/*/*.md")
        files = [path for path in self.sandbox.project.rglob("*") if ".git" not in path.parts]
        return {self._name(path): self._entry(path) for path in (*files, *memories) if not path.is_dir()}

    def _name(self, path: Path) -> str:
        return str(path.relative_to(self.sandbox.root)).removeprefix(f"{self.sandbox.project.name}/")

    def _entry(self, path: Path) -> str | None:
        if path.is_symlink():
            return f"a link to {path.readlink()}"
        return ("executable: " if path.stat().st_mode & 0o100 else "") + (content_of(path) or "")


class Speak(Step):
    """One reply of the model. Any other key is a tool to call, with its arguments, or with a list of them."""

    model_config = ConfigDict(extra="allow")
    thinks: Prose | None = None
    says: Prose | None = None

    def play(self, stage: TourStage) -> Script:
        request = yield self._chunks(stage)
        made: list[Json] = next(
            (one["tool_calls"] for one in reversed(request.body["messages"]) if one.get("tool_calls")), []
        )
        stage.calls[id(self)] = [one["id"] for one in made][: len(request.results)]
        return stage.news()

    def conclude(self, stage: TourStage, run: Run) -> Json:
        ends = (json.loads(line) for line in run.stdout.split("\n") if line.startswith('{"type":"tool_execution_end"'))
        failed = {end.get("toolCallId") for end in ends if end.get("isError")}
        return {"failed": [one in failed for one in stage.calls[id(self)]]}

    def _chunks(self, stage: TourStage) -> Iterable[Chunk]:
        def header(found: re.Match[str]) -> str:
            return stage.headers.get(found[2], [f"[{found[2]}#0000]"])[0 if found[1] else -1]

        chunks: list[Chunk] = [kind(text) for kind, text in ((Thinking, self.thinks), (Text, self.says)) if text]
        for tool, calls in (self.model_extra or {}).items():
            for arguments in calls if isinstance(calls, list) else [calls]:
                filled = json.loads(_PLACEHOLDER.sub(header, json.dumps(arguments)))
                chunks.append(call(tool, i=f"step {len(stage.calls)}", **filled))
        return chunks


class Meanwhile(Step):
    """Someone else writes files of the project, or of its memory."""

    files: Files = Field(default_factory=dict)
    memory: Files = Field(default_factory=dict)
    executable: list[Place] = Field(default_factory=list)

    def play(self, stage: TourStage) -> Script:
        yield from ()
        stage.write(self.files)
        stage.write_memory(self.memory)
        for name in self.executable:
            stage.directory(name).chmod(0o755)
        stage.changed_files()
        return {}


class Command(Step):
    """The user runs one of omp's subcommands, or git."""

    omp: list[str] = Field(default_factory=list)
    git: list[str] = Field(default_factory=list)

    def play(self, stage: TourStage) -> Script:
        yield from ()
        if self.git:
            return {"git": stage.git(*self.git)}
        run = stage.omp().subcommand(*self.omp, check=False)
        places = sorted(_OWN_NAME.sub("…", str(path)) for path in stage.sandbox.home.glob(".omp/wt/*"))
        return {"status": run.status, "printed": re.findall(_MARK, run.stdout), "sandboxes": places, WORDS: run.stdout}


def tours_of(area: str) -> list[tuple[Playbook, Scenario]]:
    steps: dict[str, type[Step]] = {"model": Speak, "meanwhile": Meanwhile, "run": Command}
    playbook = Playbook(area, data.FOLDER / area / "tours.yaml", steps, lambda _: None, Tour, TourStage)
    return [(playbook, tour) for tour in load(playbook)] if playbook.file.exists() else []
