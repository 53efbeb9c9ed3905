"""What can be true of a Hashline request: the tests behind the traits."""

import functools
import json
import posixpath
import re
from collections.abc import Callable

from omp_conformance.protocol.messages import Json, Request
from omp_reference import hashline
from omp_reference.internal.hashline import survey

from . import anatomy
from .anatomy import HEADER, HUNK, Hunk

Test = Callable[[Request], bool]

_CLOSER = re.compile(r"\s*[)\]}]+[;,]?\s*")
_ANCHORED = re.compile(r"^\s*(?:(?:PUT|CUT)\s+(?!<1\b|>\s*\$)|\d)", re.MULTILINE)


def in_text(pattern: str) -> Test:
    def test(request: Request) -> bool:
        args = request.args
        texts = [args["text"]] if "text" in args else [*args["files"].values(), *args.get("seen", {}).values()]
        return any(re.search(pattern, text) for text in texts)

    return test


def in_notebook(request: Request) -> bool:
    paths = request.args.get("files") or [request.args.get("path", "")]
    return any(posixpath.normpath(path).lower().endswith(".ipynb") for path in paths)


def applying(test: Callable[[Json], object]) -> Test:
    return lambda request: request.op == "hashline.apply" and bool(test(request.args))


def in_patch(pattern: str) -> Test:
    return applying(lambda args: re.search(pattern, args["patch"], re.MULTILINE))


def in_hunk(test: Callable[[Hunk], object]) -> Test:
    return applying(lambda args: any(map(test, anatomy.hunks(args))))


def refused(*kinds: str) -> Test:
    return applying(lambda args: _outcome(json.dumps(args)) in kinds)


@functools.lru_cache(maxsize=4)
def _outcome(stored: str) -> str:
    """The kind of the reference's refusal, `changed` or `unchanged`."""
    args = json.loads(stored)
    try:
        changes = hashline.apply(args["patch"], args["files"], args["seen"], allow_empty_paste=True)
        return "changed" if changes else "unchanged"
    except hashline.Refusal as refusal:
        return refusal.kind


def headers(args: Json) -> list[tuple[str, str]]:
    return [(path or "", row) for path, row in anatomy.rows(args) if anatomy.is_file_header(row)]


def stale(args: Json) -> bool:
    tags = {path: anatomy.tag_of(path, text) for path, text in args["files"].items()}
    return any(path and tags[path] not in row.upper() for path, row in headers(args))


def anchored(args: Json) -> bool:
    return _ANCHORED.search(args["patch"]) is not None


def collides(args: Json) -> bool:
    texts = [(now, read) for path, now in args["files"].items() if (read := anatomy.as_read(args, path)) != now]
    return any(hashline.tag(a) == hashline.tag(b) and re.findall(r"\w", a) != re.findall(r"\w", b) for a, b in texts)


def misspelt_header(args: Json) -> bool:
    return any(not (header := HEADER.fullmatch(row)) or header[1] != path for path, row in headers(args))


def names_in_vain(args: Json) -> bool:
    """A header has a file's very name, and omp reads another name there, or none."""
    named = {row[1:].rpartition("#")[0] for row in args["patch"].split("\n") if row.startswith("[")}
    ends = (survey(f"[{path}#0000]\nREM", {path: ""}, {})[0] for path in named & args["files"].keys())
    return any(course.refusal in ("syntax", "missing_file") for course in ends)


def loose_rows(args: Json) -> list[str]:
    rows = args["patch"].removesuffix("\n").split("\n")
    return [row for row in rows if not (row.startswith(("+", "[")) or HUNK.fullmatch(row))]


def names_the_end(hunk: Hunk) -> bool:
    return bool(hunk.lines) and str(len(hunk.lines) + 1) in re.findall(r"\d+", hunk.header[0].partition("@")[0])


def echoes(hunk: Hunk) -> bool:
    if not hunk.header["first"]:
        return False
    above, below = hunk.lines[: int(hunk.header["first"]) - 1], hunk.lines[int(hunk.header["last"]) :]
    sizes = range(1, min(len(hunk.body), 20) + 1)
    return any(hunk.body[:n] == above[-n:] or hunk.body[-n:] == below[:n] for n in sizes)


def may_slide(hunk: Hunk) -> bool:
    return bool(hunk.header["after"]) and any(map(_CLOSER.fullmatch, hunk.lines))


def under_a_brace(hunk: Hunk) -> bool:
    first = int(hunk.header["first"] or 0)
    return len(hunk.body) > 1 and 1 < first <= len(hunk.lines) and hunk.lines[first - 2].rstrip().endswith("{")
