"""The real omp runs isolated sub-agents. Copies, markers, verdicts and merges must be the reference's."""

import os
from pathlib import Path

from omp_conformance.blackbox.observations import WORDS, bytes_of
from omp_conformance.blackbox.playbook import Evidence, Playbook
from omp_conformance.checks.definition import Failure, require_equal
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json
from omp_reference.isolation import MARKER, Workspace, Yields, claim, has_live_owner, reclaimable

from . import folders, processes
from .delegating import ClearAndKill, Delegate, RepositoryScenario, RepositoryStage, identity


def _judge(evidence: Evidence) -> None:
    for step, seen in evidence.own_steps():
        if isinstance(step, Delegate):
            _judge_task(step, seen, evidence.scenario, evidence.context.scratch())
        else:
            _judge_clearing(seen, evidence.context.scratch())


def _judge_task(task: Delegate, seen: Json, scenario: RepositoryScenario, scratch: Path) -> None:
    told = seen[WORDS]["told"]
    if len(seen["sandboxes"]) != 1:
        raise Failure("no sub-agent worked in a new folder of its own below ~/.omp/wt", got=told)
    [sandbox] = seen["sandboxes"]
    require_equal("the parent's files changed while the sub-agent worked", expected=seen["before"], got=seen["while"])
    claim(scratch / "ours", task.name)
    ours, theirs = (scratch / "ours" / MARKER).read_bytes(), _mark(scratch / "theirs", sandbox["marker"], os.getpid())
    require_equal("the marker is not the reference's for omp's process", expected=ours, got=theirs)
    require_equal("the reference takes the running omp for dead", expected=True, got=has_live_owner(scratch / "theirs"))

    # The reference starts from the files that the task began with, so that one fault fails one check.
    twin = scratch / "project"
    scenario.make_repository(twin)
    folders.lay(twin, dict.fromkeys(folders.survey(twin)) | seen["before"])
    environment = folders.git_environment(scratch)
    workspace = Workspace(twin, scratch / "sandbox", task.name, environment=environment, omp_faults=True)
    require_equal("the copy is not the reference's", expected=folders.survey(workspace.copy), got=sandbox["copy"])
    folders.lay(workspace.copy, {path: text.encode().decode("latin-1") for path, text in task.writes.items()})
    folders.lay(twin, task.meanwhile)
    yields = Yields(task.result, strict=task.mode == "strict")
    sent = [yields.submit(arguments) for arguments in task.yields if not yields.over]
    status = yields.verdict().status
    ends = (status, workspace.merge() if status == "completed" else None)
    require_equal("the reference's prediction is not the one in live.yaml", expected=task.ends, got=ends)

    require_equal("omp ended the task after another number of yields", expected=len(sent), got=seen["yields"])
    require_equal(f"omp reports another status: {told[:300]}", expected=[status], got=seen["status"])
    require_equal("the merge left other files", expected=folders.survey(twin), got=seen["files"])


def _judge_clearing(seen: Json, root: Path) -> None:
    require_equal("omp's sandboxes for one sub-agent", expected=1, got=len(seen["markers"]))

    def require_kept(when: str, kept: list[str], got: list[str]) -> None:
        predicted = sorted(place.name for place in {*root.iterdir()} - {*reclaimable(root)})
        require_equal(f"{when}, the reference would keep other folders", expected=kept, got=predicted)
        require_equal(f"{when}, `worktree clear` kept other folders", expected=kept, got=got)

    claim(root / "ours-live", "Live")
    with processes.running() as short_lived:
        claim(root / "ours-dead", "Dead", pid=short_lived.pid)
    with processes.running() as stand_in:
        _mark(root / "omp", seen["markers"][0], stand_in.pid)
        require_kept("while the sub-agent works", ["omp", "ours-live"], seen["kept"])
    require_kept("once its omp is killed", ["ours-live"], seen["kept_after_kill"])


def _mark(place: Path, marker: str | None, pid: int) -> bytes | None:
    """Writes an observed marker again, for a process that stands in for the omp that is gone."""
    for placeholder, value in identity(pid).items():
        marker = marker and marker.replace(placeholder, value)
    (place / "m").mkdir(parents=True)
    if (content := bytes_of(marker)) is not None:
        (place / MARKER).write_bytes(content)
    return content


PLAYBOOK = Playbook(
    "isolation",
    data.FOLDER / "isolation" / "live.yaml",
    {"task": Delegate, "clear": ClearAndKill},
    _judge,
    RepositoryScenario,
    RepositoryStage,
)
