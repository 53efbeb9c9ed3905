"""The isolation operations, answered by the reference."""

import contextlib
import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from omp_conformance.protocol.messages import Json, Refusal, pack, unpack
from omp_conformance.protocol.operations import BYTES, FLAG, PLATFORM, TEXT, TEXT_OR_NULL, Operation, schema
from omp_reference.isolation import MARKER, Processes, Workspace, Yields, claim, has_live_owner, reclaimable

from . import folders


class _Described(Processes):
    """The machine that a request describes."""

    def __init__(self, args: Json) -> None:
        self.platform = args["platform"]
        self._reports = {one["pid"]: one["report"] for one in reversed(args["processes"])}

    def exists(self, pid: int) -> bool:
        return pid in self._reports

    def report(self, pid: int) -> str | None:
        return self._reports.get(pid)


@contextlib.contextmanager
def _scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="omp-isolation-") as folder:
        yield Path(folder)


def _claim(args: Json, _: str) -> Json:
    claim(Path(args["dir"]), args["id"])
    return {}


def _judge_marker(args: Json, _: str) -> Json:
    with _scratch() as top:
        if (marker := unpack(args["marker"])) is not None:
            (top / MARKER).write_bytes(marker)
        return {"live": has_live_owner(top, _Described(args))}


def _write_marker(args: Json, _: str) -> Json:
    with _scratch() as top:
        claim(top, args["id"], pid=int(args["pid"]), processes=_Described(args))
        return {"name": MARKER, "marker": pack((top / MARKER).read_bytes())}


def _clear(args: Json, _: str) -> Json:
    with _scratch() as top:
        folders.lay(top, args["files"])
        for folder in reclaimable(top / "wt", everything=args["all"], processes=_Described(args), cwd=top):
            folders.remove(folder)
        return {"left": sorted(folders.paths(top), key=lambda path: path.encode("utf-16-be"))}


def _merge(args: Json, _: str) -> Json:
    with _scratch() as top:
        project = top / "project"
        folders.make_repository(project, args["committed"], args["staged"], args["unstaged"])
        environment = folders.git_environment(top)
        workspace = Workspace(project, top / "sandbox", "Kid", environment=environment, omp_faults=True)
        copy = folders.survey(workspace.copy)
        folders.lay(workspace.copy, args["child"])
        if args["child_commits"]:
            folders.commit(workspace.copy)
        folders.lay(project, args["meanwhile"])
        return {"copy": copy, "outcome": workspace.merge(), "files": folders.survey(project)}


def judge_yields(args: Json, _: str = "") -> Json:
    try:
        yields = Yields(args["schema"], strict=args["mode"] == "strict")
    except ValueError as error:
        raise Refusal("bad_schema", str(error)) from None
    accepted = [yields.submit(call, args["text"]) for call in args["calls"] if not yields.over]
    verdict = yields.verdict(args["text"])
    data = json.loads(json.dumps(verdict.data), parse_constant=lambda _: None)  # 1e999 travels as null.
    return {"accepted": accepted, "status": verdict.status, "valid": verdict.valid, "data": data}


def _record(**fields: Json) -> Json:
    return schema(fields) | {"additionalProperties": False}


def _files(barred: str) -> Json:
    """Neither a path nor a link may lead out of the folder."""
    path = {
        "type": "string",
        "maxLength": 200,
        "not": {"pattern": f"(^|/)({barred})(/|$)|[\\u0000\\ud800-\\udfff]"},
    }
    text = {"type": "string", "contentEncoding": "binary", "not": {"pattern": "[^\\u0000-\\u00ff]"}}
    entries = [
        text,
        {"type": "null"},
        _record(executable=text),
        _record(link=path),
        _record(folder={"const": True}),
    ]
    return {"type": "object", "propertyNames": path, "additionalProperties": {"anyOf": entries}}


_DIR: Json = {"type": "string", "pattern": "^/"}
_PID: Json = {"type": "integer", "minimum": 1, "maximum": 2**31 - 1}
_MACHINE = {
    "platform": PLATFORM,
    "processes": {"type": "array", "items": _record(pid=_PID, foreign=FLAG, report=TEXT_OR_NULL)},
}
_TREE = _files(r"\.{0,2}|\.[gG][iI][tT]")

OPERATIONS = [
    Operation(
        "isolation.owner_live",
        "Whether a process of this machine still owns the sandbox in a folder.",
        {"dir": _DIR},
        {"live": FLAG},
        lambda args, _: {"live": has_live_owner(Path(args["dir"]))},
        fixed=("dir",),
    ),
    Operation(
        "isolation.claim",
        "Write a marker into a folder, with the subject's own process as the owner.",
        {"dir": _DIR, "id": TEXT},
        {},
        _claim,
        fixed=("dir",),
    ),
    Operation(
        "isolation.judge_marker",
        "Whether a marker's owner is live, on a machine with the given processes.",
        {"marker": BYTES, **_MACHINE},
        {"live": FLAG},
        _judge_marker,
    ),
    Operation(
        "isolation.write_marker",
        "The marker that one of the given processes writes for a task.",
        {"pid": _PID, "id": TEXT, **_MACHINE},
        {"name": TEXT, "marker": BYTES},
        _write_marker,
    ),
    Operation(
        "isolation.clear",
        "The paths that are left after `omp worktree clear` has swept the folder `wt`.",
        {"files": _files(r"\.{0,2}"), "all": FLAG, **_MACHINE},
        {"left": {"type": "array", "items": TEXT}},
        _clear,
    ),
    Operation(
        "isolation.yield",
        "Which of a sub-agent's yields are accepted, and the verdict on its task.",
        {"schema": {}, "mode": {"enum": ["permissive", "strict"]}, "calls": {"type": "array"}, "text": TEXT},
        {
            "accepted": {"type": "array", "items": FLAG},
            "status": {"enum": ["completed", "failed", "cancelled"]},
            "valid": FLAG,
            "data": {},
        },
        judge_yields,
    ),
    Operation(
        "isolation.merge",
        "Copy a repository, change the copy and the original, and merge the copy back as a patch.",
        {
            **dict.fromkeys(("committed", "staged", "unstaged", "child", "meanwhile"), _TREE),
            "child_commits": FLAG,
        },
        {"copy": _TREE, "outcome": {"enum": ["applied", "unchanged", "conflict"]}, "files": _TREE},
        _merge,
    ),
]
