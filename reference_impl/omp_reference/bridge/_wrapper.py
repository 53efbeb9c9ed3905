"""The tag that marks memory as data."""

import re

from .. import _js

TAG = "omp-memory-data"

_UNSEEN = f"[{_js.WHITESPACE}{_js.CONTROL_OR_FORMAT}/]*+"
_BRACKET = f"[<＜﹤](?={_UNSEEN}(?i:{TAG}))"


def wrap(parts: list[str]) -> str:
    """The parts that are not empty, inside the tag. Nothing in them can open or close it."""
    body = _js.well_formed("\n".join(filter(None, parts)))
    if TAG in body.lower():
        body = re.sub(_BRACKET, "&lt;", body)
    return f"<{TAG}>\n{body}\n</{TAG}>"
