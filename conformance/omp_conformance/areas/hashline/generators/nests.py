"""Small nests of constructs, and hunks that are a line or a level off. Nearly each one asks for a repair."""

from omp_conformance.protocol.messages import Json
from omp_reference.hashline import tag

from .dice import Dice

_BRACES = (("if (a{n}) {{", "}}"), ("run{n}(() => {{", "}});"), ("{{", "}}"))
_SLIPS = (0, 0, 0, 0, 1, 1, -1, -1, 2, -2)
_OPENS = ("{", "(", "[", ":")
_STYLES = {
    "a.js": ("show({n});", _BRACES),
    "b.js": ("show({n});", (*_BRACES, ("if (a{n})", ""))),
    "a.py": ("show({n})", (("if a{n}:", ""), ("def f{n}():", ""), ("with a{n}:", ""))),
    "b.py": ("{n},", (("[", "],"), ("f{n}(", "),"))),
    "a.rb": ("show({n})", (("if a{n}", "end"), ("run{n} {{", "}}"))),
    "a.txt": ("item {n}", _BRACES),
}
"""By file: a row, and the openers with their closers."""


class Nest:
    def __init__(self, dice: Dice, path: str) -> None:
        self.dice, self.step = dice, dice.pick((" ", "  ", "  ", "    ", "\t"))
        self.row, self.pairs = _STYLES[path]
        self.variety = dice.pick((30, 30, 0))
        self.lines = self.construct("", dice.between(0, 2)) + self.rows("", 0, 2)
        if dice.one_in(4):
            self.lines[:0] = self.rows("", 1, 1)
        if dice.one_in(4):
            at = dice.between(0, len(self.lines) - 1)
            line = self.lines[at]
            self.lines[at : at + 1] = dice.pick(([], ["", line], ["", line], [line.lstrip()], [f" {line}"]))

    def rows(self, margin: str, least: int, most: int) -> list[str]:
        return self.dice.several(lambda: margin + self.row.format(n=self.dice.between(0, self.variety)), least, most)

    def construct(self, margin: str, depth: int) -> list[str]:
        opener, closer = (part.format(n=self.dice.between(0, 30)) for part in self.dice.pick(self.pairs))
        inner = margin + self.step
        body = self.rows(inner, 1, 3)
        if depth:
            body = [*self.rows(inner, 0, 1), *self.construct(inner, depth - 1), *self.rows(inner, -2, 2)]
        return [margin + opener, *body, *[margin + closer] * bool(closer)]

    def margin(self, line: int) -> str:
        """That of a line, or a level or two from it."""
        text = self.lines[line - 1] if line <= len(self.lines) else ""
        own = text.removesuffix(text.lstrip())
        outer = own.removeprefix(self.step)
        return self.dice.pick((own, own, own + self.step, own + self.step, outer, outer, ""))

    def replacement(self, first: int) -> list[str]:
        """The body is often that of a range a little longer or shorter."""
        dice = self.dice
        last = min(first + dice.pick((0, 0, 1, 1, 2, 2, 3, 4)), len(self.lines))
        start, stop = (max(0, end + dice.pick(_SLIPS)) for end in (first - 1, last))
        body = self.lines[start:stop]
        at = dice.between(0, len(body) - 1)
        body[at : at + dice.pick((0, 1, 1, 2))] = self.rows(self.margin(start + at + 1), 1, 2)
        if dice.one_in(4):
            body = self.rows(self.margin(dice.pick((first, last))), 1, 3)
        return [f"PUT {first}.={last}:", *(f"+{row}" for row in body)]

    def outdented(self, first: int) -> list[str]:
        """Line for line, with most of them as they were but for the margin."""
        dice, old = self.dice, self.lines[first - 1 : first + self.dice.between(1, 4)]
        body = [dice.rarely(line, (f"{line} ", f"{line}1", "", line.lstrip()), 3) for line in old]
        return [f"PUT {first}.={first + len(old) - 1}:", *(f"+{row.removeprefix(self.step)}" for row in body)]

    def insertion(self, line: int) -> list[str]:
        dice, star = self.dice, "*" * self.dice.one_in(3)
        if star or dice.one_in(3):
            line = dice.pick([n for n, text in enumerate(self.lines, 1) if text.endswith(_OPENS)] or [line])
        margin = self.margin(line) + self.step * dice.between(0, len(star))
        body = self.rows(margin, 1, 1) if dice.one_in(2) else self.construct(margin, 0)
        if dice.one_in(4):
            more = dice.pick(([""], self.rows(margin, 1, 1), self.rows(self.margin(line), 1, 1), self.rows("\t", 1, 1)))
            body = dice.pick((body + more, more + body))
        return [f"PUT >{line}{star}:", *(f"+{row}" for row in body)]

    def hunks(self) -> list[str]:
        """A further hunk names a line that a repair of the first might have to cross."""
        dice, size = self.dice, len(self.lines)
        kinds = (self.replacement, self.replacement, self.insertion, self.insertion, self.outdented)
        rows = dice.pick(kinds)(dice.between(1, size))
        if dice.one_in(3):
            line = dice.between(1, size)
            rows += dice.pick((self.replacement(line), [f"CUT {line}.={line}"], [f"PUT <{line}:", "+"]))
        return rows


def misplaced(dice: Dice) -> Json:
    path = dice.pick([*_STYLES])
    nest = Nest(dice, path)
    text = "\n".join(nest.lines) + dice.rarely("\n", ("",), 8)
    patch = "\n".join([f"[{path}#{tag(text)}]", *nest.hunks(), ""])
    return {"files": {path: text}, "seen": {path: text}, "patch": patch}
