"""Small programs in each language that omp parses, from the templates in programs.yaml."""

import functools
from pathlib import Path
from random import Random
from typing import NamedTuple

import yaml

from omp_reference.internal.javascript import well_formed
from omp_reference.internal.languages import Language, Unparsable, parse


class Templates(NamedTuple):
    step: str
    """One level of indentation."""
    comment: str
    definitions: list[str]
    statements: list[str]
    head: str = ""
    """What a file must start with."""


@functools.cache
def _templates() -> dict[str, Templates]:
    stored = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return {name: Templates(**entry) for name, entry in stored.items()}


def edited_names(language: Language) -> list[str]:
    """File names under which Hashline parses the language."""
    return [*(f"a.{word}" for word in f"{language.extensions} {language.for_edits}".split()), *language.files.split()]


def watched_names(language: Language) -> list[str]:
    """File names under which a stream rule parses the language."""
    words = dict.fromkeys(f"{language.extensions} {language.for_rules} {language.name}".split())
    return [f"a.{word}" for word in words]


def parses_by_chance(language: Language | None, text: str) -> bool:
    """CMake's grammar recovers from a syntax error in one of two ways, by memory that it has not set."""
    try:
        return language is not None and language.name == "cmake" and parse(language, well_formed(text)).has_error
    except Unparsable:
        return False


class Programmer:
    """Writes code in one language, as lines."""

    def __init__(self, language: Language, random: Random) -> None:
        self._templates = _templates()[language.name]
        self._random = random

    def program(self) -> list[str]:
        lines = self._templates.head.split("|") if self._templates.head else []
        for _ in range(self._random.randint(1, 3)):
            lines += self.definition() + self._random.choice([[], [], [""], [self._templates.comment]])
        return lines

    def definition(self) -> list[str]:
        return self._expanded(self._random.choice(self._templates.definitions), 2)

    def statement(self, levels: int = 1) -> list[str]:
        options = [one for one in self._templates.statements if levels or "%" not in one.split("|")]
        if not self._random.randrange(12):
            options = ["", self._templates.comment]
        return self._expanded(self._random.choice(options), levels - 1)

    def _expanded(self, template: str, levels: int) -> list[str]:
        lines = []
        for part in template.split("|"):
            if part != "%":
                lines.append(part)
                continue
            for _ in range(self._random.randint(1, 2)):
                lines += [line and self._templates.step + line for line in self.statement(levels)]
        return lines
