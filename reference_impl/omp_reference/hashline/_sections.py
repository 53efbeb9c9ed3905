"""Splitting a patch at its `[path#TAG]` headers.

Every row that starts with `[` is a header, and only blank rows and `*** Begin Patch` may come before the first.
`*** End Patch` or `*** Abort` ends the patch, and what came before still counts. A header with no rows under it is
passed over, and the rows under headers with the same spelling of a path form one section.

Upstream: `Patch` in pi-edit's modes/hashline/input.rs (`splitRawSections` and `mergeSamePathSections` in omp 17).
"""

import re
from dataclasses import dataclass, field
from itertools import accumulate

from ._refusal import Refusal
from ._text import BOM, SPACE, S

_BEGIN = "*** Begin Patch"
_STOPS = ("*** End Patch", "*** Abort")
_BRACKETED_MARKER = re.compile(rf"\[{S}*+(\*\*\* (?:Begin Patch|End Patch|Abort)){S}*+\]?{S}*+")

_HEADER = re.compile(r"\[([^#]+)(?:#([0-9A-Fa-f]{4}))?\]")
# What models carry over from the apply_patch format, such as `*** Update File: `.
_FOREIGN_LABEL = re.compile(
    rf"\*{{0,3}}{S}*(?:(?:update|add|delete|move)[\W_]*(?:(?:file|to)[\W_]*)?:)?{S}*\*{{0,3}}{S}*",
    re.ASCII | re.IGNORECASE,
)

Row = tuple[int, str]
"""A row of the patch and its number."""


@dataclass
class Section:
    path: str
    tag: str | None
    rows: list[Row] = field(default_factory=list)


def split(patch: str) -> list[Section]:
    """One section for each spelling of a path, in order of first use. Repeated headers add to it."""
    sections: dict[str, Section] = {}
    for part in _parts(patch):
        if not any(text.strip(SPACE) for _, text in part.rows):
            continue
        section = sections.setdefault(part.path, Section(part.path, part.tag))
        section.tag = section.tag or part.tag
        if part.tag not in (None, section.tag):
            raise Refusal("conflict", f"{part.path} is given two tags, {section.tag} and {part.tag}")
        section.rows += part.rows
    if not sections:
        raise Refusal("syntax", "the patch has no hunks")
    return list(sections.values())


def _parts(patch: str) -> list[Section]:
    parts: list[Section] = []
    for number, text in enumerate(patch.removeprefix(BOM).split("\n"), 1):
        bare = _without_brackets(text.rstrip(SPACE))
        if bare in _STOPS:
            break
        if bare == _BEGIN:
            continue
        if bare.startswith("["):
            parts.append(_header(number, bare))
        elif parts:
            parts[-1].rows.append((number, text.removesuffix("\r").removesuffix("\r")))
        elif bare:
            raise Refusal("syntax", f"row {number}: a patch starts with a [path#TAG] header")
    return parts


def _without_brackets(text: str) -> str:
    """`[*** End Patch]` is that marker, and `[*** Begin Patch] [a#1234]` is the header alone."""
    position = 0
    while marker := _BRACKETED_MARKER.match(text, position):
        position = marker.end()
        if position == len(text):
            return marker[1]
    return text[position:]


def is_header(text: str) -> bool:
    match = _HEADER.fullmatch(text)
    return match is not None and min(accumulate((c == "[") - (c == "]") for c in match[1])) >= 0


def _header(number: int, text: str) -> Section:
    if text.endswith("]") and not is_header(text):
        text = f"[{_without_label(text[1:-1].strip(SPACE))}]"
    match = _HEADER.fullmatch(text)
    if not match or not is_header(text) or not (path := _without_label(unquoted(match[1].strip(SPACE)))):
        raise Refusal("syntax", f"row {number}: a header is [path#TAG], with four hex digits as TAG")
    return Section(path, match[2] and match[2].upper())


def unquoted(text: str) -> str:
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _without_label(text: str) -> str:
    label = _FOREIGN_LABEL.match(text)
    return text[label.end() :] if label else text
