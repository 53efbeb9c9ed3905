"""A rule's `condition`: a JavaScript regex without the `u` flag, run by `regress`.

`regress` differs from JavaScript in two ways that matter here. It reads code points, where JavaScript reads
UTF-16 units. And under `i` it gives other-case partners to a few letters that have none in JavaScript.
One device mends both: the surrogates and those letters are *set apart*, in the pattern and in the text alike,
to a private-use plane, where each is one character with no case. No other character lies beyond U+FFFF
once the text is in units, so nothing can collide with them.
"""

import logging
import re
from collections.abc import Iterator

import regress

from omp_reference._releases import has
from omp_reference.ttsr import _groups
from omp_reference.ttsr._search import search_with_limit

_PLANE = 0xF0000
_APART = [
    (0x0131, 0x0131), (0x017F, 0x017F), (0x0390, 0x0390), (0x03B0, 0x03B0), (0x03F4, 0x03F4),
    (0x1E9E, 0x1E9E), (0x1F80, 0x1FAF), (0x1FBC, 0x1FBC), (0x1FCC, 0x1FCC), (0x1FFC, 0x1FFC),
    (0x2126, 0x2126), (0x212A, 0x212B), (0xD800, 0xDFFF), (0xFB05, 0xFB05),
]  # fmt: skip
_SET_APART = {unit: _PLANE + unit for low, high in _APART for unit in range(low, high + 1)}

_FLAGS = re.compile(r"\(\?([ims]+)\)")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_TO_SET_APART = re.compile(f"[{''.join(f'{chr(low)}-{chr(high)}' for low, high in _APART)}\U00010000-\U0010ffff]+")
_CODED = r"\\u[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}"
_TOKEN = re.compile(
    rf"\[(?:\\.|[^\]\\])*\]|\(\?(?:<?[=!]|<[^>]*>|[-ims]*:)|\\k<[\w$]+>|{_CODED}|\\c[a-zA-Z]|\\."
    r"|(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})\??|.",
    re.DOTALL,
)
_ATOM = rf"{_CODED}|\\c[a-zA-Z0-9_]|\\(?=c)|\\[0-3][0-7]{{0,2}}|\\[4-7][0-7]?|\\.|."
_MEMBER = re.compile(rf"({_ATOM})(?:-({_ATOM}))?", re.DOTALL)
_CONTROLS = dict(zip("btnvfr", range(8, 14), strict=True))
_SHORTHANDS = {"\\" + letter for letter in "dDsSwW"}
_REPEAT = re.compile(r"[*+?]|\{.")

_QUICK_STEPS = 10**6
"""A search that cannot take more steps than this needs no time limit."""


class Condition:
    """A compiled condition. Raises ValueError for a pattern that JavaScript refuses."""

    def __init__(self, source: str, omp: str) -> None:
        leading = _FLAGS.match(source)
        self._flags = "".join(set(leading[1])) if leading else ""
        tokens = _TOKEN.findall(_in_units(source[leading.end() if leading else 0 :]))
        self._pattern = "".join(map(_translated, _groups.mended(tokens)))
        if has(omp, "lookahead-only conditions are tried at the start alone") and _only_looks_ahead(tokens):
            self._pattern = "(?<![^])" + self._pattern
        try:
            self._regex = regress.Regex(self._pattern, self._flags)
        except regress.RegressError as error:
            raise ValueError(f"{source!r} is not a JavaScript regex: {error}") from None
        repeated = [tokens[index - 1] for index, token in enumerate(tokens) if _REPEAT.match(token)]
        if {"\\b", "\\B"}.intersection(repeated):
            raise ValueError(f"{source!r} is not a JavaScript regex: it repeats a word boundary")
        self._repeats = len(repeated)
        self._forks = tokens.count("|")
        self._repeats_group = ")" in repeated

    def occurs_in(self, text: str) -> bool:
        """A search that runs out of time is no match."""
        try:
            return self.search(text)
        except TimeoutError as error:
            logging.getLogger(__name__).warning("%s", error)
            return False

    def search(self, text: str) -> bool:
        """Raises TimeoutError."""
        if not text.isascii():
            text = _TO_SET_APART.sub(lambda run: _in_units(run[0]).translate(_SET_APART), text)
        # Unless a group repeats: the start and each repeat choose a place, and each bar doubles the ways.
        steps = (len(text) + 1) ** (self._repeats + 1) << self._forks
        if self._repeats_group or steps > _QUICK_STEPS:
            return search_with_limit(self._pattern, self._flags, text)
        return self._regex.find(text) is not None


def _in_units(text: str) -> str:
    def halves(match: re.Match[str]) -> str:
        high, low = divmod(ord(match[0]) - 0x10000, 0x400)
        return chr(0xD800 + high) + chr(0xDC00 + low)

    return _ASTRAL.sub(halves, text)


def _translated(token: str) -> str:
    if token.startswith("[") and len(token) > 1:
        start = 2 if token[1] == "^" else 1
        return token[:start] + "".join(_class_members(token[start:-1])) + "]"
    if token.startswith(("(?<", "\\k<")):  # A group's name is read by code point.
        return token.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if token == "\\u":  # Just a letter. `regress` would read `\u{…}` as if the `u` flag were set.
        return "\\x75"
    if re.fullmatch(_CODED, token) and _unit(token) in _SET_APART:
        return chr(_SET_APART[_unit(token)])
    return token.translate(_SET_APART)


def _class_members(body: str) -> Iterator[str]:
    for first, last in _MEMBER.findall(body):
        if last and not _SHORTHANDS & {first, last}:
            yield from _spans(_unit(first), _unit(last))
            continue
        for atom in (first, "-", last) if last else (first,):
            if atom == "\\W":  # Spelt out, since it holds letters that must be set apart.
                yield from ["\\0-/:-@[-^`", *_spans(ord("{"), 0xFFFF)]
            else:
                yield from [atom] if atom in _SHORTHANDS else _spans(_unit(atom), _unit(atom))


def _spans(low: int, high: int) -> Iterator[str]:
    """A range of units as class members, with what is set apart cut out and named in its new place."""
    if low > high:
        raise ValueError(f"the range U+{low:04X}-U+{high:04X} runs backwards")
    for start, stop in _APART:
        if low <= stop and start <= high:
            if low < start:
                yield f"\\u{low:04x}-\\u{start - 1:04x}"
            yield f"{chr(_PLANE + max(low, start))}-{chr(_PLANE + min(high, stop))}"
            low = stop + 1
    if low <= high:
        yield f"\\u{low:04x}-\\u{high:04x}"


def _unit(atom: str) -> int:
    """The UTF-16 unit that one character or escape stands for inside a class."""
    if len(atom) == 1:
        return ord(atom)
    if atom[1] in "01234567":
        return int(atom[1:], 8)
    if len(atom) == 2:
        return _CONTROLS.get(atom[1], ord(atom[1]))
    return ord(atom[2]) % 32 if atom[1] == "c" else int(atom[2:], 16)


def _only_looks_ahead(tokens: list[str]) -> bool:
    """Whether the pattern is nothing but groups that open with `(?=[\\s\\S]*`."""
    depth = 0
    for index, token in enumerate(tokens):
        if depth == 0 and tokens[index : index + 3] != ["(?=", "[\\s\\S]", "*"]:
            return False
        depth += token.startswith("(") - (token == ")")
    return True
