"""The memory operations on a real omp: the `learn` tool, the files that it leaves, and the system prompt."""

import re
import shutil
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from omp_conformance.harness import AgentError, Omp
from omp_conformance.protocol.messages import Json, pack, unpack
from omp_conformance.subjects.whole.desk import CannotBePut, Desk
from omp_conformance.subjects.whole.door import Caller, Door, require_this_platform

_LESSONS, _SUMMARY = "learned.md", "memory_summary.md"
_STAND_IN = "STANDIN"
_UNCUT = 1500
"""A lesson of this length is well below omp's cap."""


@dataclass
class _Project:
    """What has been found out about the project that omp is in."""

    folder: Path = Path()
    """Of its memory."""
    budget: int | None = None
    frames: dict[tuple[bool, bool], list[str]] = field(default_factory=dict)
    """By whether there are a summary and lessons: the system prompt around them."""


def _redact(caller: Caller, args: Json) -> Json:
    text = args["text"]
    cleaned = re.search("[<>`]|~~", text) or any(unicodedata.category(one)[0] == "C" for one in text)
    if cleaned or not text or text != " ".join(text.split()) or len(text.encode("utf-16-le")) > 2 * _UNCUT:
        raise CannotBePut("omp redacts only lessons, and would also clean or cut this text")
    written = unpack(_learn(caller, {"file": None, "content": text, "context": None})["file"]) or b""
    return {"text": written.decode(errors="replace").removeprefix("- ").removesuffix("\n")}


def _learn(caller: Caller, args: Json) -> Json:
    file = _project(caller).folder / _LESSONS
    _put(file, unpack(args["file"]))
    context = {} if args["context"] is None else {"context": args["context"]}
    [returned] = caller.desk.use("learn", {"memory": args["content"], **context})
    return {"file": pack(file.read_bytes() if file.exists() else None), "stored": not returned.failed}


def _inject(caller: Caller, args: Json) -> Json:
    project, desk = _project(caller), caller.desk
    if args.get("budget") != project.budget:
        _set_budget(desk, project, args.get("budget"))
    files = unpack(args["summary"]), unpack(args["file"])
    for _ in range(2):
        page = _page(desk, project, *files)
        for present, frame in project.frames.items():
            if (texts := _between(page, frame)) is not None:
                summary, lessons = (texts.pop(0) if there else "" for there in present)
                return {"summary": summary, "lessons": lessons}
        _learn_frames(desk, project)  # For the first time, or because the date in the prompt has changed.
    raise AgentError(f"cannot find the summary and the lessons in omp's system prompt: {page[-1000:]}")


def _project_key(caller: Caller, args: Json) -> Json:
    """The folder is made below two scratch ones. Its key counts if, without their part, it is the same in both."""
    require_this_platform(args)
    _require_plain(args["cwd"])
    keys = set()
    for deeper in ("", "/below"):
        base = f"{caller.desk.new_folder()}{deeper}"
        cwd = Path(base + args["cwd"])
        try:
            cwd.mkdir(parents=True)
        except OSError as error:
            raise CannotBePut(f"the folder cannot be made: {error.strerror}") from None
        caller.desk.move(cwd)
        keys.add(re.sub(re.sub(r"\W", ".", base[1:]) + ".", "", _memory_folder(caller.desk).name, count=1))
    if len(keys) > 1:
        raise CannotBePut("its key depends on the scratch folder in which the project has to be made")
    return {"key": keys.pop()}


def _root(caller: Caller, args: Json) -> Json:
    """The request's machine is laid out below a scratch folder, for a launch of its own."""
    require_this_platform(args)
    env, folders = args["env"], [args["home"], args["cwd"], *args["existing"]]
    if not all(re.fullmatch(r"(XDG|PI|OMP)_\w+", name) and value.isprintable() for name, value in env.items()):
        raise CannotBePut("it sets a variable that is not omp's own")
    if any(".." in value or "//" in value for value in env.values()) or env.get("PI_CONFIG_DIR", "").startswith("/"):
        raise CannotBePut("a path in it may lead out of the scratch folder")
    for folder in folders:
        _require_plain(folder)
    sandbox = caller.sandbox()
    try:
        top = sandbox.folder("machine")
        for folder in folders:
            sandbox.folder(f"machine{folder}")
        sandbox.project = Path(f"{top}{args['cwd']}")
        sandbox.environment |= {
            name: re.sub(r"^\s*(?=/)", rf"\g<0>{top}", value) for name, value in {**env, "HOME": args["home"]}.items()
        }
        # The settings must be where omp will now look for them.
        omp = Omp(sandbox, caller.command, DOOR.settings)
        asked = omp.subcommand("config", "path", check=False)
        if asked.status or not (agent := sandbox.project / asked.stdout.strip()).is_relative_to(top):
            raise CannotBePut("omp does not start with these variables")
        shutil.copytree(omp.folder, agent, dirs_exist_ok=True)
        return {"root": str(_memory_folder(caller.start(sandbox)).parent).removeprefix(str(top))}
    finally:
        caller.close()


def _require_plain(path: str) -> None:
    """omp sees a real folder by its resolved path, and takes the blanks and quotes off one that is typed."""
    parts = path.split("/")
    if parts[0] or {"", ".", ".."} & {*parts[1:]} or not path.isprintable() or path != path.strip():
        raise CannotBePut("no real folder has such a path")


def _memory_folder(desk: Desk) -> Path:
    """Where a lesson lands. The folder is left empty."""
    [returned] = desk.use("learn", {"memory": _STAND_IN})
    found = [file for file in desk.sandbox.root.rglob(_LESSONS) if _STAND_IN.encode() in file.read_bytes()]
    if len(found) != 1:
        if "ENAMETOOLONG" in returned.text:
            raise CannotBePut("the key is too long for the name of a folder")
        raise AgentError(f"omp's `learn` left {len(found)} files named {_LESSONS}, and said: {returned.text}")
    found[0].unlink()
    return found[0].parent


def _project(caller: Caller) -> _Project:
    project, desk = caller.notes(_Project), caller.desk
    if desk.project != desk.sandbox.project:
        desk.move(desk.sandbox.project)
    if not project.folder.name:
        project.folder = _memory_folder(desk)
    return project


def _set_budget(desk: Desk, project: _Project, budget: int | None) -> None:
    """In the project's settings, which omp reads when it enters the project."""
    settings = {} if budget is None else {"memories": {"summaryInjectionTokenLimit": budget}}
    _put(desk.project / ".omp" / "config.yml", yaml.safe_dump(settings).encode())
    desk.move(desk.new_folder())
    desk.move(desk.sandbox.project)
    project.budget = budget


def _learn_frames(desk: Desk, project: _Project) -> None:
    budget = project.budget
    if budget is not None:  # It might leave no room for the stand-ins.
        _set_budget(desk, project, None)
    for present in ((False, False), (True, True), (True, False), (False, True)):
        summary, lessons = (_STAND_IN.encode() if there else None for there in present)
        frame = _page(desk, project, summary, lessons).split(_STAND_IN)
        if len(frame) == 1 + sum(present):
            project.frames[present] = frame
    if budget is not None:
        _set_budget(desk, project, budget)


def _page(desk: Desk, project: _Project, summary: bytes | None, lessons: bytes | None) -> str:
    """The system prompt of a conversation that starts with these files."""
    _put(project.folder / _SUMMARY, summary)
    _put(project.folder / _LESSONS, lessons)
    desk.new_conversation()
    return desk.prompt().system


def _between(page: str, frame: list[str]) -> list[str] | None:
    """The texts that fill the gaps of a frame, if the page has that frame."""
    found = re.fullmatch("(.*)".join(map(re.escape, frame)), page, re.DOTALL)
    return list(found.groups()) if found else None


def _put(file: Path, content: bytes | None) -> None:
    file.unlink(missing_ok=True)
    if content is not None:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)


DOOR = Door(
    {
        "memory.redact": _redact,
        "memory.learn": _learn,
        "memory.inject": _inject,
        "memory.inject_within": _inject,
        "memory.project_key": _project_key,
        "memory.root": _root,
    },
    sample={"memory.learn": 25, "memory.redact": 15, "memory.inject": 8, "memory.project_key": 2, "memory.root": 1},
    settings={"memory.backend": "local", "autolearn.enabled": True},
)
