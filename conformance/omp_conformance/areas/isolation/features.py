"""The parts of sub-agent isolation that a port may leave out."""

import json
import posixpath
from collections.abc import Callable
from typing import Any

from omp_conformance.declarations import Feature
from omp_conformance.protocol.messages import Json, Refusal, Request, unpack
from omp_reference.internal import javascript
from omp_reference.internal.isolation import as_json_schema, parse_or

from .operations import judge_yields
from .stated_merge import text_of

_TREES = "committed", "staged", "unstaged", "child", "meanwhile"


def _of(op: str, test: Callable[[Json], object] = lambda _: True) -> Callable[[Request], bool]:
    return lambda request: request.op == f"isolation.{op}" and bool(test(request.args))


def _on(platform: str) -> Callable[[Request], bool]:
    return lambda request: request.args.get("platform") == platform


def _has_a_token(request: Request) -> bool:
    args = request.args
    if request.op == "isolation.write_marker":
        return any(one["pid"] == args["pid"] and one["report"] for one in args["processes"])
    files = (text_of(entry).encode("latin-1") for entry in args.get("files", {}).values())
    return any("startToken" in javascript.read_text(one) for one in (unpack(args.get("marker")) or b"", *files))


def _is_jtd(args: Json) -> bool:
    schema = parse_or(args["schema"], None) if isinstance(args["schema"], str) else args["schema"]
    try:
        return json.dumps(as_json_schema(schema), sort_keys=True) != json.dumps(schema, sort_keys=True)
    except (ValueError, RecursionError):
        return False


def _has_sections(args: Json) -> bool:
    return any(isinstance(call, dict) and isinstance(call.get("type"), list) for call in args["calls"])


def _ends_otherwise_with(**other: str) -> Callable[[Request], bool]:
    def differs(args: Json) -> bool:
        try:
            return args | other != args and judge_yields(args) != judge_yields(args | other)
        except Refusal:
            return False

    return _of("yield", differs)


def _has_a_file(test: Callable[[str, Any], bool]) -> Callable[[Request], bool]:
    return _of("merge", lambda args: any(test(*item) for tree in _TREES for item in args[tree].items()))


def _is(kind: str) -> Callable[[str, Any], bool]:
    return lambda _, entry: isinstance(entry, dict) and kind in entry


FEATURES = [
    Feature("macos", "Markers on macOS, where `ps` tells when a process started", _on("darwin")),
    Feature("windows", "Markers on Windows", _on("win32")),
    Feature(
        "start-tokens",
        "A marker tells its owner from a later process with the same pid",
        _has_a_token,
        ["process/tokens", "process/odd-name", "process/written-by-subject"],
    ),
    Feature(
        "git-worktrees",
        "`worktree clear` keeps a git worktree while its repository exists",
        _of("clear", lambda args: any(posixpath.basename(path) == ".git" for path in args["files"])),
    ),
    Feature("jtd-schemas", "An output schema may be a JSON Type Definition", _of("yield", _is_jtd)),
    Feature("sections", "A result may be yielded in labelled sections", _of("yield", _has_sections)),
    Feature(
        "strict-mode",
        "With `schemaMode: strict`, a result that does not fit fails the task",
        _ends_otherwise_with(mode="permissive"),
        ["live/bad-yield-strict"],
    ),
    Feature("last-words", "A sub-agent's last words may stand for its result", _ends_otherwise_with(text="")),
    Feature("symlinks", "Symbolic links are copied and merged", _has_a_file(_is("link"))),
    Feature("file-modes", "A file's executable bit is copied and merged", _has_a_file(_is("executable"))),
    Feature("binary-files", "Binary files are merged", _has_a_file(lambda _, entry: "\0" in text_of(entry))),
    Feature(
        "ignored-files",
        "Files that git ignores are neither copied nor merged",
        _has_a_file(lambda path, _: posixpath.basename(path) == ".gitignore"),
    ),
    Feature(
        "uncommitted-changes",
        "The copy has the changes that the parent has not committed",
        _of("merge", lambda args: args["staged"] or args["unstaged"]),
    ),
    Feature(
        "concurrent-changes",
        "A merge meets changes that the parent has made meanwhile",
        _of("merge", lambda args: args["meanwhile"]),
        ["live/conflict"],
    ),
    Feature("claim", "The subject marks a real folder as its own", _of("claim"), ["process/written-by-subject"]),
    Feature(
        "owner-live",
        "Whether a real process still owns a sandbox",
        _of("owner_live"),
        [f"process/{name}" for name in ("live-then-dead", "odd-name", "zombie", "tokens", "written-by-omp")],
    ),
    Feature("clear", "What `omp worktree clear` removes", _of("clear"), ["live/clear"]),
    Feature("yield", "A sub-agent's yields, and the verdict on its task", _of("yield"), ["live/*-yield*"]),
]
