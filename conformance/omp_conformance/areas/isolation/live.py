"""The real omp runs isolated sub-agents. Copies, markers, verdicts and merges must be the reference's."""

import contextlib
import functools
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, require_equal
from omp_conformance.harness import ChatRequest, Chunk, Omp, Sandbox, Text, call
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json
from omp_reference.isolation import MARKER, Workspace, Yields, claim, has_live_owner

from . import folders

SETTINGS = {"task.isolation.enabled": True, "isolation.backend": "rcopy", "async.enabled": False}
_GROUP = "isolation/live"


@dataclass(frozen=True)
class Task:
    """An entry of `live.yaml`."""

    name: str
    about: str
    writes: Json
    yields: Sequence[Json]
    ends: Sequence[str | None]
    """The reference's verdict and merge. It keeps an entry from testing something else than it says."""
    meanwhile: Json = field(default_factory=dict)
    mode: str | None = None


@dataclass
class _Trial:
    task: Task
    twin: Path
    """The project as it was when the task began, for the reference to work on."""
    seen: Json = field(default_factory=dict)
    turns: int = 0


def delegation(name: str, **more: object) -> Chunk:
    task = {"name": name, "agent": "task", "task": "Do the work.", "isolated": True, **more}
    return call("task", i="delegate", context="A small repository.", tasks=[task])


def sandboxes(box: Sandbox) -> Path:
    return box.home / ".omp" / "wt"


class _Model:
    """Plays the parent and each child. A child's request is the one that offers `yield`."""

    def __init__(self, script: Json, box: Sandbox) -> None:
        self._schema, self._box = script["schema"], box
        self._tasks = (Task(**entry) for entry in script["tasks"])
        self._earlier: set[Path] = set()
        self.trials: list[_Trial] = []

    def __call__(self, request: ChatRequest) -> Iterator[Chunk]:
        if not request.tools:
            yield Text("A label.")
        else:
            yield from self._child(self.trials[-1]) if "yield" in request.tools else self._parent(request)

    def _parent(self, request: ChatRequest) -> Iterator[Chunk]:
        if self.trials:
            self.trials[-1].seen |= {"told": "\n".join(request.results), "files": folders.survey(self._box.project)}
        if (task := next(self._tasks, None)) is None:
            yield Text("Done.")
            return
        self.trials.append(_Trial(task, self._box.folder(task.name) / "project"))
        shutil.copytree(self._box.project, self.trials[-1].twin)
        self._earlier = set(sandboxes(self._box).glob("*"))
        mode = {"schemaMode": task.mode} if task.mode else {}
        yield delegation(_identifier(task), outputSchema=self._schema, **mode)

    def _child(self, trial: _Trial) -> Iterator[Chunk]:
        trial.turns += 1
        if trial.turns == 1:
            for place in set(sandboxes(self._box).glob("*")) - self._earlier:
                trial.seen |= {"copy": folders.survey(place / "m"), "live": has_live_owner(place)}
                trial.seen["marker"] = (place / MARKER).read_bytes()
            yield from (call("write", i="work", path=path, content=text) for path, text in trial.task.writes.items())
            return
        if trial.turns == 2:
            trial.seen["while"] = folders.survey(self._box.project)
            folders.lay(self._box.project, trial.task.meanwhile)
        for arguments in trial.task.yields[trial.turns - 2 : trial.turns - 1]:
            yield call("yield", **arguments)


def checks() -> Iterator[Check]:
    script = data.read("isolation", "live.yaml")
    for index, entry in enumerate(script["tasks"]):
        run = functools.partial(_check, script, index)
        yield Check(f"{_GROUP}/{entry['name']}", entry["about"], run, needs=("omp",), group=_GROUP)


def _check(script: Json, index: int, context: Context) -> None:
    trials = context.once(_GROUP, lambda: _play(script, context))
    if index >= len(trials) or "told" not in trials[index].seen:
        raise Failure("omp stopped before this task was over")
    trial = trials[index]
    task, seen = trial.task, trial.seen
    if "while" not in seen or "copy" not in seen:
        raise Failure("no sub-agent worked in a new folder below ~/.omp/wt", got=seen["told"])
    before = folders.survey(trial.twin)
    require_equal("the parent's files changed while the sub-agent worked", expected=before, got=seen["while"])
    require_equal("the marker is not the reference's for omp's process", expected=seen["ours"], got=seen["marker"])
    require_equal("the reference takes the running omp for dead", expected=True, got=seen["live"])

    top = trial.twin.parent
    workspace = Workspace(trial.twin, top / "sandbox", task.name, environment=folders.git_environment(top))
    require_equal("the copy is not the reference's", expected=folders.survey(workspace.copy), got=seen["copy"])
    folders.lay(workspace.copy, {path: text.encode().decode("latin-1") for path, text in task.writes.items()})
    folders.lay(trial.twin, task.meanwhile)
    yields = Yields(script["schema"], strict=task.mode == "strict")
    sent = [yields.submit(arguments) for arguments in task.yields if not yields.over]
    status = yields.verdict().status
    ends = [status, workspace.merge() if status == "completed" else None]
    require_equal("the reference's prediction is not the one in live.yaml", expected=list(task.ends), got=ends)

    require_equal("omp ended the task after another number of yields", expected=len(sent), got=trial.turns - 1)
    reported = re.findall(r'<task-result [^>]*status="(\w+)', seen["told"])
    require_equal(f"omp reports another status: {seen['told'][:300]}", expected=[status], got=reported)
    require_equal("the merge left other files", expected=folders.survey(trial.twin), got=seen["files"])


def _play(script: Json, context: Context) -> list[_Trial]:
    with Sandbox(context.scratch(), timeout=120) as box, contextlib.ExitStack() as stack:
        stack.callback(lambda: context.transcripts.append(box.transcript()))
        folders.make_repository(box.project, script["committed"], script["staged"], script["unstaged"])
        model = _Model(script, box)
        launch = Omp(box, context.omp_command, SETTINGS).start("Carry on.", model)
        # Until it is waited for, omp's process is there to be read, if only as a zombie.
        ours = {}
        for task in (Task(**entry) for entry in script["tasks"]):
            claim(box.folder("claim"), _identifier(task), pid=launch.pid)
            ours[task.name] = (box.folder("claim") / MARKER).read_bytes()
        launch.wait().require_request()
    for trial in model.trials:
        trial.seen["ours"] = ours[trial.task.name]
    return model.trials


def _identifier(task: Task) -> str:
    return task.name.title().replace("-", "")
