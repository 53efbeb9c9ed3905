"""JavaScript's rules for strings and for writing JSON, where they differ from Python's.

Text is an ordinary `str`. A surrogate in it is a lone one; a pair is the one character that it encodes.
`joined` restores that form after an operation that may have brought two halves together.
"""

import json
import re
import sys
from collections.abc import Mapping
from decimal import Decimal

WHITESPACE = (
    "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
"""What `\\s` matches and `trim` removes. Python adds U+001C-U+001F and U+0085, and lacks U+FEFF."""

LINE_TERMINATORS = "\n\r\u2028\u2029"
"""What `.` does not match."""

CONTROL_OR_FORMAT = (
    "\x00-\x1f\x7f-\x9f\u00ad\u0600-\u0605\u061c\u06dd\u070f\u0890\u0891\u08e2\u180e\u200b-\u200f"
    "\u202a-\u202e\u2060-\u2064\u2066-\u206f\ufeff\ufff9-\ufffb\U000110bd\U000110cd\U00013430-\U0001343f"
    "\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0001\U000e0020-\U000e007f"
)
"""Categories Cc and Cf as the inside of a character class; Python 3.11's tables miss some of them."""

_SURROGATE = re.compile("[\ud800-\udfff]")
_INDEX = re.compile("0|[1-9][0-9]{0,9}")
_NO_INDEX = 2**32 - 1

# Capitals that Unicode 18 (Bun) has and Unicode 14 (Python 3.11) lacks.
NEWER_CAPITALS = {
    0xA7CB: 0x264,
    0xA7DC: 0x19B,
    0xA7DD: 0x277,
    0xA7E2: 0x27C,
    0xAB6C: 0xAB4B,
    0xAB6D: 0xAB4C,
    **{c: c + 1 for c in (0x1C89, 0xA7CC, 0xA7CE, 0xA7D2, 0xA7D4, 0xA7DA)},
    **{c: c + 1 for c in (0x1DF40, 0x1DF48, 0x1DF4A, 0x1DF4D, 0x1DF51)},
    **{c: c + 1 for c in range(0x1DF68, 0x1DF80, 2) if c != 0x1DF70},
    **{c: c + 32 for c in range(0x10D50, 0x10D66)},
    **{c: c + 27 for c in range(0x16EA0, 0x16EB9)},
}


def trim(text: str) -> str:
    return text.strip(WHITESPACE)


def trim_start(text: str) -> str:
    return text.lstrip(WHITESPACE)


def trim_end(text: str) -> str:
    return text.rstrip(WHITESPACE)


def length(text: str) -> int:
    """The length in UTF-16 units."""
    return len(text) if text.isascii() else len(_units(text)) // 2


def cut(text: str, start: int | None = None, stop: int | None = None) -> str:
    """`text[start:stop]` counted in UTF-16 units. Cutting through a pair leaves a lone surrogate."""
    units = memoryview(_units(text)).cast("H")
    return units[start:stop].tobytes().decode("utf-16-le", "surrogatepass")


def joined(text: str) -> str:
    """The text with each high surrogate that meets a low one made into one character."""
    return cut(text) if _SURROGATE.search(text) else text


def well_formed(text: str) -> str:
    """The text as it leaves the process: each lone surrogate is U+FFFD."""
    return _SURROGATE.sub("\ufffd", joined(text))


def lower(text: str) -> str:
    """`toLowerCase`."""
    if "Σ" in text:
        import regex  # Slow to import, and only the final sigma needs current Unicode properties.

        letter = r"(?!\p{Case_Ignorable})\p{Cased}"
        text = regex.sub(rf"(?<={letter}\p{{Case_Ignorable}}*)Σ(?!\p{{Case_Ignorable}}*{letter})", "ς", text)
    return text.replace("Σ", "σ").translate(NEWER_CAPITALS).lower()


def read_text(data: bytes) -> str:
    """What `Bun.file(…).text()` makes of a file: UTF-16LE after its BOM, else UTF-8 with errors replaced."""
    if data.startswith(b"\xff\xfe") and len(data) > 2:
        return data[2 : len(data) // 2 * 2].decode("utf-16-le", "surrogatepass")
    return data.decode("utf-8-sig", "replace")


def to_bytes(text: str) -> bytes:
    """What `Bun.write` puts on disk."""
    return well_formed(text).encode()


def stringify(value: object) -> str:
    """`JSON.stringify`. Keys that could index an array come first, by number, and a lone surrogate is escaped."""
    if isinstance(value, Mapping):
        keys = sorted(value, key=_key_rank)
        members = zip(map(stringify, map(str, keys)), map(stringify, map(value.get, keys)), strict=True)
        return "{" + ",".join(map(":".join, members)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(stringify, value)) + "]"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(float(value)) if abs(value) <= sys.float_info.max else "null"
    return _SURROGATE.sub(lambda half: f"\\u{ord(half[0]):x}", joined(json.dumps(value, ensure_ascii=False)))


def _key_rank(key: object) -> int:
    return min(int(str(key)), _NO_INDEX) if _INDEX.fullmatch(str(key)) else _NO_INDEX


def _number(value: float) -> str:
    """The fewest digits that tell the double apart, with an exponent only below 1e-6 and from 1e21 on."""
    if not value:
        return "0"
    return format(Decimal(repr(value).removesuffix(".0")), "f" if 1e-6 <= abs(value) < 1e21 else "e")


def _units(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")
