"""What the bridge promises beyond the rows of the plugin area."""

import json
from collections.abc import Callable

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Outcome, require_equal

from .faults import LESSON, OLD, require_kind, require_refused
from .project import Project


def write_protected(context: Context) -> None:
    project = Project(context.scratch(), OLD)
    project.lessons.chmod(0o444)
    require_refused(project, "io")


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
    "write-protected": ("A write-protected learned.md is not replaced", write_protected),
    "ledger": ("The ledger, under dsh's home, has each write's origin and no refusal", ledger),
}
