"""A rough reading of a request, for naming and shrinking it. No verdict depends on it."""

import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from omp_conformance.protocol.messages import Json
from omp_reference.hashline import Refusal, tag
from omp_reference.internal.hashline import editable

HEADER = re.compile(r"\[([^#]+)#([0-9A-F]{4})\]")
HUNK = re.compile(
    r"(?:PUT (?P<first>\d{1,9})\.=(?P<last>\d{1,9}):|PUT >(?P<after>\d{1,9})\*?:"
    r"|(?:PUT|CUT) (?:\d+\.=\d+|[<>]?\d+\*|[<>]\d+|>\$)(?::| @[\w-]+)?|REM|MV \S+)",
    re.ASCII,
)
"""A hunk header as omp's manual spells it."""

ODD_IN_A_NAME = re.compile(r"[^\w./-]", re.ASCII)

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


@dataclass
class Hunk:
    """A well-spelt hunk header and its `+` rows."""

    header: re.Match[str]
    lines: Sequence[str]
    """Of the file that it edits, as that was read."""
    body: list[str] = field(default_factory=list)


def lines_of(text: str) -> list[str]:
    """The lines that omp counts, each with its line end."""
    return _LINE.findall(text)


def shown(path: str, text: str) -> str:
    """The text that a file's tag is taken from. A notebook that omp cannot read stands for itself."""
    try:
        return editable(path, text)
    except Refusal:
        return text


# Each trait asks anew, and most cuts of a shrinking request leave its files as they are.
@functools.lru_cache(maxsize=8)
def tag_of(path: str, text: str) -> str:
    return tag(shown(path, text))


@functools.lru_cache(maxsize=8)
def _bare_lines(text: str) -> list[str]:
    return [line.rstrip("\r\n") for line in lines_of(text.removeprefix("\ufeff"))]


def as_read(args: Json, path: str) -> str:
    text: str = args["seen"].get(path, args["files"].get(path, ""))
    return text


def rows(args: Json) -> Iterator[tuple[str | None, str]]:
    """Each row of the patch, after the file that its section seems to name."""
    path = None
    for row in args["patch"].split("\n"):
        if (header := HEADER.fullmatch(row)) and header[1] in args["files"]:
            path = header[1]
        elif is_file_header(row):
            named = [one for one in args["files"] if posixpath.basename(one) in row]
            path = max(named, key=lambda one: (one in row, len(one)), default=None)
        yield path, row


def is_file_header(row: str) -> bool:
    return row.lstrip("\ufeff").startswith("[")


def hunks(args: Json) -> list[Hunk]:
    found: list[Hunk] = []
    lines = {path: _bare_lines(as_read(args, path)) for path in args["files"]}
    for path, row in rows(args):
        if header := HUNK.fullmatch(row):
            found.append(Hunk(header, lines.get(path, [])))
        elif found and row.startswith("+"):
            found[-1].body.append(row[1:])
    return found
