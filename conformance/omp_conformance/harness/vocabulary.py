"""What a plugin calls its tools and options, where that is not what the bridge calls them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, TypeVar

import yaml

from .launch import AgentError

T = TypeVar("T")

OPTIONS = (
    *("enabled", "inject", "root", "writeEnabled", "evictionPolicy", "sectionOrder"),
    *("lockTimeoutMs", "requireApproval", "ledger", "maxPageLines"),
)
_WORDS = {
    "tools": ("learn", "memory_read"),
    "arguments": ("memory", "context", "offset", "limit"),
    "options": OPTIONS,
    "values": ("refuse", "omp-parity"),
}
_OPTIONAL = ("tools", "options")


class Lacking(Exception):
    """The plugin's author has said that it has no such tool or option."""


@dataclass(frozen=True)
class Vocabulary:
    words: Mapping[str, str | None] = field(default_factory=dict)
    """The plugin's word for each of ours that differs; None for a thing that it lacks."""

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            groups = yaml.safe_load(path.read_bytes()) or {}
        except (OSError, yaml.YAMLError) as error:
            raise AgentError(f"cannot read the plugin's names from {path}: {error}") from error
        if not isinstance(groups, dict) or not all(key in _WORDS and type(groups[key]) is dict for key in groups):
            raise AgentError(f"{path} must be a mapping of mappings, with no other keys than {', '.join(_WORDS)}")
        for group, words in groups.items():
            for ours, theirs in words.items():
                if ours not in _WORDS[group]:
                    raise AgentError(f"{path}: {group}: {ours} is not one of {', '.join(_WORDS[group])}")
                if not (isinstance(theirs, str) or (theirs is None and group in _OPTIONAL)):
                    raise AgentError(f"{path}: {group}: {ours} must be a name{' or null' * (group in _OPTIONAL)}")
        return cls({ours: theirs for words in groups.values() for ours, theirs in words.items()})

    def has(self, ours: str) -> bool:
        return self.words.get(ours, ours) is not None

    def word(self, ours: str) -> str:
        if (theirs := self.words.get(ours, ours)) is None:
            raise Lacking("the plugin only reads" if ours == "learn" else f"the plugin has no `{ours}`")
        return theirs

    def arguments(self, ours: Mapping[str, T | None]) -> dict[str, T]:
        return {self.word(name): value for name, value in ours.items() if value is not None}

    def options(self, ours: Mapping[str, object]) -> dict[str, object]:
        return {
            self.word(name): self.word(str(value)) if name == "evictionPolicy" else value
            for name, value in ours.items()
        }
