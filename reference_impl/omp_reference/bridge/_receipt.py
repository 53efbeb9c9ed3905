"""What a successful `learn` tells the model."""

from .. import _js, memory
from ..memory._lessons import MAX_CONTENT, MAX_CONTEXT
from ..memory._redaction import MASK
from ._gates import occupancy
from ._places import Place
from ._writer import Stored

NEAR_THE_CAP = 10
"""With room for no more than so many lessons, the user is told."""


def receipt(place: Place, content: str, context: str | None, stored: Stored, policy: str) -> str:
    sentences = [f"Saved: {occupancy(stored.write.lessons)}."]
    if stored.write.evicted:
        sentences.append(f"Evicted the oldest {stored.write.evicted}.")
    room = memory.MAX_LESSONS - stored.write.lessons
    if room <= NEAR_THE_CAP:
        dsh = "can save none" if policy == "refuse" else "does the same"
        sentences.append(
            f"Tell the user that the memory is {'nearly ' * (room > 0)}full. In a full memory omp drops the oldest "
            f"lesson for each new one, and dsh {dsh}. To make room, delete or join lines in {place.lessons}."
        )
    if stored.line != (f"- {content} _(context: {context})_" if context else f"- {content}"):
        sentences.append(f"omp's rules changed the text: {_changes(content, context or '')}.")
        sentences.append(f"If that spoils it, save it again in other words. It is stored as:\n{stored.line}")
    return " ".join(sentences)


def _changes(content: str, context: str) -> str:
    lesson, note = memory.clean(content), memory.clean(context)
    changes = {
        "<, > and backticks are dropped": any(mark in content + context for mark in "<>`"),
        "what looks like a token is redacted": (lesson + note).count(MASK) > (content + context).count(MASK),
        f"the lesson is cut at {MAX_CONTENT:,} characters": _js.length(lesson) > MAX_CONTENT,
        f"the context is cut at {MAX_CONTEXT} characters": _js.length(note) > MAX_CONTEXT,
    }
    return "; ".join(change for change, made in changes.items() if made) or "blanks, controls or runs of ~ are tidied"
