"""Why a patch is not applied, and the limits that keep a hostile one cheap.

Upstream refuses with a message alone (`EditError` in pi-edit's error.rs). The kinds and the limits are our own.
"""

from typing import Literal

Kind = Literal[
    "syntax",
    "missing_tag",
    "conflict",
    "bad_path",
    "missing_file",
    "protected_file",
    "stale",
    "unseen",
    "out_of_range",
    "no_block",
    "no_grammar",
    "notebook",
    "register",
    "ambiguous",
    "no_change",
    "too_large",
]

MAX_CHARACTERS = 16_000_000
"""The longest patch or file."""

_FREE_STEPS = 4_000_000
_STEPS_PER_CHARACTER = 4


class Refusal(Exception):
    """The patch was not applied, and no file changes. `kind` is stable; the message is for people."""

    def __init__(self, kind: Kind, message: str) -> None:
        super().__init__(kind, message)
        self.kind = kind
        self.message = message

    def __str__(self) -> str:
        return self.message


class Budget:
    """Caps the work that can outgrow the input: diffing, pasting, and parsing one trial after another.

    A step is about one turn of a Python loop. Each input pays for a few passes over itself.
    """

    def __init__(self) -> None:
        self._steps = _FREE_STEPS

    def admit(self, text: str, name: str) -> None:
        if len(text) > MAX_CHARACTERS:
            raise Refusal("too_large", f"{name} is longer than {MAX_CHARACTERS:,} characters")
        self._steps += _STEPS_PER_CHARACTER * len(text)

    def spend(self, steps: int, task: str) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise Refusal("too_large", f"{task} takes too much work; read the file again and send less at once")
