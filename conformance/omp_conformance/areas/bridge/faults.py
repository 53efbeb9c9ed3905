"""The writer under faults, in real processes. The file must be the old one or omp's new one, and the reply true."""

import itertools
import os
from collections.abc import Callable

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Failure, Outcome, require_equal
from omp_conformance.protocol.messages import Json

from .expected import omp_write
from .learning import lessons
from .project import Project

OLD = lessons(3)
LESSON = "Always run the migrations first."


def require_stored(context: Context, project: Project, reply: Json) -> None:
    require_equal("the lesson was refused", expected=None, got=reply.get("error"))
    expected = omp_write(context, OLD, LESSON)
    require_equal("learned.md is not as omp writes it", expected=expected, got=project.lessons.read_bytes())


def require_refused(project: Project, kind: str, fault: Json | None = None, **config: object) -> None:
    with project.changing():
        require_kind(kind, project.learn(LESSON, fault, **config))


def require_kind(kind: str, reply: Json) -> None:
    require_equal("not the right refusal", expected=kind, got=reply.get("kind", reply.get("text")))


def killed(context: Context) -> Outcome:
    project, new = Project(context.scratch()), omp_write(context, OLD, LESSON)
    seen = set()
    for step in itertools.count(1):
        project.put(OLD)
        reply = project.learn(LESSON, {"at": "step", "first": step, "do": "kill"}, ledger=False, inject=False)
        if "killed" not in reply:
            break
        seen.add(left := project.lessons.read_bytes())
        if left not in (OLD, new):
            raise Failure(f"a kill at step {step} ({reply['killed']}) left neither file", expected=new, got=left)
        project.put(OLD)
        require_stored(context, project, project.ask("learn", {"memory": LESSON}, inject=False))
        require_equal("the next write left litter", expected=["learned.md"], got=os.listdir(project.folder))
    require_equal("kills did not fall on both sides of the replace", expected=2, got=len(seen))
    return Outcome(inputs=step - 1)


def disk_full(context: Context) -> None:
    project = Project(context.scratch(), OLD)
    require_refused(project, "io", {"at": "flock", "do": "limit", "size": len(OLD) // 2})
    for call in ("write", "fsync", "replace"):
        require_refused(project, "io", {"at": call, "do": "ENOSPC"})


def unreadable(context: Context) -> None:
    """A write reads three times: to merge, to check just before the replace, and to read back."""
    project = Project(context.scratch(), OLD)
    for error in ("EACCES", "EBUSY"):
        project.put(OLD)
        require_refused(project, "io", {"at": "read", "do": error})
        require_refused(project, "io", {"at": "read", "first": 2, "do": error})
        reply = project.learn(LESSON, {"at": "read", "first": 3, "do": error})
        require_stored(context, project, reply)
        if "could not be read back" not in reply["text"]:
            raise Failure("the reply hides that the write is unconfirmed", got=reply["text"])
        reply = project.run("section", {}, {"at": "read", "do": error})
        if not reply["warnings"] or "cannot read" not in reply["section"]:
            raise Failure("an unreadable memory passes for an empty one", got=reply)
        require_kind("io", project.run("memory_read", {}, {"at": "read", "do": error}))


def busy_once(context: Context) -> None:
    project = Project(context.scratch())
    for read, error in [(1, "EBUSY"), (2, "EBUSY"), (2, "EACCES"), (3, "EBUSY")]:
        project.put(OLD)
        reply = project.learn(LESSON, {"at": "read", "first": read, "last": read, "do": error})
        require_equal(f"read {read} never happened", expected=True, got=reply["struck"])
        require_stored(context, project, reply)


def stale_lock(context: Context) -> None:
    project = Project(context.scratch(), OLD)
    with project.start("learn", {"memory": "Never stored."}, {"at": "fsync", "do": "stop"}) as holder:
        assert holder.stderr
        require_equal("the first writer never got that far", expected=b"fsync\n", got=holder.stderr.readline())
        require_refused(project, "lock_timeout", lockTimeoutMs=30)
    require_stored(context, project, project.learn(LESSON, lockTimeoutMs=0))


def torn(context: Context) -> None:
    whole = OLD + "- 项目\n".encode()
    project = Project(context.scratch(), whole[:-2])
    require_refused(project, "not_utf8")
    rest = whole[-2:].decode("latin-1")
    require_kind("torn", project.learn(LESSON, {"at": "read", "first": 2, "do": "append", "text": rest}))
    require_equal("a refused write changed the file", expected=whole, got=project.lessons.read_bytes())


CHECKS: dict[str, tuple[str, Callable[[Context], Outcome | None]]] = {
    "killed": ("A kill at any step leaves the old file or the new, and the next write clears up", killed),
    "disk-full": ("A write that runs out of space is refused, and leaves nothing behind", disk_full),
    "unreadable": ("A permission or busy error on any read is told, never taken for no memory", unreadable),
    "busy-once": ("An error that passes is overcome", busy_once),
    "stale-lock": ("A living writer's lock times out with an error; a dead one's is free", stale_lock),
    "torn": ("A file that ends inside a character is not rewritten, whether it grows or not", torn),
}
