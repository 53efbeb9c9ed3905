"""The edits about which people have reported bugs: each gets the bounds of a nested construct a little wrong."""

from omp_conformance.protocol.messages import Json
from omp_reference.hashline import tag

from .dice import Dice
from .nests import misplaced

_NESTS = {
    "a.js": ("", "if (ready{n}) {{", "show({n});", "}}", ""),
    "a.swift": ("", "Group{n} {{", 'Label("{n}")', "}}", ""),
    "a.tsx": ("const Card = () => (", "<article id='{n}'>", "<b>{n}</b>", "</article>", ");"),
    "a.py": ("LIMITS = {", '"k{n}": {{', '"max{n}": {n},', "}},", "}"),
    "a.txt": ("", "k{n} [", "item {n}", "]", ""),
}
"""By file: its first line, then an opener, a row and a closer, and its last line."""


def mishap(dice: Dice) -> Json:
    return _reported(dice) if dice.one_in(4) else misplaced(dice)


def _reported(dice: Dice) -> Json:
    path = dice.pick([*_NESTS])
    top, opener, row, closer, bottom = _NESTS[path]
    depth, step = dice.between(1, 3), dice.pick(("  ", "    ", "\t"))
    margins = [step * (level + bool(top)) for level in range(depth + 1)]
    lines = [top] * bool(top) + [margins[n] + opener.format(n=n) for n in range(depth)]
    opens = len(lines)
    lines += [margins[depth] + row.format(n=n) for n in range(dice.between(1, 3))]
    closes = len(lines) + 1
    lines += [margins[n] + closer.format() for n in reversed(range(depth))] + [bottom or row.format(n=8)]
    inner, outer = (f"+{margins[level]}{row.format(n=9)}" for level in (depth, depth - 1))
    to = dice.rarely(".=", (".",), 6)
    hunks = dice.pick(
        (
            [f"CUT {opens}{to}{opens}", f"PUT {opens + 1}{to}{closes}:", outer],  # The opener goes in another hunk.
            [f"PUT {closes - 1}{to}{closes - 1}:", inner, f"+{lines[closes - 1]}"],  # The closer is repeated.
            [f"PUT {closes}{to}{closes}:", inner],  # A row takes the closer's place.
            [f"PUT {opens}{to}{opens}:", outer],  # A row takes the opener's.
        )
    )
    read = "".join(f"{line}\n" for line in lines)
    files = {path: dice.rarely("", ("\n", "\n\n"), 4) + read}
    if dice.one_in(8):  # The patch names the file's namesake in another folder.
        files = {path: "other\n", f"sub/{path}": read}
    return {"files": files, "seen": {[*files][-1]: read}, "patch": "\n".join([f"[{path}#{tag(read)}]", *hunks, ""])}
