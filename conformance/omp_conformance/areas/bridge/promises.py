"""What the bridge promises of a write that meets no fault."""

import json
import re
import stat
from collections.abc import Callable

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Failure, Outcome, require_equal

from . import scan
from .faults import LESSON, OLD, require_kind, require_refused, require_stored
from .learning import lessons
from .project import Project


def only_lessons_change(context: Context) -> None:
    project = Project(context.scratch(), OLD, b"A billing service.\n")
    for name in ("MEMORY.md", "learned.md.bak", "learned.md.tmp", "skills/a/SKILL.md", "../other/learned.md"):
        (project.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (project.folder / name).write_bytes(OLD)
    with project.changing():
        project.run("section", {})
        project.run("memory_read", {})
    with project.changing(project.lessons):
        require_stored(context, project, project.learn(LESSON))


def keeps_mode(context: Context) -> None:
    project = Project(context.scratch())
    for mode in (0o600, 0o664, 0o755):
        project.put(OLD)
        project.lessons.chmod(mode)
        require_stored(context, project, project.ask("learn", {"memory": LESSON}))
        got = stat.S_IMODE(project.lessons.stat().st_mode)
        require_equal("the mode changed", expected=oct(mode), got=oct(got))
    project.lessons.chmod(0o444)
    require_refused(project, "io")


def no_directory(context: Context) -> None:
    project = Project(context.scratch())
    require_stored(context, project, project.ask("learn", {"memory": LESSON}), None)
    project.put(None)
    project.folder.rmdir()
    require_refused(project, "no_directory")


def read_only(context: Context) -> None:
    project = Project(context.scratch(), OLD)
    require_refused(project, "read_only", writeEnabled=False)
    require_equal("dsh's home was written to", expected=False, got=project.dsh_home.exists())


def counts(context: Context) -> None:
    project = Project(context.scratch())
    for held, policy, words in [
        (83, "refuse", "84/100, room for 16"),
        (100, "refuse", "100/100, room for 0"),
        (102, "omp-parity", "100/100, room for 0.*oldest 3"),
    ]:
        project.put(lessons(held))
        reply = project.ask("learn", {"memory": LESSON}, evictionPolicy=policy)
        if not re.search(words, said := reply.get("text") or reply["error"]):
            raise Failure(f"the reply to a write onto {held} lessons miscounts", expected=words, got=said)


def ledger(context: Context) -> None:
    project = Project(context.scratch(), OLD)
    project.learn("Not recorded.", ledger=False)
    require_kind("empty", project.learn(" "))
    project.learn(LESSON)
    kept = [path for path in project.dsh_home.rglob("*") if path.is_file()]
    entries = [json.loads(line) for path in kept for line in path.read_bytes().splitlines()]
    got = [[entry.get(key) for key in ("format", "session", "project", "line")] for entry in entries]
    expected = [[1, "check", str(project.cwd), f"- {LESSON}"]]
    require_equal("the ledger does not hold just the one write", expected=expected, got=got)


CHECKS: dict[str, tuple[str, Callable[[Context], Outcome | None]]] = {
    "deletes-nothing": (
        "No call in the source deletes or truncates, but for its own temporary file",
        scan.check,
    ),
    "only-lessons-change": ("Reading changes nothing, and a write only learned.md", only_lessons_change),
    "keeps-mode": ("learned.md keeps its mode, and a write-protected one is not replaced", keeps_mode),
    "no-directory": ("The bridge creates learned.md, but never its folder", no_directory),
    "read-only": ("With `writeEnabled` false nothing is written, under dsh's home either", read_only),
    "counts": ("A reply gives the count, the room left and how many were evicted", counts),
    "ledger": ("The ledger, under dsh's home, has each write's origin and no refusal", ledger),
}
