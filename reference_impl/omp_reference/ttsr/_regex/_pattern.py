"""The syntax of a JavaScript regex without the `u` flag (ECMA-262 with its annex B), compiled to instructions.

The syntax is lenient. A `{`, `}` or `]` that begins nothing is itself. `\\3` is a backreference if there are three
groups, and else an octal escape. `\\k` is one only if some group has a name. A lookahead may be repeated, but no
other assertion. Groups may share a name if they lie in different alternatives.
"""

import contextlib
import itertools
import math
import re
from dataclasses import dataclass, field
from typing import Literal

from omp_reference import _js
from omp_reference.ttsr._regex import _charsets
from omp_reference.ttsr._regex._charsets import ANY, IN_LINE, WORD, Alphabet, Charset
from omp_reference.ttsr._regex._instructions import (
    Capture,
    Count,
    Done,
    Edge,
    Fork,
    Instruction,
    Look,
    Program,
    Recall,
    Return,
    Round,
    Take,
)

_TOKEN = re.compile(
    r"\[(?P<members>(?:\\.|[^\]\\])*+)(?P<closed>\])?"
    r"|(?P<opener>\((?:\?(?:<?[=!]|<(?P<name>[^>]*)>|(?P<on>[ims]*)(?:-(?P<off>[ims]*))?:))?)"
    r"|(?P<repeat>[*+?]|\{(?P<least>[0-9]+)(?:,(?P<most>[0-9]*))?\})(?P<lazy>\?)?"
    rf"|{_charsets.ESCAPE}|.",
    re.DOTALL,
)
_REFERENCE = re.compile(r"\\(?P<number>[1-9][0-9]{0,8})|\\k(?:<(?P<name>[^>]*)>)?")
_NAME_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\u\{([0-9a-fA-F]+)\}")
_BROKEN_NAME = re.compile(r"\\k<((?:[^>\\]|\\u[0-9a-fA-F]{4}|\\u\{0*(?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4}\})*+)\\")
_ROUNDS = {"*": (0, math.inf), "+": (1, math.inf), "?": (0, 1)}
_SIGNS: dict[str, Literal["^", "$", "b", "B"]] = {"^": "^", "$": "$", r"\b": "b", r"\B": "B"}
_LOOKS = "(?=", "(?!", "(?<=", "(?<!"

_Code = list[Instruction]


@dataclass
class _Group:
    """A group that is being read."""

    opener: str
    flags: set[str]
    way: int = 1
    looks: int = 0
    slot: int | None = None
    alternatives: list[_Code] = field(default_factory=list)
    terms: list[_Code] = field(default_factory=list)
    repeatable: bool = False
    names: set[str] = field(default_factory=set)
    """Those given in the present alternative."""
    earlier_names: set[str] = field(default_factory=set)

    def add(self, code: _Code, *, repeatable: bool = True) -> None:
        self.terms.append(code)
        self.repeatable = repeatable

    def end_alternative(self) -> None:
        self.alternatives.append(list(itertools.chain(*self.terms[:: self.way])))
        self.earlier_names |= self.names
        self.terms, self.names, self.repeatable = [], set(), False

    def code(self) -> _Code:
        self.end_alternative()
        body = _either(self.alternatives)
        if self.opener in _LOOKS:
            return [Look("<" in self.opener, "=" in self.opener, len(body) + 2), *body, Done()]
        return body if self.slot is None else [Capture(self.slot), *body, Capture(self.slot)]


def compile_pattern(pattern: str, flags: str, *, at_start: bool) -> Program:
    """A program that looks for the pattern anywhere, or only at the start. Raises ValueError for bad syntax."""
    return _Compiler(_charsets.in_units(pattern), flags).program(at_start)


def only_looks_ahead(pattern: str) -> bool:
    """Whether the pattern is nothing but groups that open with `(?=[\\s\\S]*`."""
    depth = 0
    for token in _TOKEN.finditer(pattern):
        if depth == 0 and not re.match(r"\(\?=\[\\s\\S\]\*(?!\?)", pattern[token.start() : token.start() + 11]):
            return False
        depth += bool(token["opener"]) - (token[0] == ")")
    return True


class _Compiler:
    def __init__(self, pattern: str, flags: str) -> None:
        self._pattern = pattern
        self._open = [_Group("", set(flags))]
        self._bits = {ANY: 1}  # So every unit is in some set, which the end of the text is not.
        self._nested_looks = 0
        # A reference may come before its group, so both are found first. A group is known by where it opens.
        tokens = list(_TOKEN.finditer(pattern))
        groups = [token for token in tokens if token[0] == "(" or token["name"] is not None]
        self._numbered = [token.start() for token in groups]
        self._named: dict[str, list[int]] = {}
        for token in groups:
            if token["name"] is not None:
                if not (name := _name(token["name"])):
                    raise ValueError(f"{token['name']!r} cannot name a group")
                self._named.setdefault(name, []).append(token.start())
        referred = {group for token in tokens for group in self._reference(token.start())[0]}
        self._slots = {group: slot for slot, group in enumerate(sorted(referred))}

    def program(self, at_start: bool) -> Program:
        place = 0
        while token := _TOKEN.match(self._pattern, place):
            groups, end = self._reference(place)
            if groups:
                group = self._open[-1]
                # Bun lets a reference see a later group only while reading backwards, not in a lookahead there.
                slots = tuple(self._slots[one] for one in groups if one < place or group.way < 0)
                group.add([Recall(slots, "i" in group.flags, group.way)])
            else:
                self._read(token)
            place = end if groups else token.end()
        if len(self._open) > 1:
            raise ValueError("a group is never closed")
        skip: _Code = [] if at_start else [Fork((3, 1)), Take(self._bit(ANY)), Fork((-2,))]
        code: tuple[Instruction, ...] = (*skip, *self._open[0].code(), Done())
        behind = [index for index, one in enumerate(code) if isinstance(one, Look) and one.behind]
        return Program(
            code,
            Alphabet(list(self._bits)),
            len(self._slots),
            self._nested_looks,
            lookbehinds=() if self._slots else tuple(behind),
            edge_bits=sum({one.bit for one in code if isinstance(one, Edge)}),
        )

    def _reference(self, place: int) -> tuple[list[int], int]:
        """The groups that a backreference at this place means, if there is one, and where it ends."""
        written = _REFERENCE.match(self._pattern, place)
        if written and written["number"]:
            number = int(written["number"])
            return self._numbered[number - 1 : number], written.end()
        if written and self._named:
            if groups := self._named.get(_name(written["name"] or "")):
                return groups, written.end()
            raise ValueError(f"no group is named {written['name']}")
        # Bun reads a name after `\k<` even if no group has one, and refuses a bad escape in it.
        if (broken := _BROKEN_NAME.match(self._pattern, place)) and _name(broken[1] or "a"):
            raise ValueError("a name holds a bad escape")
        return [], place

    def _read(self, token: re.Match[str]) -> None:
        group, text = self._open[-1], token[0]
        if token["opener"]:
            self._begin(token)
        elif text == ")":
            if len(self._open) == 1:
                raise ValueError("a `)` closes no group")
            self._open.pop()
            self._open[-1].add(group.code(), repeatable=group.opener not in ("(?<=", "(?<!"))
            self._open[-1].names |= group.earlier_names
        elif text == "|":
            group.end_alternative()
        elif token["repeat"]:
            if not group.repeatable:
                raise ValueError(f"`{text}` has nothing to repeat")
            group.add(_loop(group.terms.pop(), token), repeatable=False)
        elif text in _SIGNS:
            charset = WORD if len(text) == 2 else IN_LINE if "m" in group.flags else ANY
            group.add([Edge(self._bit(charset), _SIGNS[text])], repeatable=False)
        else:
            group.add([Take(self._bit(self._charset(token)), group.way)])

    def _begin(self, token: re.Match[str]) -> None:
        outer, opener, on, off = self._open[-1], token[0], token["on"] or "", token["off"] or ""
        if len(set(on + off)) < len(on + off) or opener == "(?-:":
            raise ValueError(f"`{opener}` does not name each flag once")
        if token["name"] is not None:
            name = _name(token["name"])
            if any(name in group.names for group in self._open):
                raise ValueError(f"two groups that can both match are named {name}")
            outer.names.add(name)
        group = _Group(opener, outer.flags.union(on).difference(off), outer.way, outer.looks)
        group.slot = self._slots.get(token.start())
        if opener in _LOOKS:
            group.way, group.looks = -1 if "<" in opener and self._slots else 1, outer.looks + 1
            self._nested_looks = max(self._nested_looks, group.looks)
        self._open.append(group)

    def _charset(self, token: re.Match[str]) -> Charset:
        flags, members = self._open[-1].flags, token["members"]
        if token[0] == ".":
            return ANY if "s" in flags else IN_LINE
        if members is None:
            if token[0] == "\\" and token.end() == len(self._pattern):
                raise ValueError("it ends in a backslash")
            return Charset(_charsets.atom_spans(token[0]), any_case="i" in flags)
        if not token["closed"]:
            raise ValueError("a `[` is never closed")
        if self._named and r"\k" in re.findall(r"\\.", members, re.DOTALL):
            raise ValueError("a class cannot hold a backreference")
        return Charset(tuple(_charsets.class_spans(members.removeprefix("^"))), members[:1] == "^", "i" in flags)

    def _bit(self, charset: Charset) -> int:
        return self._bits.setdefault(charset, 1 << len(self._bits))


def _either(alternatives: list[_Code]) -> _Code:
    if len(alternatives) == 1:
        return alternatives[0]
    *starts, end = itertools.accumulate((len(one) + 1 for one in alternatives), initial=1)
    code: _Code = [Fork(tuple(starts))]
    for alternative in alternatives:
        code += alternative
        code.append(Fork((end - len(code),)))
    return code


def _loop(body: _Code, token: re.Match[str]) -> _Code:
    least, most = _ROUNDS.get(token["repeat"]) or (int(token["least"]), int(token["most"] or token["least"]))
    most = math.inf if token["most"] == "" else most
    if least > most:
        raise ValueError(f"the numbers in `{token[0]}` are out of order")
    slots = frozenset(one.slot for one in body if isinstance(one, Capture))
    return [Count(least, most), Round(not token["lazy"], len(body) + 2, slots), *body, Return(-len(body) - 1)]


def _name(written: str) -> str:
    """A group's name is an identifier, read by code point, in which `\\u` escapes count. Else it is empty."""
    with contextlib.suppress(ValueError, OverflowError):
        name = _js.joined(_NAME_ESCAPE.sub(lambda escape: chr(int(escape[1] or escape[2], 16)), written))
        if re.fullmatch(r"[$A-Za-z_][$\w]*", name, re.ASCII):
            return name
        import regex  # Slow to import, and only such a name needs current Unicode properties.

        if regex.fullmatch(r"[$_\p{ID_Start}][$\u200c\u200d\p{ID_Continue}]*", name):
            return name
    return ""
