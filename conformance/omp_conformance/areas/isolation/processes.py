"""Markers of real processes: each side writes them, and the other must judge them alike."""

import contextlib
import functools
import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, require_equal, require_operation
from omp_conformance.protocol.messages import Request, Subject
from omp_conformance.subjects.oracle import Oracle
from omp_oracle.errors import SetupError
from omp_reference.isolation import MARKER, claim

_LIVE, _CLAIM = "isolation.owner_live", "isolation.claim"


@contextlib.contextmanager
def running(program: Path | str = "cat") -> Iterator["subprocess.Popen[bytes]"]:
    """A process that waits for its input to end. It is dead and reaped after the block."""
    with subprocess.Popen([program], stdin=subprocess.PIPE) as child:
        yield child


def _is_live(subject: Subject, folder: Path) -> object:
    answer = subject.ask(Request(_LIVE, {"dir": str(folder)}))
    match answer.ok:
        case {"live": bool(live), **more} if not more:
            return live
    return answer.to_json()


def _require(context: Context, folder: Path, live: bool) -> None:
    """`live` keeps a check from agreeing on something else than it says."""
    marker = (folder / MARKER).read_text("utf-8", "replace")
    require_equal(f"omp's verdict on the marker {marker}", expected=live, got=_is_live(context.oracle, folder))
    require_equal(f"the verdict on the marker {marker}", expected=live, got=_is_live(context.subject, folder))


def _live_then_dead(context: Context, folder: Path, program: Path | str = "cat") -> None:
    with running(program) as child:
        claim(folder, "Kid", pid=child.pid)
        _require(context, folder, True)
    _require(context, folder, False)


def _odd_name(context: Context, folder: Path) -> None:
    program = folder / "a) b (c) 1 2"
    program.symlink_to(str(shutil.which("sh")))
    _live_then_dead(context, folder, program)


def _zombie(context: Context, folder: Path) -> None:
    with running() as child:
        claim(folder, "Kid", pid=child.pid)
        child.kill()
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        _require(context, folder, True)


def _tokens(context: Context, folder: Path) -> None:
    for token, live in (({"startToken": "1"}, False), ({}, True)):
        with running() as child:
            (folder / MARKER).write_text(json.dumps({"pid": child.pid, "id": "Kid", **token}))
            _require(context, folder, live)


def _written_by_omp(context: Context, folder: Path) -> None:
    with contextlib.closing(Oracle(context.upstream)) as owner:
        if (answer := owner.ask(Request(_CLAIM, {"dir": str(folder), "id": "Kid"}))).ok is None:
            raise SetupError(f"{owner.name} wrote no marker: {answer.message}")
        _require(context, folder, True)
    _require(context, folder, False)


def _written_by_subject(context: Context, folder: Path) -> None:
    answer = context.subject.ask(Request(_CLAIM, {"dir": str(folder), "id": "Kid"}))
    if not (folder / MARKER).is_file():
        raise Failure(f"the subject wrote no {MARKER}", got=answer.to_json())
    written = (folder / MARKER).read_text("utf-8", "replace")
    require_equal(f"omp's verdict on the marker {written}", expected=True, got=_is_live(context.oracle, folder))
    if not json.loads(written).get("startToken"):
        raise Failure("without a start token, a later process with this pid would pass for the owner", got=written)


def _run(op: str, work: Callable[[Context, Path], None], context: Context) -> Outcome:
    require_operation(context, op)
    work(context, context.scratch())
    return Outcome(inputs=1)


def checks() -> Iterator[Check]:
    for name, behaviour, op, work in (
        ("live-then-dead", "An owner is live until its process has ended", _LIVE, _live_then_dead),
        ("odd-name", "Spaces and parentheses in the owner's name do not move its start token", _LIVE, _odd_name),
        ("zombie", "A zombie still owns its sandbox", _LIVE, _zombie),
        ("tokens", "With a wrong start token a live pid is no owner; with none it is", _LIVE, _tokens),
        ("written-by-omp", "A marker of omp's is honoured for as long as omp runs", _LIVE, _written_by_omp),
        ("written-by-subject", "omp honours the subject's marker", _CLAIM, _written_by_subject),
    ):
        yield Check(f"isolation/process/{name}", behaviour, functools.partial(_run, op, work), "subject")
