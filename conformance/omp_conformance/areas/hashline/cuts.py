"""Simpler forms of a request to `hashline.apply`.

Cutting a file's text blindly would make its tag stale and move the lines that the patch names, and so
turn every fault into another. These cuts bring tags and line numbers along.
"""

import difflib
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from omp_conformance.protocol.messages import Json
from omp_reference.hashline import tag

from .anatomy import HUNK, ODD_IN_A_NAME, as_read, is_file_header, lines_of, rows
from .rewriting import renumbered, with_rows, with_texts

PIECES, MOST_FILES = 16, 6
"""Of a large request, no more than these are tried one by one."""
_LONG_LINE = re.compile(r"(?<![^\r\n])[^\r\n]{120,}")
_LATER_WORDS = re.compile(r"(?<=\S) [^\r\n]*")
_PLAINEST = {
    "files": {"a.txt": "a\n"},
    "seen": {"a.txt": "a\n"},
    "patch": "[a.txt#{}]\nPUT 1.=1:\n+b\n".format(tag("a\n")),
}
PLAINER_TEXT = (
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


def smaller(args: Json) -> Iterator[Json]:
    """The boldest cuts come first."""
    yield _PLAINEST
    named = {path for path, _ in rows(args)}
    yield args | {side: {p: t for p, t in args[side].items() if p in named} for side in ("files", "seen")}
    yield from _first_words(args)
    yield from (args | {"patch": patch} for patch in fewer_rows(args["patch"]))
    for pattern, plain in _PLAINER_PATCH:
        yield args | {"patch": re.sub(pattern, plain, args["patch"])}
    yield from _shorter_lines(args)
    for path in sorted(args["files"], key=lambda path: -len(args["files"][path]))[:MOST_FILES]:
        yield args | {side: {p: t for p, t in args[side].items() if p != path} for side in ("files", "seen")}
        yield from _plainer_file(args, path)
        yield from _fewer_lines(args, path)
    yield from _plainer_lines(args)
    yield from _shorter_rows(args)


def fewer_rows(text: str) -> Iterator[str]:
    """Without a section, a hunk or a row."""
    patch = text.split("\n")
    for opens in (is_file_header, lambda row: is_file_header(row) or HUNK.match(row), lambda _: True):
        starts = [at for at, row in enumerate(patch) if opens(row)]
        edges = [*starts, len(patch) - (not patch[-1])]
        for run in runs(len(starts)) if len(starts) > PIECES else (range(at, at + 1) for at in range(len(starts))):
            yield "\n".join(patch[: edges[run.start]] + patch[edges[run.stop] :])


def _first_words(args: Json) -> Iterator[Json]:
    """Where the number of lines matters, what they say mostly does not."""
    for path, now in args["files"].items():
        if now.count("\n") > 4 * PIECES:
            yield with_texts(args, path, *(_LATER_WORDS.sub("", text) for text in (as_read(args, path), now)))


def _shorter_lines(args: Json) -> Iterator[Json]:
    """With the end of every long line gone, in the files and in the patch."""
    for part in (1, 2, 4, 16):

        def cut(text: str, part: int = part) -> str:
            return _LONG_LINE.sub(lambda line: line[0][: max(8, len(line[0]) - len(line[0]) // part)], text)

        shorter = args
        for path, now in args["files"].items():
            if _LONG_LINE.search(now):
                shorter = with_texts(shorter, path, cut(as_read(args, path)), cut(now))
        yield shorter
        yield args | {"patch": cut(args["patch"])}


def _plainer_file(args: Json, path: str) -> Iterator[Json]:
    read, now = as_read(args, path), args["files"][path]
    yield with_texts(args, path, read, read)
    yield with_texts(args, path, now, now)
    yield args | {"seen": args["seen"] | {path: read}}
    for name in (path, "a.txt", "b.txt"):
        yield _renamed(args, path, name, None)
        yield _renamed(args, path, name, tag(read))
    for run in runs(len(path)) if ODD_IN_A_NAME.search(path) else ():
        yield _renamed(args, path, path[: run.start] + path[run.stop :], None)
    for pattern, plain in PLAINER_TEXT:
        yield with_texts(args, path, re.sub(pattern, plain, read), re.sub(pattern, plain, now))


def _fewer_lines(args: Json, path: str) -> Iterator[Json]:
    read, now = lines_of(as_read(args, path)), lines_of(args["files"][path])
    blocks = [(0, 0, len(now))] if read == now else difflib.SequenceMatcher(None, read, now).get_matching_blocks()
    became = {old + step: new + step for old, new, size in blocks for step in range(size)}
    for run in runs(len(read)):
        along = {became[at] for at in run if at in became}
        shorter = with_texts(args, path, _without(read, set(run)), _without(now, along))
        yield with_rows(shorter, path, lambda row: _renumbered(row, run))  # noqa: B023
    for run in runs(len(now)) if read != now else ():
        yield with_texts(args, path, "".join(read), _without(now, set(run)))


def _plainer_lines(args: Json) -> Iterator[Json]:
    """A letter for a line: wherever the line occurs, then in one row of the patch alone."""
    patch = args["patch"].split("\n")
    texts = [*args["files"].values(), *args["seen"].values()]
    used = dict.fromkeys(line.strip("\r\n\ufeff") for text in texts for line in lines_of(text))
    letter = next((c for c in ascii_lowercase if c not in used and f"+{c}" not in patch), "z")
    for line in used if len(used) <= 2 * PIECES else ():
        whole = re.compile(rf"(?<![^\r\n\ufeff]){re.escape(line)}(?![^\r\n])")
        simpler = args | {"patch": "\n".join(f"+{letter}" if row == f"+{line}" else row for row in patch)}
        for path, now in args["files"].items():
            simpler = with_texts(simpler, path, whole.sub(letter, as_read(args, path)), whole.sub(letter, now))
        yield simpler
    for at, row in enumerate(patch):
        if row.startswith("+") and len(patch) <= 2 * PIECES:
            yield args | {"patch": "\n".join([*patch[:at], f"+{letter}", *patch[at + 1 :]])}


def _shorter_rows(args: Json) -> Iterator[Json]:
    """With a stretch gone from the longest new row."""
    row = max((row for row in args["patch"].split("\n") if row.startswith("+")), key=len, default="")
    for run in runs(len(row) - 1) if len(row) > 20 else ():
        yield args | {"patch": args["patch"].replace(row, row[: run.start + 1] + row[run.stop + 1 :], 1)}


def runs(count: int) -> Iterator[range]:
    """Halves, quarters and so on, down to each single index, or of many down to a few runs."""
    size = count
    while size > 1 and (count <= 4 * PIECES or count < size * PIECES / 2):
        size //= 2
        yield from (range(start, min(count, start + size)) for start in range(0, count, size))


def _renumbered(row: str, gone: range) -> str:
    return renumbered(row, lambda line: max(1, line - bisect_right(gone, line - 1)))


def _without(lines: Sequence[str], gone: set[int]) -> str:
    return "".join(line for at, line in enumerate(lines) if at not in gone)


def _renamed(args: Json, path: str, name: str, wanted: str | None) -> Json:
    """With the file under another name and its headers well spelt, with the `wanted` tag or their own."""

    def respelt(row: str) -> str:
        own = re.search(r"#(\w{4})", row)
        return f"[{name}#{wanted or own[1].upper()}]" if own and is_file_header(row) else row

    if name != path and name in args["files"]:
        return args
    moved = {side: {name if p == path else p: t for p, t in args[side].items()} for side in ("files", "seen")}
    return with_rows(args, path, respelt) | moved
