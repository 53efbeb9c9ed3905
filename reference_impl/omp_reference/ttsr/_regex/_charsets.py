"""The sets of UTF-16 units that a regex names, and which of them a unit of the text belongs to.

Under the `i` flag, two units are alike if they have the same capital. A capital counts only if it is one unit,
and none beyond ASCII has a capital within it: `ſ` is no `s`, and `ß` is no `SS` (ECMA-262, Canonicalize).
"""

import bisect
import functools
import itertools
import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from omp_reference import _js

Span = tuple[int, int]
"""The first and the last unit of a range."""

ESCAPE = r"\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}|\\c[a-zA-Z]|\\[0-3][0-7]{0,2}|\\[4-7][0-7]?|\\(?=c)|\\."
_ATOM = rf"\\c[0-9_]|{ESCAPE}|."
_MEMBER = re.compile(rf"({_ATOM})(?:-({_ATOM}))?", re.DOTALL)
_CONTROLS = dict(zip("btnvfr", range(8, 14), strict=True))
_UNPAIRED = {0xA7DD, 0xA7E2, 0xAB6C, 0xAB6D}
"""Capitals that Bun's `toLowerCase` knows, but that are too new for its regexes."""
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Charset(NamedTuple):
    spans: tuple[Span, ...]
    negated: bool = False
    any_case: bool = False


def _each(chars: str) -> tuple[Span, ...]:
    return tuple((unit, unit) for unit in sorted(map(ord, chars)))


def _gaps(spans: Sequence[Span]) -> tuple[Span, ...]:
    pairs = itertools.pairwise([(-1, -1), *spans, (0x10000, 0x10000)])
    return tuple((end + 1, start - 1) for (_, end), (start, _) in pairs if end + 1 < start)


ANY = Charset((), negated=True)
IN_LINE = Charset(_each(_js.LINE_TERMINATORS), negated=True)
WORD = Charset(((0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A)))
_SHORTHANDS = {r"\d": ((0x30, 0x39),), r"\s": _each(_js.WHITESPACE), r"\w": WORD.spans}
_SHORTHANDS |= {name.upper(): _gaps(spans) for name, spans in _SHORTHANDS.items()}


class Alphabet:
    """Numbers the sets of one regex. A unit's *kind* has the bit of each set that holds it."""

    def __init__(self, charsets: Sequence[Charset]) -> None:
        flips: dict[int, int] = defaultdict(int, {0: 0})
        self._negated = self._any_case = 0
        for index, charset in enumerate(charsets):
            self._negated |= charset.negated << index
            self._any_case |= charset.any_case << index
            for first, last in united(charset.spans):
                flips[int(first)] ^= 1 << index
                flips[int(last) + 1] ^= 1 << index
        self._starts = sorted(flips)
        self._listed: list[int] = list(itertools.accumulate((flips[start] for start in self._starts), operator.xor))

    def kind(self, unit: str) -> int:
        bits = self._listing(unit)
        for partner in alike(unit) if self._any_case else "":
            bits |= self._listing(partner) & self._any_case
        return bits ^ self._negated

    def _listing(self, unit: str) -> int:
        return self._listed[bisect.bisect(self._starts, ord(unit)) - 1]


def united(ranges: Iterable[tuple[int, float]]) -> Iterator[tuple[int, float]]:
    """The fewest ranges that hold the same whole numbers as the given ones."""
    ordered = sorted(ranges)
    if not ordered:
        return
    first, last = ordered[0]
    for start, end in ordered[1:]:
        if start > last + 1:
            yield first, last
            first = start
        last = max(last, end)
    yield first, last


def in_units(text: str) -> str:
    """The text with each character beyond U+FFFF as its two surrogates."""

    def halves(match: re.Match[str]) -> str:
        high, low = divmod(ord(match[0]) - 0x10000, 0x400)
        return chr(0xD800 + high) + chr(0xDC00 + low)

    return text if text.isascii() else _ASTRAL.sub(halves, text)


def alike(unit: str) -> str:
    """The units that the `i` flag takes for this one, itself included."""
    return unit + unit.swapcase() if unit.isascii() else _cases().get(unit, unit)


def class_spans(body: str) -> Iterator[Span]:
    """The members of a class. A dash beside `\\d` or its kin is just a dash."""
    for first, last in _MEMBER.findall(body):
        if not last or first in _SHORTHANDS or last in _SHORTHANDS:
            yield from itertools.chain(*map(atom_spans, (first, "-", last) if last else (first,)))
        elif _unit(first) > _unit(last):
            raise ValueError(f"the range {first}-{last} runs backwards")
        else:
            yield _unit(first), _unit(last)


def atom_spans(atom: str) -> tuple[Span, ...]:
    """What one character or escape stands for. An escape that means nothing is its letter, as in `\\p{L}`."""
    return _SHORTHANDS.get(atom) or ((_unit(atom),) * 2,)


def _unit(atom: str) -> int:
    if len(atom) == 1:
        return ord(atom)
    if atom[1] in "01234567":
        return int(atom[1:], 8)
    if len(atom) == 2:
        return _CONTROLS.get(atom[1], ord(atom[1]))
    return ord(atom[2]) % 32 if atom[1] == "c" else int(atom[2:], 16)


@functools.cache
def _cases() -> dict[str, str]:
    newer = {chr(small): chr(capital) for capital, small in _js.NEWER_CAPITALS.items() if capital not in _UNPAIRED}
    by_capital: dict[str, str] = {}
    for unit in map(chr, range(0x80, 0x10000)):
        capital = newer.get(unit) or unit.upper()
        if capital != unit and len(capital) == 1 and not capital.isascii():
            by_capital[capital] = by_capital.get(capital, capital) + unit
    return {unit: units for units in by_capital.values() for unit in units}
