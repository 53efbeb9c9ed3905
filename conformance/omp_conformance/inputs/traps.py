"""Text and numbers that mean nothing to omp, but something to the language that a port is written in."""

import random

PIECES = (
    # Replacement patterns: JavaScript, Python, sed, Go, Rust.
    *("$&", "$$", "$1", "$`", "$'", "$0", "$<n>", "${1}", "\\1", "\\0", "\\g<0>", "&"),
    # Format strings and templates.
    *("%s", "%d", "%%", "%(a)s", "100%", "{0}", "{}", "{a}", "{{a}}", "{{{a}}}", "{{#if a}}", "${a}", "#{a}", "<%=a%>"),
    # Shells, paths and globs.
    *("$HOME", "%PATH%", "$(id)", "`id`", "~", ";", "|", "*", "?", "[a]", "!", "#", "'", '"'),
    # Escapes that must stay as they are written.
    *("\\", "\\\\", "\\n", "\\t", "\\u0041", "\\x41", "%20", "%2F", "+", "&amp;", "&#65;", "<b>", "]]>", "-->"),
    # Regular expressions.
    *("(", ")", "[", ".*", "^", "(?i)"),
    # Characters that end a string or a line, or that normalising and case folding change.
    *("\0", "\x1a", "\x1b[0m", "\x7f", "\t", "\f", "\x85", "\xa0", "\u2028", "\ufeff", "\ufffd", "\uffff"),
    *("e\u0301", "\xe9", "\ufb01", "\u212b", "İ", "ß", "\uff5e", "😀", "\u200d", "\u202e"),
)
"""For the inside of a text."""

NAMES = (
    *("__proto__", "constructor", "toString", "valueOf", "hasOwnProperty", "prototype", "length", "toJSON", "then"),
    *("__class__", "items", "null", "undefined", "None", "NaN", "true", "false"),
    *("0", "10", "007", "1e3", "-1", "-rf", "--help", "nul", "$HOME", "%s", "*", "~"),
)
"""For the whole of a text or a key. JavaScript moves keys that are numbers to the front of an object."""

NUMBERS = (127, 128, 255, 256, 1000, 32768, 65536, 4_194_304, 2**31 - 1, 2**31, 2**32 + 1, 2**53 - 1, 1e21, 1e-7)
IN_TEXT = (2**31, 2**32 + 1, 2**53 + 1, 2**64 + 1)
"""For the numbers that are written in a text, which a port may read into too small a type."""


def mixture(chance: random.Random, most: int) -> str:
    """Up to `most` different pieces. One text can try them all, since trimming finds the one that matters."""
    return chance.choice([" ", " ", "x"]).join(chance.sample(PIECES, min(most, len(PIECES))))
