"""Small edits that make a neighbour of an input: far cheaper than generating a new one."""

import random
from collections.abc import Sequence
from typing import Any

from . import traps
from .filler import Filler
from .spots import Edit, Sort, Spot


def any_edit(spot: Spot, other: Any, words: Sequence[str], chance: random.Random) -> Edit:
    """`other` is what another input has in the same dimension, and `words` are upstream's own."""
    if spot.sort is Sort.NUMBER:
        number = chance.choice([other, spot.value + 1, spot.value - 1, chance.choice(traps.NUMBERS)])
        return lambda _: number
    if spot.sort is Sort.MAP:
        entries = _reshaped(list(spot.value.items()), list(other.items()), chance)
        return lambda own: dict(entries(list(own.items())))
    if spot.sort is Sort.LIST:
        return _reshaped(spot.value, other, chance)
    kind = chance.random()
    if kind < 0.15:
        return inserting(spot.value, chance.choice(words if words and kind < 0.08 else traps.PIECES), chance)
    if kind < 0.25:
        return inserting(spot.value, Filler().words(chance.choice([1, 2, 7, 40])), chance)
    if "\n" in spot.value and kind < 0.75:
        lines = _reshaped(spot.value.split("\n"), other.split("\n"), chance)
        return lambda own: "\n".join(lines(own.split("\n")))
    return _reshaped(spot.value, other, chance)


def inserting(text: str, piece: str, chance: random.Random) -> Edit:
    """At the start, at the end, or at the end of a line or a word."""
    kind = chance.randrange(5)
    at = (0, len(text))[kind] if kind < 2 else chance.randint(0, len(text))
    while kind > 1 and at < len(text) and (text[at].isalnum() if kind == 2 else text[at] not in "\r\n"):
        at += 1
    if kind == 1:
        return lambda own: own + piece
    return lambda own: own[:at] + piece + own[at:]


def around(text: str, chance: random.Random) -> Edit:
    """A file's text instead of the spot's own, or with that between two of its lines."""
    if chance.random() < 0.5:
        return lambda _: text
    at = text.rfind("\n", 0, chance.randint(0, len(text))) + 1
    return lambda own: f"{text[:at]}{own}\n{text[at:]}"


def _reshaped(items: Any, other: Any, chance: random.Random) -> Edit:
    """For characters, lines or items alike."""
    start, theirs = chance.randint(0, len(items)), chance.randint(0, len(other))
    stop = start + chance.choice([1, 1, 2, 5])
    match chance.randrange(6):
        case 0:  # Splice.
            return lambda own: own[:start] + other[theirs:]
        case 1:  # Borrow a piece.
            return lambda own: own[:start] + other[theirs : theirs + stop - start] + own[start:]
        case 2:  # Join.
            return lambda own: own + other
        case 3:  # Repeat a piece.
            return lambda own: own[:stop] + own[start:]
        case 4:  # Drop a piece.
            return lambda own: own[:start] + own[stop:]
        case _:  # Move one past its neighbours, and with it any boundary that it is.
            return lambda own: own[:start] + own[start + 1 : stop + 1] + own[start : start + 1] + own[stop + 1 :]
