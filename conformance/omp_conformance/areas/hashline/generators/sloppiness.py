"""Damage to a well-formed patch. Some of it omp forgives, and some it does not."""

import re

from .dice import Dice

_SEPARATORS = ("-", "..", "..=", "…", " ", " - ", "=", ".", "\xa0", ",", ":", "–", ".= 0", "")
_SPACES = ("  ", "\t", "\xa0", "\u3000", "\x85", "\v", "\r", "\ufeff", "\x1c", "")
_NUMBERS = ("0", "01", "+1", "99", "100000", "100002", "4294967295", "4294967296", "9" * 30, "$", "２")
_PREFIXES = ("", "", "", "-", "- ", " +", " ", "3:", "3|", " 12:", ">>> 4:", "* 5:", "- 6:", "٣:", "++")
_STRAYS = (
    *(
        "",
        "",
        " ",
        "\xa0",
        "\r",
        "# note",
        "  # note",
        "```",
        "prose",
        "+",
        "+ash",
        "+- ash",
        "- ash",
        "-ash",
    ),
    *("-", "-  a", "2:oak", "1:", " 3|elm", "02:x", "2.=3:", "1-2:", "2 3:", "2 3", "2", "2\v", "-1..+02 :"),
    *('1: "a",', "2: 'b'", "3: 1e3", "4: inf", "5: .5,,", "6: 1_0", "…", " ... ", "2-4: a … b", "2-4: a"),
    *(" [Showing lines 1-2 of 9. Use :3 to continue]", " [3 more lines in file. Use :4 to continue]"),
    *(" […4ln elided; re-read needed ranges with a]", " [Line 1 is 9KB, exceeds 5KB limit.]", " [Showing a]"),
    *("@@", "@@ -1,2 +1,2 @@", "*** Update File: a", " *** Move to: b", "*** Begin Patch", "*** End Patch"),
    *(
        "*** Abort",
        " *** Abort",
        "[*** End Patch]",
        "[*** Begin Patch]",
        "[*** Begin Patch a]",
        "[tool]",
        "[",
    ),
    *(
        "REM",
        "REM:",
        "REM a",
        "MV",
        "MV b.txt",
        "MV:c",
        "MV 'b",
        "MV ''",
        "PUT",
        "PUT 1",
        "PUT 1:",
        "PUT 2.=:",
    ),
    *("PUT <$:", "PUT $>:", "PUT >$", "PUT > $ :", "PUT 1.=*:", "PUT 1.=2*:", "put 1:", "PUT1:", "PUT 1: a"),
    *(
        "CUT 1",
        "CUT 2:",
        "CUT >1",
        "CUT 1 @a:",
        "CUT 1@",
        f"CUT 1 @{'n' * 64}",
        f"CUT 1 @{'n' * 65}",
        "DEL 1",
    ),
)
_HEADERS = (
    *("[{path}]", "[{path}#{lower}]", "[ {path} #{tag} ]", "[{path}#{tag}] ", " [{path}#{tag}]"),
    *("['{path}'#{tag}]", '["{path}"#{tag}]', "[./{path}#{tag}]", "[up/../{path}#{tag}]", "[x/{path}#{tag}]"),
    *("[*** Update File: {path}#{tag}]", "[update:{path}#{tag} ]", "[**{path}#{tag}]", "[[{path}]#{tag}]"),
    *("[*** Begin Patch] [{path}#{tag}]", "[*** Begin Patch [{path}#{tag}]", "[a] [{path}#{tag}]"),
    *("[{path}#{tag}0]", "[{path}#12]", "[{path}#0000]", "[{path}# {tag}]", "[{path}#{tag}", "{path}#{tag}"),
    *("[#{tag}]", "[../{path}#{tag}]", "[/{path}#{tag}]", "[{path}/#{tag}]", "[:./{path}#{tag}]"),
    *("[/{path}#{tag}]\n[{path}#{tag}]", "[{path}]\n\n[{path}#{tag}]"),
)


def header(dice: Dice, path: str, tag: str) -> str:
    return dice.pick(_HEADERS).format(path=path, tag=tag, lower=tag.lower())


def damaged(dice: Dice, rows: list[str]) -> list[str]:
    rows = list(rows)
    for _ in range(dice.rarely(1, (2, 3), 3)):
        at = dice.between(0, len(rows) - 1)
        way = dice.between(0, 6)
        if way <= 1:
            rows.insert(at + 1, dice.pick(_STRAYS))
        elif way == 2:
            rows.insert(at, dice.pick(_STRAYS))
        elif way == 3:
            prefix = dice.pick(_PREFIXES)
            rows[at:] = [prefix + row[1:] if row.startswith("+") else row for row in rows[at:]]
        elif way == 4 and len(rows) > 1:
            rows[at : at + 1] = dice.pick(([], [rows[at]] * 2))
        else:
            rows[at] = _misspelt(dice, rows[at])
    return rows


def _misspelt(dice: Dice, row: str) -> str:
    if row.startswith("+"):
        return dice.pick(_PREFIXES) + row[1:]
    pattern, substitutes = dice.pick(
        (
            (r"\.=", _SEPARATORS),
            (r"\.=\d+", ("", ".=", "-")),
            (r" ", _SPACES),
            (r"^", _SPACES),
            (r"(?=[:*@]|$)|(?<=[<>])", _SPACES),
            (r":?$", (":", "", "::", " :", " @a")),
            (r"^PUT ", ("", "CUT ")),
            (r"\d+", _NUMBERS),
            (r"(?<=\.=)\d+", _NUMBERS),
        )
    )
    return re.sub(pattern, dice.pick(substitutes), row, count=1)


def sent(dice: Dice, rows: list[str]) -> str:
    """The rows as one string, perhaps wrapped, with CRLF or with a BOM."""
    before, after = dice.rarely(
        ([], [""]),
        (
            ([], []),
            (["", " "], ["", ""]),
            (["*** Begin Patch"], ["*** End Patch", "prose"]),
            (["```"], ["```"]),
        ),
        4,
    )
    return dice.rarely("", ("\ufeff",), 16) + dice.rarely("\n", ("\r\n", "\r\r\n"), 10).join(before + rows + after)
