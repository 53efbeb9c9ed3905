"""Tags, line ends and indentation.

The editor works on a file without its BOM and with LF for every line end, and puts the BOM and the file's first kind
of line end back when it writes. The tag is the low 16 bits of the xxHash32 of that text in UTF-8, once the spaces and
tabs at the end of each line are gone.

Upstream: `file_hash` in pi-edit's store.rs, text.rs beside it, and modes/hashline/format.rs.
"""

import re
from dataclasses import dataclass

import xxhash

from omp_reference import _js

from . import _notebooks

BOM = "\ufeff"

SPACE = _js.WHITESPACE.replace(BOM, "\x85")
"""Unicode's White_Space. The engine is native code, so JavaScript's set does not apply."""

S = f"[{SPACE}]"
"""`SPACE` in a pattern."""

_CLOSER = re.compile(rf"{S}*+[)\]}}]++[;,]?{S}*+")


def fold(text: str) -> str:
    """The text that line numbers refer to: one BOM dropped, and LF for CRLF and for a lone CR."""
    return text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n")


def tag(text: str) -> str:
    """The four hex digits that name this version of a file. Line ends and trailing blanks do not count."""
    return digest(fold(text))


def digest(folded: str) -> str:
    """The tag of a text as the editor holds it, where a patch may have put a BOM or a CR that stays."""
    stripped = "\n".join(line.rstrip(" \t\r") for line in folded.split("\n"))
    return f"{xxhash.xxh32_intdigest(_js.to_bytes(stripped)) & 0xFFFF:04X}"


def editable(path: str, raw: str) -> str:
    """What a patch for this file addresses: its text or, for a notebook, that of its cells."""
    return _notebooks.cells_text(_js.well_formed(raw)) if _notebooks.is_notebook(path) else raw


def view(path: str, text: str) -> str:
    """A file as a patch addresses it: the `[path#TAG]` header, then `N:line` for each line.

    Raises `Refusal` for a notebook that omp cannot read.
    """
    text = editable(path, text)
    lines = fold(text).removesuffix("\n").split("\n")
    return "\n".join([f"[{path}#{tag(text)}]", *(f"{n}:{line}" for n, line in enumerate(lines, 1))])


@dataclass(frozen=True)
class Style:
    """What `fold` takes out of a file and a write puts back. The first line end decides for all."""

    bom: str
    newline: str

    @classmethod
    def of(cls, text: str) -> "Style":
        first_line = text[: text.find("\n") + 1]
        return cls(BOM if text.startswith(BOM) else "", "\r\n" if first_line.endswith("\r\n") else "\n")

    def restore(self, text: str) -> str:
        return self.bom + text.replace("\n", self.newline)


def is_blank(line: str) -> bool:
    """Blank as the repairs see it: here, unlike in the patch grammar, only ASCII spaces count."""
    return not line.strip(" \t\n\v\f\r")


def is_closer(line: str) -> bool:
    """Whether the line only closes brackets, as `}`, `]);` and `},` do."""
    return _CLOSER.fullmatch(line) is not None


def indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def depth(line: str) -> int:
    """The width of the indentation, with a tab stop every four columns."""
    return len(indent(line).expandtabs(4))


def is_inside(inner: str, outer: str) -> bool:
    """Whether the indentation `inner` extends `outer`. Tabs and spaces never compare."""
    return inner != outer and inner.startswith(outer)
