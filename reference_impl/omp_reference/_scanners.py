"""Texts that would crash the process in a tree-sitter grammar.

A grammar's scanner keeps what is open (indentation, quotes, lists, here-documents) in a buffer of 1 KiB, and some
overflow it. That takes some 250 levels, of which at most two can start in one column, or as many bytes of names.
"""

import re

_MAX_COLUMNS = 120
_MAX_NAME_BYTES = 900

_MARGIN = r"(?m)^[ \t]*"
_BLOCK_MARGIN = r"(?m)^(?:[ \t>]|(?:[-+*?:]|[0-9]{1,9}[.)])(?=[ \t]))*+"
_MARGINS = {"markdown": _BLOCK_MARGIN, "yaml": _BLOCK_MARGIN, "python": _MARGIN, "starlark": _MARGIN}
_JUNCTION = re.compile(r"/\\|\\/|[∧∨]")
_STOP = re.compile(r"[^ 0-9]|$")
_HERE_DOCUMENT = re.compile(r"""<<[-~]?(?:(['"`]).{0,1024}?\1|\w+)""")


def overflow(grammar: str, text: str) -> str | None:
    """Why the text must not be parsed, if it must not."""
    if grammar in _MARGINS:
        margins = {margin.expandtabs(4) for margin in re.findall(_MARGINS[grammar], text.removeprefix("\ufeff"))}
        if len({stop.start() for margin in margins for stop in _STOP.finditer(margin)}) > _MAX_COLUMNS:
            return f"it is indented to more than {_MAX_COLUMNS} different depths"
    if grammar == "tlaplus":
        columns = {junction.start() for line in text.split("\n") for junction in _JUNCTION.finditer(line)}
        if len(columns) > _MAX_COLUMNS:
            return f"its lists start in more than {_MAX_COLUMNS} different columns"
    if grammar == "kotlin" and _open_templates(text) > _MAX_COLUMNS:
        return f"its strings nest more than {_MAX_COLUMNS} deep"
    if grammar == "ruby":
        for line in text.split("\n"):
            if sum(len(opener[0].encode()) + 2 for opener in _HERE_DOCUMENT.finditer(line)) > _MAX_NAME_BYTES:
                return f"the names of one line's here-documents take more than {_MAX_NAME_BYTES} bytes"
    return None


def _open_templates(text: str) -> int:
    """The most `${` that are open at once."""
    depths, deepest = [0], 0
    for brace in re.findall(r"\$?\{|\}", text):
        if brace != "}":
            depths.append(depths[-1] + (brace == "${"))
            deepest = max(deepest, depths[-1])
        elif len(depths) > 1:
            depths.pop()
    return deepest
