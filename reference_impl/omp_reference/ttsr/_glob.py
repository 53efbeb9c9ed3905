"""Globs as Bun reads them.

Answers to `Bun.Glob.match`, as `TtsrManager.matchesGlob` calls it in omp's `export/ttsr.ts`. A glob is tried on
the whole path, with backslashes as slashes, and then on its last part. `*` and `?` stay within one part, and `**`
crosses folders only where it is a whole part. Letter case counts.

The matcher follows every reading of the glob at once, as pairs of a place in the glob and a place in the
text. A search visits no pair twice, so no number of stars or braces makes it take exponential time.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

_RANGE = re.compile(r"\{(-?[0-9]{1,18})\.\.(-?[0-9]{1,18})(?:\.\.-?([0-9]{1,18}))?\}")
_LETTERS = re.compile(r"\{([a-zA-Z])\.\.([a-zA-Z])(?:\.\.-?([0-9]{1,18}))?\}")
_CLASS = r"\[[!^]?+(?:\\.|[^\\])(?:\\.|[^\]\\])*\]"
_TOKEN = re.compile(
    rf"[@?*+!]\(|\*\*(?!\()(?:/\*\*(?![^/]))*|\\.|{_CLASS}|{_RANGE.pattern}|{_LETTERS.pattern}|.",
    re.DOTALL,
)
_MEMBER = re.compile(r"(\\.|.)(?:-(\\.|.))?", re.DOTALL)
_ESCAPES = {"b": "\b", "n": "\n", "r": "\r", "t": "\t"}
_GROUPS = {"{": (",", "}")} | {f"{sign}(": ("|", ")") for sign in "@?*+!"}
"""By opening token: what parts the branches, and what closes them."""

_Place = tuple[int, int, bool]
"""In the glob and in the text, and whether a group has begun another round at this place in the text."""


@dataclass
class _Search:
    text: str
    backs_out: bool
    entered: bool = False
    barred: dict[_Place, bool] = field(default_factory=dict)


class Glob:
    """`*`, `**`, `?`, `[a-z]`, `{a,b}`, `{1..9}`, `@(a|b)` and its kin, backslash escapes and a leading `!`.

    A leading dot is an ordinary character, and so is a bracket that is never closed.
    """

    def __init__(self, pattern: str) -> None:
        body = re.sub(r"\A(?:!(?!\())*", "", pattern)
        self._negated = (len(pattern) - len(body)) % 2 == 1
        self._branches: dict[int, list[int]] = {}
        """By opening token: where each branch starts and, last, what follows the group."""
        self._opener: dict[int, int] = {}
        """By the token that ends a branch: the one that opens its group."""
        while unclosed := self._read(body):
            body = "".join(
                f"{token[:-1]}\\{token[-1]}" if index in unclosed else token for index, token in enumerate(self._tokens)
            )

    def matches(self, text: str) -> bool:
        """Bun never goes back to a star from beyond the next star or `/`, unless it has entered a group or a range."""
        hasty = _Search(text, backs_out=False)
        found = self._reaches_end([(0, 0, False)], hasty)
        if hasty.entered and not found:
            found = self._reaches_end([(0, 0, False)], _Search(text, backs_out=True))
        return found != self._negated

    def matches_path(self, path: str) -> bool:
        """Whether the glob fits the whole path or its last part."""
        path = path.replace("\\", "/")
        return self.matches(path) or self.matches(path.rpartition("/")[2])

    def _read(self, body: str) -> set[int]:
        """Split the glob into tokens and groups. Returns the tokens that open or part a group in vain."""
        self._tokens = tokens = [match[0] for match in _TOKEN.finditer(body)]
        self._branches, self._opener = {}, {}
        unclosed: list[list[int]] = []
        awaited: Counter[str] = Counter()
        vain: set[int] = set()
        for index, token in enumerate(tokens):
            if token in _GROUPS:
                unclosed.append([index])
                awaited[_GROUPS[token][1]] += 1
            elif unclosed and token in (",", "|"):
                unclosed[-1].append(index)
            while awaited[token]:  # It closes the last group of its kind, and cuts off those that were opened since.
                opener, *marks = unclosed.pop()
                divider, closer = _GROUPS[tokens[opener]]
                awaited[closer] -= 1
                if closer == token:
                    ends = [*(mark for mark in marks if tokens[mark] == divider), index]
                    self._branches[opener] = [mark + 1 for mark in (opener, *ends)]
                    self._opener |= dict.fromkeys(ends, opener)
                    break
                vain |= {opener, *marks}
        return vain.union(*unclosed)

    def _reaches_end(self, todo: list[_Place], search: _Search) -> bool:
        seen, text = set(todo), search.text
        while todo:
            index, place, repeated = here = todo.pop()
            if index < len(self._tokens):
                search.entered = search.entered or self._enters(index, text[place : place + 1])
                moves = self._group_moves(here, search) or [
                    (target, end, repeated and end == place) for target, end in self._moves(index, place, search)
                ]
                fresh = set(moves) - seen
                seen |= fresh
                todo += fresh
            elif place == len(text):
                return True
        return False

    def _enters(self, index: int, char: str) -> bool:
        """A group that is not optional is passed by if each branch begins with a letter or class that does not fit."""
        if index not in self._branches:
            return self._tokens[index][0] == "{"
        firsts = (self._tokens[start] for start in self._branches[index][:-1])
        return self._tokens[index][0] in "?*!" or any(
            first[0] in "?*{},|)" or first in _GROUPS or (char and _accepts(first, char)) for first in firsts
        )

    def _group_moves(self, here: _Place, search: _Search) -> list[_Place]:
        """The moves at a token that opens a group or ends a branch. Other tokens have none."""
        index, place, repeated = here
        opener = self._opener.get(index, index)
        if opener not in self._branches:
            return []
        sign = self._tokens[opener][0]
        *starts, after = [(target, place, repeated) for target in self._branches[opener]]
        if index != opener:
            # Only the first round may be empty and yet be followed by another. A `!(…)` in the group can tell.
            again = sign in "*+" and not repeated
            return [after, *((start[0], place, True) for start in starts if again)]
        if sign != "!":
            return [after, *starts] if sign in "*?" else starts
        # `!(…)` is a star, unless a branch and the rest of the glob fit from here.
        text, barred = search.text, search.barred
        if here not in barred:
            barred[here] = False
            barred[here] = self._reaches_end(starts, search)
        stop = len(text) if (slash := text.find("/", place)) < 0 else slash
        return [here] if barred[here] else [after, *((after[0], end + 1, False) for end in range(place, stop))]

    def _moves(self, index: int, place: int, search: _Search) -> Iterator[tuple[int, int]]:
        text = search.text
        token, char = self._tokens[index], text[place : place + 1]
        if self._is_whole_part(index):
            after = self._after(index)
            if after == len(self._tokens):
                yield after, len(text)
                return
            if char or self._tokens[index + 1 :] != ["/", "*"]:  # A closing `**/*` wants a name.
                yield after + 1, place
            if (slash := text.find("/", place)) >= 0:
                yield index, slash + 1
        elif token[0] == "*":
            yield index + 1, place
            if char not in ("", "/") and (search.backs_out or not self._is_past_star(index + 1, place, text)):
                yield index, place + 1
        else:
            yield from ((index + 1, end) for end in _ends(token, text, place))

    def _is_past_star(self, index: int, place: int, text: str) -> bool:
        """Whether the text fits from here up to another star or past a `/`, before the first group."""
        for token in self._tokens[index : min(self._branches, default=None)]:
            if token[0] == "*" or (token == "/" and text.startswith("/", place)):
                return True
            if not (ends := _ends(token, text, place)):
                break
            place = ends[0]
        return False

    def _is_whole_part(self, index: int) -> bool:
        """Whether the token is a `**` between slashes or ends, which alone crosses folders."""
        tokens = self._tokens
        if not tokens[index].startswith("**") or tokens[self._after(index) :][:1] not in ([], ["/"]):
            return False
        if "/" in tokens[index]:  # `**/**`
            return True
        while index in self._branches.get(opener := self._opener.get(index - 1, index - 1), [])[:-1]:
            if tokens[index + 1] == "/":
                return True
            index = opener
        return index == 0 or tokens[index - 1].endswith("/")

    def _after(self, index: int) -> int:
        """The next token, which for the last of a branch lies beyond its group."""
        index += 1
        while index in self._opener:
            index = self._branches[self._opener[index]][-1]
        return index


def _ends(token: str, text: str, place: int) -> list[int]:
    """Where a token that is neither star nor group can end, if it starts at `place`."""
    if numbers := _RANGE.fullmatch(token):
        digits = re.match("(?:-?[0-9]{1,18})?", text[place : place + 19])
        ends = range(place + 1, place + 1 + len(digits[0] if digits else ""))
        return [end for end in ends if _is_counted(text[place:end], *numbers.groups("1"))]
    return [place + 1] if place < len(text) and _accepts(token, text[place]) else []


def _is_counted(number: str, first: str, last: str, step: str) -> bool:
    """Whether counting from `first` to `last` writes this number. A leading zero pads all to one width."""
    if number == "-":
        return False
    padded = any(re.match("-?0.", end) for end in (first, last))
    value, (low, high) = int(number), sorted([int(first), int(last)])
    written = str(value).zfill(max(len(first), len(last)) if padded else 0)
    return number == written and low <= value <= high and (value - int(first)) % (int(step) or 1) == 0


def _accepts(token: str, char: str) -> bool:
    if token == "?":
        return char != "/"
    if len(token) <= 2:
        return char == _literal(token)
    if letters := _LETTERS.fullmatch(token):
        first, last, step = letters.groups("1")
        return min(first, last) <= char <= max(first, last) and (ord(char) - ord(first)) % (int(step) or 1) == 0
    negated = token[1] in "!^"
    members = _MEMBER.findall(token[1 + negated : -1])
    return any(_literal(low) <= char <= _literal(high or low) for low, high in members) != negated


def _literal(token: str) -> str:
    return _ESCAPES.get(token[1], token[1]) if len(token) == 2 else token
