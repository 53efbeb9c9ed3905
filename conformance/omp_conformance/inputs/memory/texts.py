"""Generators of text: near secrets, and characters on which JavaScript and Python differ."""

import string

from hypothesis import strategies as st

from omp_conformance.inputs.hints import Hints

BLANKS = [
    *" \t\n\r\v\f\x00\x1c\x1f\x7f\x85\x9f\xa0\xad",
    *"\u1680\u180e\u2000\u200a\u200b\u200d\u2028\u2029\u202e\u202f\u205f\u2060\u2065\u3000\ufeff",
    *"\U00013438\U00013439\U0001343f\U00013440\U000e0001\U000e007f",
    "\r\n",
    "  ",
]
WIDE = [
    "é",
    "e\u0301",
    "项目",
    "😀",
    "👩‍💻",
    "\ud83d",
    "\ude00",
    "\udb40",
    "\udc01",
    "\ufffd",
    "٣",
    "Ａ",
    "ſ",
    "İ",
]
MARKUP = [
    "<",
    ">",
    "`",
    "~",
    "~~",
    "~~~",
    "```",
    "~<~",
    "</a>",
    "- ",
    "-",
    "_",
    ".",
    "|",
    "$&",
    "\\1",
    "{{x}}",
]
PLAIN = ["a", "b", "use tabs", "Z", "0"]

KEYWORDS = ("sk", "pk", "rk", "tok", "key", "token", "secret", "password", "Token", "KEY", "task", "pass")
PREFIXES = (
    *("AKIA", "ASIA", "AIza", "npm_", "github_pat_"),
    *(f"gh{letter}_" for letter in "pousrx"),
    *(f"xox{letter}-" for letter in "baprsc"),
)
_ALPHABETS = [
    "a",
    "a1",
    "A",
    "A1",
    "1",
    "aZ",
    "z9",
    "z0",
    "AZ09",
    "aZ09z",
    "a_",
    "a-",
    string.ascii_letters + string.digits,
]
_NEIGHBOURS = "/:@[`{,^.é"
"""The characters just outside the ranges of digits and letters."""


def atoms() -> st.SearchStrategy[str]:
    return st.one_of([st.sampled_from(pool) for pool in (PLAIN, MARKUP, BLANKS, WIDE)])


def filler(alphabet: str, size: int) -> str:
    return (alphabet * (size // len(alphabet) + 1))[:size]


def runs(hints: Hints) -> st.SearchStrategy[str]:
    """Letters and digits, about as many as some rule asks for."""
    return st.builds(filler, st.sampled_from(_ALPHABETS), hints.sizes(1, 10, 12, 16, 20, 30, 40, most=200))


def look_alikes() -> st.SearchStrategy[str]:
    """Hashes, ids and paths, which look as random as a credential."""
    digits = st.binary(min_size=20, max_size=20).map(bytes.hex)
    forms = st.sampled_from(["{}", "{:.8}", "sha1:{}", "/v2/accounts/{:.12}/owner/", "STAGE_LEVEL_1/2/{:.3}"])
    return st.builds(str.format, forms, digits) | st.uuids().map(str)


def near_secrets(hints: Hints) -> st.SearchStrategy[str]:
    run = runs(hints)
    link = st.sampled_from(["-", "_", "", "--", "=", " ", "-a-", "_1_"])
    part = st.builds(filler, st.sampled_from(["a", "a1", "-", "Z_"]), hints.sizes(16, 16, most=40))
    return st.one_of(
        _joined(hints.words(*KEYWORDS), link, run),
        _joined(hints.words(*KEYWORDS), link, run, st.sampled_from(["-", "_", "-key-", *_NEIGHBOURS]), run),
        _joined(hints.words(*PREFIXES), run),
        st.lists(part, min_size=2, max_size=6).map(".".join),
        hints.matches(),
        look_alikes(),
    )


def secret_texts(hints: Hints) -> st.SearchStrategy[str]:
    """Near secrets that touch, overlap and interrupt each other."""
    glue = st.sampled_from(["", " ", "-", "_", ".", "a", "1", "\n", *_NEIGHBOURS])
    pairs = st.lists(st.tuples(glue, near_secrets(hints)), min_size=1, max_size=3)
    return st.builds(lambda drawn, end: "".join(map("".join, drawn)) + end, pairs, glue)


def odd_texts(hints: Hints) -> st.SearchStrategy[str]:
    """Short text of any kind."""
    atom = atoms()
    # Cleaning comes before redaction, so a delimiter inside a secret does not save it.
    split = st.builds(
        lambda secret, at, mark: secret[:at] + mark + secret[at:],
        near_secrets(hints),
        st.integers(0, 12),
        st.sampled_from(["", "<", "`", "\u200b"]),
    )
    parts = st.one_of(atom, atom.map(str), st.characters(), hints.words(*PLAIN), split)
    return st.lists(parts, max_size=6).map("".join)


def padded(hints: Hints, sizes: st.SearchStrategy[int]) -> st.SearchStrategy[str]:
    """Filler up to just before a threshold, then something awkward lying across it."""

    def build(unit: str, size: int, back: int, tail: str) -> str:
        width = len(unit.encode("utf-16-le")) // 2
        room = max(0, size - back)
        return "x" * (room % width) + unit * (room // width) + tail

    across = st.one_of(st.sampled_from(["", "y", " y", "😀", "\ud83d", "\ud83dy", "\ude00y"]), odd_texts(hints))
    return st.builds(build, st.sampled_from(["x", "x", "项", "😀"]), sizes, st.sampled_from([0, 1, 2, 8]), across)


def _joined(*parts: st.SearchStrategy[str]) -> st.SearchStrategy[str]:
    return st.tuples(*parts).map("".join)
