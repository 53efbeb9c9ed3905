"""Ports that really lack a feature: the reference, with the code for it taken out while it answers."""

import contextlib
import itertools
import re
from unittest import mock

from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Refusal
from omp_reference import _languages, memory
from omp_reference.hashline import _editing, _generated, _notebooks, _parser
from omp_reference.hashline._splice import splice
from omp_reference.isolation import Processes, _contract
from omp_reference.memory import _cleaning, _injection, _lessons
from omp_reference.ttsr import _rule
from tests.ports.in_process import port

_FOR_EDIT, _LINE_HUNK, _FRONT_MATTER = _languages.for_edit, _parser._line_hunk, _rule.split_front_matter
_STRICT_ROW = re.compile(
    r"\+.*|REM|MV \S+|\[(?P<path>[^#]+)#[0-9A-F]{4}\]|(PUT|CUT) (\d+\.=\d+|[<>]?\d+\*|[<>]\d+|>\$)(:| @[\w-]+)?",
    re.ASCII | re.DOTALL,
)


def replacing(*changes):
    def wrapper(right, args):
        with contextlib.ExitStack() as stack:
            for owner, name, value in changes:
                stack.enter_context(mock.patch.object(owner, name, value))
            return right(args)

    return wrapper


def unknown_hunks(is_unknown):
    """As in omp, a row that is no header is content where a body is open."""

    def line_hunk(number, text):
        hunk = _LINE_HUNK(number, text)
        return None if hunk and is_unknown(hunk) else hunk

    return replacing((_parser, "_line_hunk", line_hunk))


def ignoring(key):
    def front_matter(markdown):
        fields, body = _FRONT_MATTER(markdown)
        return {name: value for name, value in fields.items() if name != key}, body

    return (_rule, "split_front_matter", front_matter)


def with_setting(**fixed):
    return lambda right, args: right(args | {"settings": args["settings"] | fixed} if "settings" in args else args)


def strict(right, args):
    rows = args["patch"].removesuffix("\n").split("\n") if "patch" in args else []
    for row, below in itertools.pairwise([*rows, ""]):
        if not (match := _STRICT_ROW.fullmatch(row)) or match["path"] not in (None, *args["files"]):
            raise Refusal("syntax", row)
        if (row.startswith("CUT") and row.endswith(":")) or (row.endswith(":") and row[0] == "P" and below[:1] != "+"):
            raise Refusal("syntax", row)
    return right(args)


def one_section(right, args):
    if len(re.findall(r"^\[", args.get("patch", ""), re.MULTILINE)) > 1:
        raise Refusal("syntax", "a second header")
    return right(args)


def only_python(path):
    return _FOR_EDIT(path) if path.endswith(".py") else None


def as_written(source, edits):
    return splice(source, list(_editing.in_bounds(edits, source))).text


def never_resumes(right, args):
    replies = [reply | {"resume": False} for reply in args.get("replies", ())]
    return right(args | {"replies": replies} if replies else args)


LACKING = {
    "hashline/blocks": unknown_hunks(lambda hunk: hunk.block),
    "hashline/registers": unknown_hunks(lambda hunk: hunk.register or hunk.action.name == "PASTE"),
    "hashline/file-operations": replacing((_parser, "_move_target", lambda _: None)),
    "hashline/stale-recovery": lambda right, args: right(args | {"seen": {}}),
    "hashline/repairs": replacing((_editing, "edited", as_written)),
    "hashline/guard": replacing((_generated, "looks_generated", lambda *_: False)),
    "hashline/notebooks": replacing((_notebooks, "is_notebook", lambda _: False)),
    "hashline/lenient-parsing": strict,
    "hashline/several-files": one_section,
    "hashline/language-*": replacing((_languages, "for_edit", lambda _: None)),
    "ttsr/ast-rules": replacing(ignoring("astCondition")),
    "ttsr/language-*": replacing((_rule, "has_structure", lambda *_: False)),
    "ttsr/globs": replacing(ignoring("globs"), (_rule, "is_file_glob", lambda _: False)),
    "ttsr/scopes": replacing(ignoring("scope")),
    "ttsr/agents": replacing(ignoring("agents")),
    "ttsr/repeats": with_setting(repeatMode="once"),
    "ttsr/kept-replies": with_setting(contextMode="discard"),
    "ttsr/resume": never_resumes,
    "memory/redact": replacing((_cleaning, "redact", str), (memory, "redact", str)),
    "memory/length-caps": replacing((_lessons, "capped", lambda text, _: text)),
    "memory/eviction": replacing((_lessons, "MAX_LESSONS", 10**6)),
    "memory/budget": replacing((_injection, "window", lambda text, _: _injection._js.trim(text))),
    "memory/reformatting": replacing((_injection.Tidier, "tidy", lambda _, text: text)),
    "memory/windows": lambda right, args: right(args | {"platform": "linux"}),
    "isolation/start-tokens": replacing((Processes, "start_token", lambda *_: None)),
    "isolation/jtd-schemas": replacing((_contract, "as_json_schema", lambda schema: schema)),
    "isolation/strict-mode": lambda right, args: right(args | {"mode": "permissive"}),
    "isolation/last-words": lambda right, args: right(args | {"text": ""}),
    "bridge/read-only": lambda right, args: right(args | {"config": args["config"] | _WRITING}),
    "bridge/eviction-guard": lambda right, args: right(args | {"config": args["config"] | _EVICTING}),
}
_WRITING, _EVICTING = {"enabled": True, "writeEnabled": True}, {"evictionPolicy": "omp-parity"}


def lacking(feature, *faults, wrapper=None):
    ops = operations.of_area(feature.partition("/")[0])
    return port({op: [wrapper or LACKING[feature], *faults] for op in ops})
