"""Tables of regexes and texts. Both are made of so few letters that about every fifth pair matches."""

import re
from random import Random

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json

from .tables import RULES, table

_ATOMS = [*"aaabbb.", "A", r"\w", "[^a]", "[ab]"]
_EDGES = ["^", "$", r"\b", r"\B"]
_OPENERS = ["(", "(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?i:", "(?m:", "(?s:"]
_REPEATS = [""] * 12 + ["*", "+", "?", "*?", "+?", "??", "{2}", "{3}", "{1,2}", "{2,}", "{0,2}", "{1,3}?"]
_FRAMES = ["^(?:#)!", "^(?:#)!", "^(?:#)!", "^(?:#)$", "(?:#)!", "b(?:#)a", "(?i)^(?:#)!"]
_CAPTURES = [
    "(#)@", "(#)#@", "(#)@#", "(#)(#)@@", "(#)@+", "(?:(#)|#)+@", "(?:(#)@){1,2}", "(?:@(#))+", "(#|)*@", "(#@)",
    "(?=(#))@#", "(?=(#)#)@", "(?=(#)*)@#", "(?=(#|#))#@", "(?!(#)@)#", "(#)(?=#@)#", "(#)(?!@)#", "(#)(?!#@$).*",
    ".+(?<=(#))@", ".+(?<=(#)#)@", ".+(?<=@(#))", ".+(?<!@(#))", "(#).*(?<=@)", "(#).*(?<!#@)", "(#)(?i:@)",
    "(#).*(?<=(?=@)#)", "(.)(?=.*(?!@)#).*",
]  # fmt: skip
"""`#` stands for any regex, and `@` for a backreference."""

_UNITS = "\0\x01\x07\b\t\n\v\f\r\x0e\x11\x1f !,-/019:@ABZ[\\]^_`abcz{\x7f\x80µÉéÿıŉſǅΜσς\u212a\ud800\udfff\uffff"
_ASTRAL = "\U00010000\U000103ff\U00010400\U0010ffff"
_ESCAPES = [
    *[f"\\{letter}" for letter in "dDsSwWbBtnvfrcXk-]^0178"], r"\cA", r"\cz", r"\c1", r"\c_", r"\07", r"\101", r"\377",
    r"\400", r"\x41", r"\xfF", r"\x4", r"\u00C9", r"\ud800", r"\udbff", r"\udc00", r"\udfff", r"\uffff", r"\u00e",
]  # fmt: skip

_SYNTAX = [
    *"ab|*+?{}[]^$", "(a)", "(b)", "(?:a|b)", "(?=a)", "(?!a)", "(?<=a)", "(?<!a)", r"\b", r"\B", "{1}", "{1,}",
    "{2,1}", "{1,1}", "{0}", "*?", r"\1", r"\2", r"\10", r"\k", r"\k<n>", r"\k<N>", r"\k<é>", r"\k<\u006E>", r"\k<\h",
    r"\k<a\h", r"\k<1\h", r"\k<\u{6E}\h", r"[\k]", r"[\\k]", "[b-a]", "[a-a]", "[(]", "(?<n>a)", "(?<n>b)",
    "(?<n>a)|", "(?<N>b)", "(?<$_1>a)", "(?<1>a)", "(?<>a)", "(?<é>a)", "(?<_é·>a)", "(?<·>a)", "(?<a-b>a)",
    r"(?<\u{6E}>b)", "(?<𐐀>a)", r"(?<\u{110000}>a)", "(?i:A)", "(?-i:A)", "(?i-:A)", "(?-:a)", "(?ii:a)", "(?i-i:a)",
    "(?ms-i:a)", "(?I:a)", "(", ")",
]  # fmt: skip
_NESTS = ["#", "#", "#", "(#)#", "#(?:#|#)", "(?:#|#)#", "(?<n>#)", "(?:(#))#", "(?i:#)"]
_SYNTAX_TEXTS = ["z", "a", "A", "b", "aa", "ab", "bb", "aba", "abb", "ak<n>"]


def tables() -> st.SearchStrategy[Json]:
    kinds = [_nested, _nested, _backreferences, _backreferences, _backreferences, _classes, _syntax]
    return st.randoms(use_true_random=True).map(lambda random: random.choice(kinds)(random))


def _nested(random: Random) -> Json:
    """Loops, alternatives and lookarounds inside one another."""
    return _streamed(random, [_framed(random, _sequence(random, 2)) for _ in range(RULES)])


def _backreferences(random: Random) -> Json:
    """What a group holds depends on the order of the search, on its direction, and on the rounds of a loop."""
    patterns = []
    for shape in random.choices(_CAPTURES, k=RULES):
        pattern = re.sub("#", lambda _: _sequence(random, random.choice((0, 0, 1))), shape)
        groups = len(re.findall(r"\((?!\?)", pattern))
        first, *rest = pattern.split("@")
        patterns.append(_framed(random, first + "".join(f"\\{random.randint(1, groups)}{part}" for part in rest)))
    return _streamed(random, patterns)


def _framed(random: Random, pattern: str) -> str:
    return random.choice(_FRAMES).replace("#", pattern)


def _sequence(random: Random, depth: int) -> str:
    return "".join(_term(random, depth) for _ in range(random.choice((1, 1, 2, 3) if depth > 1 else (1, 1, 2))))


def _term(random: Random, depth: int) -> str:
    roll = random.random()
    if roll < 0.08:
        return random.choice(_EDGES)
    if roll < 0.5 or not depth:
        return random.choice(_ATOMS) + random.choice(_REPEATS[6:])
    opener = random.choice(_OPENERS)
    inside = "|".join(_sequence(random, depth - 1) for _ in range(random.choice((1, 1, 2, 3))))
    return f"{opener}{inside})" + ("" if "<" in opener else random.choice(_REPEATS))


def _streamed(random: Random, patterns: list[str]) -> Json:
    """Most texts arrive a character at a time, so a search must also know what may yet come."""
    replies = []
    for _ in range(12):
        text = "".join(random.choices(random.choice(["a", "ab", "ab", "aab", "aaabbA \n"]), k=random.randint(1, 3)))
        text += random.choice(["", text, text, text.swapcase(), f"b{text}", text[::-1]]) + random.choice("!!!!a")
        replies.append([{"text": chunk} for chunk in random.choice([[text], list(text), list(text)])])
    return table(({"condition": pattern} for pattern in patterns), replies)


def _classes(random: Random) -> Json:
    """Classes and escapes, against the characters at the ends of their ranges and next to those."""
    units = random.sample(_UNITS, 24)

    def member() -> str:
        ends = "-".join(f"\\u{ord(unit):04x}" for unit in sorted(random.sample(units, 2)))
        return random.choice([ends, "-", f"\\u{ord(random.choice(units)):04X}", *random.sample(_ESCAPES, 2)])

    patterns = []
    for _ in range(RULES):
        members = "".join(member() for _ in range(random.randint(1, 3)))
        pattern = random.choice([f"[{members}]", f"[{members}]", f"[^{members}]", random.choice(_ESCAPES)])
        patterns.append(random.choice(["", "", "(?i)"]) + pattern)
    return table(({"condition": pattern} for pattern in patterns), ([{"text": one}] for one in (*units, *_ASTRAL)))


def _syntax(random: Random) -> Json:
    """Patterns that may not compile. One that does fires on `z`."""

    def pieces(_: object) -> str:
        return "".join(random.choices(_SYNTAX, k=random.choice((1, 1, 2))))

    patterns = [re.sub("#", pieces, random.choice(_NESTS)) for _ in range(2 * RULES)]
    return table(
        ({"condition": f"z|^(?:{pattern})$"} for pattern in patterns), ([{"text": one}] for one in _SYNTAX_TEXTS)
    )
