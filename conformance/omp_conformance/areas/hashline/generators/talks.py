"""Conversations. The model in them knows a tag only from an earlier answer, and often uses an old one."""

import random
from collections import defaultdict

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule

from omp_conformance.declarations import Ask
from omp_conformance.inputs.hints import Hints
from omp_conformance.inputs.programs import Programmer, edited_names
from omp_conformance.protocol.messages import Json, Request
from omp_reference.hashline import Refusal
from omp_reference.internal.hashline import editable
from omp_reference.internal.languages import LANGUAGES

from ..anatomy import lines_of
from ..conversation import OP
from . import notebooks, texts
from .dice import Dice
from .hunks import Author

_COMMON = [one for one in LANGUAGES if one.name in ("python", "javascript", "typescript", "go", "rust", "json", "yaml")]
_PLAIN = ("a.txt", "b.txt", "sub/a.txt")
_NAMES = (" @a", " @a", " @a", " @b", "")
_SETTINGS: tuple[Json, ...] = ({}, {"enforceSeenLines": True}, {"enforceSeenLines": True}, {"enforceSeenLines": False})
_BRACKETS = ("f(", ")", "a = [", "]", "{", "}", "'(", '"\\"{', "`(", "\\", "/* {", "*/", "// (", "# (", "a # (", "ash")
_WIDE = ("x" * 512, "x" * 513, "x" * 768, "x" * 769, "é" * 800, "x" * 767 + "😀", "\x1b[31mred\x1b[0m\ufffd")


class Talk:
    """Each turn adds a few steps, and hears omp's answers to them."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.turns_left = dice.between(3, 7)
        self.files = dict(self._file(path) for path in _PLAIN[: dice.pick((1, 1, 2, 3))])
        self.args: Json = {"files": dict(self.files), "settings": dice.pick(_SETTINGS), "steps": []}
        self.tags: dict[str, list[tuple[str, str]]] = defaultdict(list)
        """By path: the tags that were shown, each with the text that the file had then."""
        self.patches: list[str] = []
        self.cut: list[str] = []

    def turn(self, ask: Ask) -> None:
        self.turns_left -= 1
        heard, steps = len(self.args["steps"]), self._steps()
        self.args = self.args | {"steps": self.args["steps"] + steps}
        answers = (ask(Request(OP, self.args)).ok or {}).get("steps", [])
        for step, answer in zip(steps, answers[heard:], strict=False):
            changes = {step["change"]: step["text"]} if "change" in step else answer["files"]
            self.files = {path: text for path, text in (self.files | changes).items() if text is not None}
            written = [step["read"]] if "read" in step else [path for path in changes if path in self.files]
            for path, shown in zip(sorted(written), answer["shown"], strict=False):
                self.tags[path].append((shown["tag"], self.files[path]))

    def _steps(self) -> list[Json]:
        dice = self.dice
        if not self.tags:
            return [self._read(path) for path in self.files] or [self._change()]
        steps = [self._change()] if dice.one_in(4) else []
        for _ in range(dice.rarely(1, (2, 2, 5), 4)):
            self.patches.append(dice.pick(self.patches) if self.patches and dice.one_in(8) else self._patch())
            steps += [{"edit": self.patches[-1]}] * dice.rarely(1, (2, 2, 3, 4), 4)
        if dice.one_in(3):
            steps += [self._change()] * dice.between(0, 1) + [self._read(self._path())]
        return steps

    def _path(self) -> str:
        return self.dice.pick(sorted(self.files if self.files and not self.dice.one_in(12) else _PLAIN))

    def _file(self, path: str) -> tuple[str, str]:
        dice, kind = self.dice, self.dice.between(0, 11)
        if kind <= 1:
            language = dice.pick(_COMMON)
            return dice.pick(edited_names(language)), texts.saved(dice, Programmer(language, dice.source).program())
        if kind == 2:
            return "a.ipynb", notebooks.saved(dice, notebooks.cells(dice))
        if kind <= 4:
            return path, texts.saved(dice, texts.lines(dice))
        size = dice.rarely(dice.between(6, 20), (50,), 10)
        odd = _BRACKETS if kind <= 6 else _WIDE
        lines = [dice.rarely(f"{path[0]}{n}", odd, 2 if kind <= 6 else 30) for n in range(1, size)]
        return path, texts.saved(dice, lines)

    def _read(self, path: str) -> Json:
        dice, size = self.dice, len(_lines(path, self.files.get(path, "")))
        ranges = {"from": dice.between(1, size + 1)}, {"count": dice.between(1, 3)}
        return {"read": path} | dice.pick(({}, {}, *ranges, ranges[0] | ranges[1], ranges[0] | ranges[1]))

    def _change(self) -> Json:
        """Mostly a small one. Or the file is removed, or is put back as it once was."""
        dice, path = self.dice, self._path()
        earlier = [text for _, text in self.tags.get(path, [])]
        if path.endswith(".ipynb"):
            text = notebooks.saved(dice, notebooks.cells(dice))
        else:
            text = "".join(f"{line}\n" for line in texts.drifted(dice, _lines(path, self.files.get(path, ""))))
        return {"change": path, "text": dice.rarely(text, [None, *earlier], 5)}

    def _patch(self) -> str:
        paths = {self.dice.pick(sorted(self.tags)) for _ in range(self.dice.rarely(1, (2,), 5))}
        return "".join(f"{row}\n" for path in sorted(paths) for row in self._section(path))

    def _section(self, path: str) -> list[str]:
        dice = self.dice
        tag, text = dice.rarely(self.tags[path][-1], self.tags[path], 3)
        lines = _lines(path, text)
        author = Author(dice, lines, self._invented, 40 if path.endswith(".txt") else 5)
        header = f"[{dice.rarely(path, (f'./{path}', f'lost/{path}'), 16)}#{dice.rarely(tag, ('0000',), 24)}]"
        way, number = dice.between(0, 15), dice.between(1, len(lines))
        if way <= 2:
            self.cut.append(dice.pick(_NAMES))
            return [header, *author.cut(self.cut[-1])]
        if way <= 6 and self.cut:
            return [header, *author.paste(dice.rarely(self.cut[-1], self.cut + list(_NAMES), 4))]
        if way <= 8:
            return [header, f"PUT {number}.={number}:", f"+{lines[number - 1]}"]
        if way == 9:
            return [header, *dice.pick((["REM"], [f"MV {dice.pick(_PLAIN)}"], ["MV c.txt", *author.hunks()]))]
        if way == 10:
            return [header, f"CUT {number}.={min(len(lines), number + dice.between(38, 45))}"]
        return [header, *author.hunks()]

    def _invented(self) -> list[str]:
        dice = self.dice
        count = dice.rarely(1, (2, 3, 5, 6, 7), 3)
        return [dice.rarely(f"new{dice.between(0, 99)}", (texts.line(dice), *_BRACKETS[:6]), 5) for _ in range(count)]


def _lines(path: str, text: str) -> list[str]:
    try:
        return [line.rstrip("\r\n") for line in lines_of(editable(path, text).removeprefix("\ufeff"))] or [""]
    except Refusal:
        return [""]


def machine(ask: Ask, hints: Hints) -> type:
    class Talking(RuleBasedStateMachine):
        talk: Talk | None = None

        @rule(source=st.randoms(use_true_random=True))
        def turn(self, source: random.Random) -> None:
            """Each turn asks for the whole conversation again, so one that is over makes way for the next."""
            if self.talk is None or not self.talk.turns_left:
                self.talk = Talk(Dice(source))
            self.talk.turn(ask)

    return Talking
