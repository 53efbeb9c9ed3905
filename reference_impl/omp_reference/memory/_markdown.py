"""The reformatting that omp gives every prompt after filling in its template, and so gives the memory too.

Every line loses its trailing blanks. Outside code fences, table cells lose their padding, a run of two or more empty
lines vanishes, and so does a single one before a closing tag.

Upstream: `format`, `compactTableRow` and `compactTableSep` in pi-utils/src/prompt.ts, as `render` calls them.
"""

import re

from .. import _js

_CLOSING_TAG = re.compile("</[a-z_-]+>")
_TABLE_RULE = re.compile(f"[|][-:|{_js.WHITESPACE}]+[|]")
_TABLE_ROW = re.compile(f"[|][^{_js.LINE_TERMINATORS}]*[|]")


class Tidier:
    """Tidies the blocks of one page in turn. A block starts and ends with a line that is not blank."""

    def __init__(self) -> None:
        self._fenced = False

    def tidy(self, block: str) -> str:
        kept: list[str] = []
        empty = 0
        for line in map(_js.trim_end, block.split("\n")):
            if not line and not self._fenced:
                empty += 1
                continue
            indent, body = _split_indent(line)
            if empty == 1 and not _CLOSING_TAG.fullmatch(body):
                kept.append("")
            empty = 0
            if body.startswith(("```", "~~~")):
                self._fenced = not self._fenced
            kept.append(line if self._fenced else indent + _without_padding(body))
        return "\n".join(kept)


def _split_indent(line: str) -> tuple[str, str]:
    """Spaces and tabs indent. Other ASCII blanks do so only after one that is not ASCII."""
    body = line.lstrip(" \t")
    if not body[:1].isascii():
        body = _js.trim_start(body)
    return line.removesuffix(body), body


def _without_padding(body: str) -> str:
    if not _TABLE_ROW.fullmatch(body) and not _TABLE_RULE.fullmatch(body):
        return body
    cells = [_js.trim(cell) for cell in body[1:-1].split("|")]
    if _TABLE_RULE.fullmatch(body):
        cells = [":" * (cell[0] == ":") + "---" + ":" * (cell[-1] == ":") for cell in cells if cell]
    return "|" + "|".join(cells) + "|"
