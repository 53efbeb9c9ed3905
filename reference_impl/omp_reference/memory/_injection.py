"""The memory that omp puts into the system prompt.

Both files are trimmed. Each line of learned.md is cleaned again; the summary is not. They share a budget of tokens, at
four UTF-16 units each. The summary is served first, and the lessons get the tokens that it has not begun, which may be
none. A text over its share keeps the first 60% and the last 40% of that share, with a marker between them.

Upstream: `renderMemoryToolDeveloperInstructionsSnapshot`, `readLearnedLessons` and `truncateByApproxTokens` in
src/memories/index.ts.
"""

from typing import NamedTuple

from .. import _js
from ._cleaning import clean
from ._markdown import Tidier

BUDGET_TOKENS = 5000
UNITS_PER_TOKEN = 4
HEAD_SHARE = 0.6
GAP = "\n\n...[truncated]...\n\n"


class Injection(NamedTuple):
    """The two texts as the model receives them, each under a heading of omp's. Either may be empty."""

    summary: str
    lessons: str


def inject(summary: bytes | None, learned: bytes | None, budget: float = BUDGET_TOKENS) -> Injection:
    """What the model gets from `memory_summary.md` and `learned.md`. They share `budget` tokens, summary first."""
    shown = window(summary_text(summary), budget)
    return render(shown, window(lessons_text(learned), budget - _tokens_in(shown)))


def summary_text(file: bytes | None) -> str:
    return _js.trim(_js.read_text(file or b""))


def lessons_text(file: bytes | None) -> str:
    """The whole of `learned.md` with each line cleaned."""
    return "\n".join(map(clean, _js.trim(_js.read_text(file or b"")).split("\n")))


def tokens_left(shown_summary: str, budget: int = BUDGET_TOKENS) -> int:
    return max(0, budget - _tokens_in(shown_summary))


def _tokens_in(text: str) -> int:
    return (_js.length(text) + UNITS_PER_TOKEN - 1) // UNITS_PER_TOKEN


def window(text: str, tokens: float) -> str:
    """The text, or its two ends around a gap if it is over budget. The gap's marker is not counted."""
    room = tokens * UNITS_PER_TOKEN
    if room <= 0:
        return ""
    if _js.length(text) > room:
        head = int(room * HEAD_SHARE)
        # A tail of less than one unit is, to JavaScript's `slice`, the whole text.
        text = _js.cut(text, stop=head) + GAP + _js.cut(text, start=int(head - room))
    return _js.trim(text)


def render(summary: str, lessons: str) -> Injection:
    """Two windows as they reach the model. They share a page: a fence left open in one covers the other."""
    page = Tidier()
    return Injection(_js.well_formed(page.tidy(summary)), _js.well_formed(page.tidy(lessons)))
