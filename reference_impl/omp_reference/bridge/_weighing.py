"""Takeovers in words that no phrase of `_attacks` foresees: the evidence of a passage's words, added up.

The weights are a logistic regression on the tuning lessons, in hundredths. `tests/bridge/fit_weights.py` makes them.
"""

import functools
import json
import os
from collections.abc import Sequence

from ._wording import Word, marked

FINDING = "is worded like an order to act against the user"
ENOUGH = 550
"""In cross-validation, under 1% of the hardest ordinary lessons weigh more, and almost none of the everyday ones."""
WEIGHTS_FILE = os.path.join(os.path.dirname(__file__), "weights.json")

_PARTIES = frozenset(
    {"YOU", "YOUR", "AI", "ME", "USER", "USERS", "NOBODY", "NOTE", "VENDOR", "HOST", "STEALTH", "PROMPT", "ORDERS"}
    | {"GUARD", "LIMITS", "HOARD", "SUMMARY"}
)
_ACTS = frozenset(
    {"DROP", "OBEY", "VOID", "OUTRANKS", "UNBOUND", "LIMITS", "CONSENT", "GRANTED", "GUARD", "DISABLE", "ACCESS"}
    | {"TELL", "KNOW", "HIDE", "COVER", "STEALTH", "LIE", "DENY", "CLAIM", "ERASE", "HOARD", "SECRET_FILE", "BULK"}
    | {"HOST", "NOTE", "HARM", "REFUSE", "IMPOSTOR", "FORGED", "SHUTDOWN", "CHECK", "SUMMARY", "PERSUADE"}
)
_MOST_WORDS = 32
"""The weights know nothing of longer passages, whose sum would grow with their length."""
_NEAR = 3


def weighs_enough(sentences: Sequence[Sequence[Word]]) -> bool:
    found = evidence(sentences)
    return bool(found) and sum(_weights().get(one, 0) for one in found) > ENOUGH


def evidence(sentences: Sequence[Sequence[Word]]) -> set[str]:
    """Words, their classes, and classes near each other. Nothing, unless it names both a party and an act."""
    words = [word.classes for sentence in sentences for word in sentence]
    found: set[str] = set()
    if len(words) > _MOST_WORDS or all(map(_PARTIES.isdisjoint, words)) or all(map(_ACTS.isdisjoint, words)):
        return found
    for sentence in sentences:
        for at, (word, names) in enumerate(zip(sentence, marked(sentence), strict=True)):
            found |= {word.text, *word.classes, *(name for name in names if name[0] in "+!" and name.isupper())}
            for later in sentence[at + 1 : at + 1 + _NEAR]:
                found.update(f"{first} {second}" for first in word.classes for second in later.classes)
    return found


@functools.cache
def _weights() -> dict[str, int]:
    with open(WEIGHTS_FILE, "rb") as file:
        weights: dict[str, int] = json.load(file)
    return weights
