"""The isolation operations on a real omp: its `task` tool with a scripted sub-agent, and `omp worktree clear`."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from omp_conformance.harness import AgentError, ChatRequest, Chunk, Text, call
from omp_conformance.protocol.messages import ANY_REFUSAL, Json, Refusal, unpack
from omp_conformance.subjects.whole.desk import CannotBePut, Desk
from omp_conformance.subjects.whole.door import Caller, Door, require_this_platform
from omp_reference.isolation import MARKER

from . import folders
from .delegating import RepositoryStage, delegation

_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
_OUTCOMES = {"conflict": "not applied", "applied": "Applied patches", "unchanged": "No changes"}
"""By the words in which omp tells the model of them."""
_PATIENCE = 6


def _owner_live(caller: Caller, args: Json) -> Json:
    marker = Path(args["dir"], MARKER)
    return _kept(caller, marker.read_bytes() if marker.is_file() else None)


def _judge_marker(caller: Caller, args: Json) -> Json:
    marker = unpack(args["marker"])
    _require_same_machine(args, (marker or b"").decode("latin-1"))
    return _kept(caller, marker)


def _clear(caller: Caller, args: Json) -> Json:
    files = args["files"]
    if any(".git" in path.split("/") and re.search(r"[\s:]/|\.\.", str(entry)) for path, entry in files.items()):
        raise CannotBePut("omp would run git on a repository outside the scratch folder")
    markers = (str(entry) for path, entry in files.items() if path.endswith(MARKER) and not args["all"])
    _require_same_machine(args, " ".join(markers))
    return {"left": sorted(_swept(caller, files, everything=args["all"]), key=lambda path: path.encode("utf-16-be"))}


def _merge(caller: Caller, args: Json) -> Json:
    desk = caller.desk
    project, workplaces = desk.new_folder(), desk.sandbox.home / ".omp" / "wt"
    folders.make_repository(project, args["committed"], args["staged"], args["unstaged"])
    desk.move(project)
    earlier = set(workplaces.glob("*/m"))
    _delegate(desk)
    copies = set(workplaces.glob("*/m")) - earlier
    if len(copies) != 1:
        raise AgentError(f"omp made {len(copies)} copies for an isolated task below ~/.omp/wt")
    copy = copies.pop()
    copied = folders.survey(copy)
    folders.lay(copy, args["child"])
    if args["child_commits"]:
        folders.commit(copy)
    folders.lay(project, args["meanwhile"])
    request = desk.reply([call("yield", data={"done": True})])
    told = "\n".join(request.results)
    if _is_a_sub_agents(request):
        raise AgentError(f"omp did not let a sub-agent end: {told}")
    if 'status="completed"' not in told:
        raise Refusal(ANY_REFUSAL, told)
    outcome = next((name for name, words in _OUTCOMES.items() if words in told), None)
    if outcome is None:
        raise AgentError(f"cannot tell what became of the merge from omp's words: {told}")
    return {"copy": copied, "outcome": outcome, "files": folders.survey(project)}


def _yield(caller: Caller, args: Json) -> Json:
    if not all(isinstance(arguments, dict) for arguments in args["calls"]):
        raise CannotBePut("a tool's arguments are an object")
    labels = [re.findall(r"[^\s\"',\[\]]+", str(arguments.get("type"))) for arguments in args["calls"]]
    if any(len(set(of_a_call)) < len(of_a_call) for of_a_call in labels):
        raise CannotBePut("a label that comes twice in a call can make a result that holds itself, and omp then hangs")
    desk = caller.desk
    desk.command("set_subagent_subscription", level="events")
    request = _delegate(desk, isolated=False, outputSchema=args["schema"], schemaMode=args["mode"])
    said: list[Chunk] = [Text(args["text"])] if args["text"] else []
    heard = []
    for arguments in args["calls"]:
        if _is_a_sub_agents(request):
            request = desk.reply([*said, call("yield", **arguments)])
            taken = _sub_agents_event(desk, "tool_execution_start")["args"]
            heard.append((json.dumps(taken) == json.dumps(arguments), _sub_agents_event(desk, "tool_execution_end")))
    ended = not _is_a_sub_agents(request)
    if not ended and _is_a_sub_agents(desk.reply([call("yield", error="No more.")])):
        caller.close()
    if not all(unchanged for unchanged, _ in heard):
        raise CannotBePut("omp's agent loop converts the arguments before its `yield` tool sees them")
    if [end.get("isError") for _, end in heard[-_PATIENCE:]] == [True] * _PATIENCE:
        raise CannotBePut("omp's task runner stops a sub-agent whose yields are refused so often in a row")
    if not ended:
        raise CannotBePut("its calls do not end the task, and omp would press the sub-agent for more")
    [result] = desk.expect("tool_execution_end")["result"]["details"]["results"]
    status = "cancelled" if result.get("aborted") else "failed" if result["exitCode"] else "completed"
    output = _output(result) if status == "completed" else {}
    return {
        "accepted": [not end.get("isError") for _, end in heard],
        "status": status,
        "valid": output.get("status") == "valid",
        "data": output.get("data"),
    }


def _output(result: Json) -> Json:
    if output := result.get("structuredOutput"):
        return dict(output)
    try:
        return {"data": json.loads(result["output"])}
    except ValueError:
        return {"data": result["output"]}


def _delegate(desk: Desk, **more: object) -> ChatRequest:
    """The first request of a new sub-agent."""
    desk.new_conversation()
    request = desk.reply([delegation("Kid", **more)])
    if not _is_a_sub_agents(request):
        raise Refusal(ANY_REFUSAL, "\n".join(request.results))
    return request


def _is_a_sub_agents(request: ChatRequest) -> bool:
    return "yield" in request.tools


def _sub_agents_event(desk: Desk, kind: str) -> Json:
    while True:
        event: Json = desk.expect("subagent_event")["payload"]["event"]
        if event["type"] == kind:
            return event


def _require_same_machine(args: Json, markers: str) -> None:
    """The real processes cannot be made the described ones, so no marker may name one of either."""
    require_this_platform(args)
    for number in set(map(float, _NUMBER.findall(markers))):
        if any(number == one["pid"] for one in args["processes"]) or (0 < number < 2**31 and _exists(int(number))):
            raise CannotBePut("a marker may name a process that the request describes, or one of this machine")


def _exists(pid: int) -> bool:
    try:
        os.getpgid(pid)
    except OSError as error:
        return not isinstance(error, ProcessLookupError)
    return True


def _kept(caller: Caller, marker: bytes | None) -> Json:
    """omp keeps a sandbox while it takes the owner for live."""
    files = {"wt/t1/m/file": "", f"wt/t1/{MARKER}": None if marker is None else marker.decode("latin-1")}
    return {"live": "wt/t1" in _swept(caller, files)}


def _swept(caller: Caller, files: folders.Files, *, everything: bool = False) -> Iterable[str]:
    with caller.aside() as (sandbox, omp):
        folders.lay(sandbox.project, files)
        sandbox.environment["OMP_WORKTREE_DIR"] = str(sandbox.project / "wt")
        omp.subcommand("worktree", "clear", *["--all"] * everything)
        return list(folders.paths(sandbox.project))


DOOR = Door(
    {
        "isolation.owner_live": _owner_live,
        "isolation.judge_marker": _judge_marker,
        "isolation.clear": _clear,
        "isolation.yield": _yield,
        "isolation.merge": _merge,
    },
    sample={"isolation.clear": 1, "isolation.yield": 4, "isolation.merge": 3},
    settings=RepositoryStage.settings,
)
