"""Well-formed hunks for given lines, with the slips that models make in their bodies."""

from collections.abc import Callable
from dataclasses import dataclass

from .dice import Dice

_REGISTERS = ("", " @a", " @a", " @A", " @b-_1")


@dataclass
class Author:
    """Writes the hunks of one section, as rows."""

    dice: Dice
    lines: list[str]
    invent: Callable[[], list[str]]
    """Gives new lines that suit the file."""
    block_odds: int
    """One address in this many is a block."""

    def hunks(self) -> list[str]:
        kinds = (self.replacement, self.replacement, self.insertion, self.insertion, self.cut, self.move)
        rows = []
        for _ in range(self.dice.rarely(1, (2, 2, 3, 4), 3)):
            rows += self.dice.pick(kinds)()
        return rows

    def replacement(self) -> list[str]:
        first, last = self._range()
        return [f"PUT {self._span(first, last)}:", *("+" + row for row in self._rewritten(first, last))]

    def insertion(self) -> list[str]:
        line = self._line()
        near = self.dice.rarely(line, (line - 1, line + 1, line + 2, 0), 2)
        return [f"PUT {self._gap(line)}:", *("+" + row for row in self._invented(near))]

    def cut(self, register: str = "") -> list[str]:
        return [f"CUT {self._span(*self._range())}{register}"]

    def paste(self, register: str) -> list[str]:
        over = self.dice.one_in(4)
        return [f"PUT {self._span(*self._range()) if over else self._gap(self._line())}{register}"]

    def move(self) -> list[str]:
        register = self.register()
        rows = self.cut(register) + self.paste(self.dice.rarely(register, _REGISTERS, 8))
        return rows[::-1] if self.dice.one_in(8) else rows

    def register(self) -> str:
        return self.dice.pick(_REGISTERS)

    def _line(self) -> int:
        size = len(self.lines)
        return self.dice.rarely(self.dice.between(1, size), (size + 1, size + 1, size + 2), 16)

    def _range(self) -> tuple[int, int]:
        first = self._line()
        return first, max(first, min(first + self.dice.pick((0, 0, 1, 1, 2, 3, 5)), self._limit()))

    def _limit(self) -> int:
        return len(self.lines) + self.dice.rarely(0, (1, 1, 2), 8)

    def _span(self, first: int, last: int) -> str:
        return f"{first}*" if self.dice.one_in(self.block_odds) else f"{first}.={last}"

    def _gap(self, line: int) -> str:
        if self.dice.one_in(self.block_odds):
            return self.dice.rarely(f">{line}*", (f"<{line}*",), 8)
        return self.dice.rarely(f">{line}", (f"<{line}", f"<{line}", "<1", ">$"), 3)

    def _invented(self, near: int) -> list[str]:
        """New rows, indented like line `near`."""
        model = self.lines[near - 1] if 0 < near <= len(self.lines) else ""
        margin = model[: len(model) - len(model.lstrip(" \t"))] + self.dice.rarely("", ("  ", "\t"), 8)
        return [row and margin + row for row in self.invent()]

    def _rewritten(self, first: int, last: int) -> list[str]:
        """A body. Often it is meant for a range a line or two off: that is what the repairs are for."""
        dice = self.dice
        if not dice.one_in(2):
            return self._invented(dice.rarely(first, (first - 1, first + 1, last), 3))
        start = max(0, first - 1 + dice.rarely(0, (-1, 1, -2), 2))
        rows = self.lines[start : max(0, last + dice.rarely(0, (1, -1, 2), 2))]
        at = dice.between(0, len(rows) - 1)
        rows[at : at + dice.between(0, 1)] = self._invented(start + at + 1)
        if dice.one_in(5):
            margin = dice.pick(("  ", "    ", "\t"))
            rows = [row.removeprefix(margin) for row in rows]
        return rows
