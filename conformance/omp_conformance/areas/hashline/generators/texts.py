"""Plain files: their lines, how they are saved, and how they change behind the agent's back."""

from itertools import count

from omp_reference.hashline import tag

from .dice import Dice

_WORDS = ("ash", "birch", "cedar", "elm", "fir", "gum", "hazel", "ivy", "larch", "maple", "oak", "pine")
_AWKWARD = (
    *("", " ", "\t", "ash ", "ash\t", "ash\xa0", "\xa0", "\f", "a\vb", "a\x1cb", "a\x85", "a\u2028b", "\0"),
    *("é", "e\u0301", "😀", "字" * 200, "\ufeff", "\ufeffash", "\u3000}"),
    *("+ash", "-ash", "- ash", "[tool]", "# ash", "2:ash", "7", "PUT 1.=1:", "REM", "@@", "*** End Patch"),
)
_BRACED = (
    "{",
    "}",
    "if a {",
    "  b {",
    "  }",
    "    c",
    "    d",
    "  e",
    "  f",
    "  ]);",
    "},",
    "\tg",
    "\t}",
    "",
)


def line(dice: Dice) -> str:
    return dice.pick(dice.rarely(_WORDS, (_AWKWARD, _BRACED), 4))


def lines(dice: Dice) -> list[str]:
    """Few words give duplicates, which recovery and the repairs treat with suspicion."""
    style = dice.between(0, 5)
    if style == 0:
        return list(_WORDS[: dice.between(0, len(_WORDS))])
    if style == 1:
        return dice.several(lambda: dice.pick(("ash", "birch", "cedar", "")), 1, 14)
    if style == 2:
        return dice.several(lambda: dice.pick(_BRACED), 2, 12)
    if style == 3:
        return ["a {", *("  " + word for word in _WORDS[: dice.between(1, 4)]), "  b {", "    c", "  }", "}"]
    return dice.several(lambda: line(dice), 0, 12)


def saved(dice: Dice, content: list[str]) -> str:
    """The lines as a file: any line end or a mix, perhaps no final one, perhaps a BOM or two."""
    ends = dice.rarely(("\n",), (("\r\n",), ("\r\n",), ("\n", "\r\n"), ("\r",), ("\n", "\r", "\r\r\n")), 4)
    text = "".join(item + dice.pick(ends) for item in content)
    if dice.one_in(6):
        text = text.removesuffix("\n").removesuffix("\r")
    return dice.rarely("", ("\ufeff", "\ufeff", "\ufeff\ufeff"), 8) + text


def drifted(dice: Dice, content: list[str]) -> list[str]:
    """The lines after someone else's edits."""
    result = list(content)
    for _ in range(dice.rarely(1, (2, 3, 5), 3)):
        at = dice.rarely(dice.between(0, len(result)), (0, len(result)), 3)
        change = dice.between(0, 5)
        if change <= 1:
            result[at:at] = dice.several(lambda: dice.rarely("new", [*content, ""], 2), 1, 3)
        elif change == 2:
            del result[at : at + dice.between(1, 2)]
        elif change == 3:
            result[at : at + 1] = [line(dice)]
        elif change == 4:
            result[at : at + 1] = [item + " " for item in result[at : at + 1]]
        else:
            moved = result[at : at + dice.between(1, 3)]
            del result[at : at + len(moved)]
            to = dice.between(0, len(result))
            result[to:to] = moved
    return result


def colliding(dice: Dice, content: list[str]) -> tuple[str, str]:
    """Two texts with one tag. With 16 bits, some 300 variants of a line are enough."""
    at = dice.between(0, len(content))
    by_tag: dict[str, str] = {}
    for number in count():
        text = "\n".join([*content[:at], f"item {number}", *content[at:], ""])
        if (earlier := by_tag.setdefault(tag(text), text)) != text:
            break
    return earlier, text
