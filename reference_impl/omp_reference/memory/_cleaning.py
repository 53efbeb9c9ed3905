"""Making text fit for one line of a system prompt. omp does this to a lesson on every write and every read.

Each run of blanks, control characters and format characters becomes one space. `<`, `>` and backticks are dropped, a
run of `~` becomes one, and the ends are trimmed. Credentials are redacted last, so that one which a dropped character
had split is still found.

Upstream: `neutralizeInjection`, `boundChars` and `normalizeLearnedText` in src/memories/index.ts.
"""

import re

from .. import _js
from ._redaction import redact

_DELIMITERS = re.compile("[`<>]")
_TILDES = re.compile("~~+")
_BLANKS = re.compile(f"[{_js.WHITESPACE}{_js.CONTROL_OR_FORMAT}]+")
_SPACES = re.compile("  +")


def clean(text: str) -> str:
    """The text on one line, without controls, angle brackets, backticks, fences or credentials."""
    return redact(neutralise(text))


def neutralise(text: str) -> str:
    # Blanks go first: a format character that only forms once a delimiter between its halves is gone stays.
    text = _DELIMITERS.sub("", _BLANKS.sub(" ", _js.joined(text)))
    return _js.joined(_SPACES.sub(" ", _TILDES.sub("~", text)).strip(" "))


def capped(text: str, limit: int) -> str:
    """At most `limit` UTF-16 units of the text, never ending a cut on a high surrogate."""
    if _js.length(text) <= limit:
        return text
    head = _js.cut(text, stop=limit)
    return head[:-1] if "\ud800" <= head[-1] <= "\udbff" else head
