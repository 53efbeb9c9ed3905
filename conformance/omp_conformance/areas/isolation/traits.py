"""What tells one fault in isolation from another."""

import json
import re
from collections.abc import Callable

from omp_conformance.declarations import Trait
from omp_conformance.protocol.messages import Json, Request, unpack


def _of(op: str, holds: Callable[[Json], object]) -> Callable[[Request], bool]:
    return lambda request: request.op == f"isolation.{op}" and bool(holds(request.args))


def _marker(pattern: bytes) -> Callable[[Request], bool]:
    return _of("judge_marker", lambda args: re.search(pattern, unpack(args["marker"]) or b""))


def _mentions(op: str, field: str, pattern: str) -> Callable[[Request], bool]:
    return _of(op, lambda args: re.search(pattern, json.dumps(args[field])))


def _reports(holds: Callable[[str | None], object]) -> Callable[[Request], bool]:
    return lambda request: any(holds(one["report"]) for one in request.args.get("processes", ()))


TRAITS = [
    Trait(
        "command-name",
        "The start token is field 22 of /proc/<pid>/stat, counted from the last closing parenthesis",
        _reports(lambda report: report and re.search(r"\([^)]*[ (]|\).*\)", report)),
    ),
    Trait(
        "foreign-process",
        "Another user's process exists too: only ESRCH proves an owner dead",
        lambda request: any(one["foreign"] for one in request.args.get("processes", ())),
    ),
    Trait("marker-encoding", "A marker is read as omp reads text: a BOM is dropped", _marker(rb"\A[\xef\xfe\xff]")),
    Trait(
        "odd-pid",
        "A pid is a positive whole JSON number in any spelling, and one too large to ask about counts as live",
        _marker(rb'"pid":(?![1-9][0-9]{0,8}[,}])'),
    ),
    Trait(
        "start-token",
        "A token disproves an owner only if it is a string that is not empty, and the process shows another",
        _marker(rb"startToken"),
    ),
    Trait(
        "git-worktree", "A folder with a .git file stays while its gitdir exists", _mentions("clear", "files", "gitdir")
    ),
    Trait("clear-all", "`--all` removes live sandboxes too", _of("clear", lambda args: args["all"])),
    Trait(
        "fourth-yield", "Three bad yields are refused; the fourth ends the task", _of("yield", lambda a: a["calls"][3:])
    ),
    Trait("sections", "A yield whose `type` is a list adds a section", _mentions("yield", "calls", r'"type": \[')),
    Trait(
        "jtd-schema",
        "A JSON Type Definition is turned into JSON Schema first",
        _mentions("yield", "schema", r"elements|values|discriminator|optionalProperties|int8|float64|timestamp"),
    ),
    Trait(
        "no-yield",
        "Without a yield, last words that are JSON may be the result",
        _of("yield", lambda a: not a["calls"]),
    ),
    Trait("schema", "Data is judged by omp's own reading of JSON Schema", _of("yield", lambda args: args["schema"])),
    Trait(
        "ignored-files", "Ignored files are neither copied nor merged", _of("merge", lambda a: ".gitignore" in str(a))
    ),
    Trait(
        "concurrent-change",
        "A hunk fits at its own line number or not at all, and one that does not fit stops the whole merge",
        _of("merge", lambda args: args["meanwhile"]),
    ),
    Trait(
        "uncommitted-changes",
        "The copy has the uncommitted changes, and they are no part of the sub-agent's patch",
        _of("merge", lambda args: args["staged"] or args["unstaged"]),
    ),
]
