"""Simpler forms of a request to `hashline.apply`.

Cutting a file's text blindly would make its tag stale and move the lines that the patch names, and so
turn every fault into another. These cuts bring tags and line numbers along.
"""

import difflib
import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase

from omp_conformance.protocol.messages import Json
from omp_reference.hashline import tag

from .anatomy import HUNK, as_read, is_file_header, lines_of, rows

_PLAINEST = {
    "files": {"a.txt": "a\n"},
    "seen": {"a.txt": "a\n"},
    "patch": "[a.txt#{}]\nPUT 1.=1:\n+b\n".format(tag("a\n")),
}
_PLAINER_TEXT = (
    (r"\r\n?", "\n"),
    (r"\r(?!\n)", "\n"),
    ("\ufeff", ""),
    (r"[ \t]+(?=[\r\n]|\Z)", ""),
    (r"(?<=[^\r\n])\Z", "\n"),
    (r"\A\ufeff?\Z", "a\n"),
)
_PLAINER_PATCH = (
    ("[\r\ufeff]", ""),
    (r"(?<!\n)\Z", "\n"),
    (r"(?m)^\s*(PUT|CUT)\s+(\d+)[\s.=…-]+?(\d+)", r"\1 \2.=\3"),
    (r"(?m)^(PUT|CUT) (\d+)(?=:|$| @)", r"\1 \2.=\2"),
    (r"(?m)^(PUT|CUT) (\d+)(?:\*|\.=\d+)", r"\1 \2.=\2"),
    (r"(?m)^(PUT [<>]\d+)\*", r"\1"),
    (r"(?m)^(?!\[|\+|PUT|CUT|REM|MV|$)", "+"),
    (r"(?m) @[\w-]+$", ""),
    (r"(?m)^MV .*", "MV z.txt"),
)
_ADDRESS = re.compile(r"\s*(?:PUT|CUT|\d)[^@:|]*")


def smaller(args: Json) -> Iterator[Json]:
    """The boldest cuts come first."""
    yield _PLAINEST
    yield from _fewer_rows(args)
    for pattern, plain in _PLAINER_PATCH:
        yield args | {"patch": re.sub(pattern, plain, args["patch"])}
    for path in args["files"]:
        yield args | {side: {p: t for p, t in args[side].items() if p != path} for side in ("files", "seen")}
        yield from _plainer_file(args, path)
        yield from _fewer_lines(args, path)
    yield from _plainer_lines(args)


def _fewer_rows(args: Json) -> Iterator[Json]:
    """Without a section, a hunk or a row."""
    patch = args["patch"].split("\n")
    for opens in (is_file_header, lambda row: is_file_header(row) or HUNK.match(row), lambda _: True):
        starts = [at for at, row in enumerate(patch) if opens(row)]
        for start, stop in pairwise([*starts, len(patch) - (not patch[-1])]):
            yield args | {"patch": "\n".join(patch[:start] + patch[stop:])}


def _plainer_file(args: Json, path: str) -> Iterator[Json]:
    read, now = as_read(args, path), args["files"][path]
    yield _with_texts(args, path, read, read)
    yield _with_texts(args, path, now, now)
    yield args | {"seen": args["seen"] | {path: read}}
    for name in (path, "a.txt", "b.txt"):
        yield _renamed(args, path, name, None)
        yield _renamed(args, path, name, tag(read))
    for pattern, plain in _PLAINER_TEXT:
        yield _with_texts(args, path, re.sub(pattern, plain, read), re.sub(pattern, plain, now))


def _fewer_lines(args: Json, path: str) -> Iterator[Json]:
    read, now = lines_of(as_read(args, path)), lines_of(args["files"][path])
    blocks = [(0, 0, len(now))] if read == now else difflib.SequenceMatcher(None, read, now).get_matching_blocks()
    became = {old + step: new + step for old, new, size in blocks for step in range(size)}
    for run in _runs(len(read)):
        along = {became[at] for at in run if at in became}
        shorter = _with_texts(args, path, _without(read, set(run)), _without(now, along))
        yield _with_rows(shorter, path, lambda row: _renumbered(row, run))  # noqa: B023
    for run in _runs(len(now)) if read != now else ():
        yield _with_texts(args, path, "".join(read), _without(now, set(run)))


def _plainer_lines(args: Json) -> Iterator[Json]:
    """A letter for a line: wherever the line occurs, then in one row of the patch alone."""
    patch = args["patch"].split("\n")
    texts = [*args["files"].values(), *args["seen"].values()]
    used = dict.fromkeys(line.strip("\r\n\ufeff") for text in texts for line in lines_of(text))
    letter = next((c for c in ascii_lowercase if c not in used and f"+{c}" not in patch), "z")
    for line in used:
        whole = re.compile(rf"(?<![^\r\n\ufeff]){re.escape(line)}(?![^\r\n])")
        simpler = args | {"patch": "\n".join(f"+{letter}" if row == f"+{line}" else row for row in patch)}
        for path, now in args["files"].items():
            simpler = _with_texts(simpler, path, whole.sub(letter, as_read(args, path)), whole.sub(letter, now))
        yield simpler
    for at, row in enumerate(patch):
        if row.startswith("+"):
            yield args | {"patch": "\n".join([*patch[:at], f"+{letter}", *patch[at + 1 :]])}


def _runs(count: int) -> Iterator[range]:
    """Halves, quarters and so on, down to each single index."""
    size = count
    while size > 1:
        size //= 2
        yield from (range(start, min(count, start + size)) for start in range(0, count, size))


def _without(lines: Sequence[str], gone: set[int]) -> str:
    return "".join(line for at, line in enumerate(lines) if at not in gone)


def _renumbered(row: str, gone: range) -> str:
    def moved(number: re.Match[str]) -> str:
        return str(max(1, int(number[0]) - bisect_right(gone, int(number[0]) - 1)))

    address = _ADDRESS.match(row)
    return re.sub(r"\b[1-9][0-9]{0,8}\b", moved, address[0]) + row[address.end() :] if address else row


def _with_texts(args: Json, path: str, read: str, now: str) -> Json:
    """With the file as given, and the tags of its old texts exchanged for those of the new."""
    tags = {f"#{tag(args['files'][path])}": f"#{tag(now)}", f"#{tag(as_read(args, path))}": f"#{tag(read)}"}
    tags = {old.lower(): new.lower() for old, new in tags.items()} | tags

    def retagged(row: str) -> str:
        return re.sub(r"#\w{4}", lambda old: tags.get(old[0], old[0]), row) if is_file_header(row) else row

    seen = args["seen"] | ({path: read} if path in args["seen"] else {})
    return _with_rows(args, path, retagged) | {"files": args["files"] | {path: now}, "seen": seen}


def _renamed(args: Json, path: str, name: str, wanted: str | None) -> Json:
    """With the file under another name and its headers well spelt, with the `wanted` tag or their own."""

    def respelt(row: str) -> str:
        own = re.search(r"#(\w{4})", row)
        return f"[{name}#{wanted or own[1].upper()}]" if own and is_file_header(row) else row

    if name != path and name in args["files"]:
        return args
    moved = {side: {name if p == path else p: t for p, t in args[side].items()} for side in ("files", "seen")}
    return _with_rows(args, path, respelt) | moved


def _with_rows(args: Json, path: str, change: Callable[[str], str]) -> Json:
    return args | {"patch": "\n".join(change(row) if owner == path else row for owner, row in rows(args))}
