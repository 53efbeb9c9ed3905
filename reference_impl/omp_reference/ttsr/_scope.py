"""Which streams a rule watches.

Answers to `TtsrManager.buildScope`, `parseToolScopeToken` and `matchesScope` in omp's `export/ttsr.ts`, and to
`splitScopeTokens` in `capability/rule.ts`.

A scope is a list of words, in any letter case. `text` and `thinking` name those streams, and `tool` or `toolcall`
the calls of every tool. Any other word names one tool, with or without `tool:` before it, so a misspelt word
watches nothing. A glob in parentheses after a tool limits it to calls that name such a file. A rule without a
scope watches text and tools, but not thinking.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from omp_reference import _js
from omp_reference.ttsr._glob import Glob

Source = Literal["text", "thinking", "tool"]

_TOOL_WORD = re.compile(r"(?:tool:([-\w]+)|tool|([-\w]+))(?:\(([^)]+)\))?", re.ASCII | re.IGNORECASE)
_QUOTED_OR_CHAR = re.compile(r"""(["']).*?(?:(?<!\\)\1|\Z)|.""", re.DOTALL)
_OPENER = {")": "(", "]": "[", "}": "{"}


@dataclass(frozen=True)
class Stream:
    """Where some output comes from. `paths` are all the spellings of the files that a tool call names."""

    source: Source
    tool: str | None = None
    paths: tuple[str, ...] = ()


@dataclass(frozen=True)
class Watch:
    """One word of a scope. No tool means any tool, and no glob any file or none."""

    source: Source
    tool: str | None = None
    glob: Glob | None = None

    def covers(self, stream: Stream) -> bool:
        return (
            self.source == stream.source
            and self.tool in (None, _js.lower(_js.trim(stream.tool or "")))
            and (self.glob is None or any(map(self.glob.matches_path, stream.paths)))
        )


def read_scope(words: list[str]) -> tuple[Watch, ...]:
    """What the words watch. A word that cannot be read is dropped; no words at all mean prose and tools."""
    return tuple(filter(None, map(_watch, words or ["text", "tool"])))


def split_words(items: Iterable[str]) -> list[str]:
    """The comma-separated words of each item, less their quotes. Brackets and quotes protect a comma."""
    words = (_js.trim(word) for item in items for word in _split(item))
    return list(filter(None, map(_unquoted, words)))


def _watch(word: str) -> Watch | None:
    match _js.lower(word):
        case "text":
            return Watch("text")
        case "thinking":
            return Watch("thinking")
        case "toolcall":
            return Watch("tool")
    parts = _TOOL_WORD.fullmatch(word)
    if not parts:
        return None
    tool, pattern = parts[1] or parts[2], _js.trim(parts[3] or "")
    return Watch("tool", tool and tool.lower(), Glob(pattern) if pattern else None)


def _split(item: str) -> Iterator[str]:
    depths = dict.fromkeys("([{", 0)
    start = 0
    for match in _QUOTED_OR_CHAR.finditer(item):
        piece = match[0]
        if piece in depths:
            depths[piece] += 1
        elif piece in _OPENER and depths[_OPENER[piece]]:
            depths[_OPENER[piece]] -= 1
        elif piece == "," and not any(depths.values()):
            yield item[start : match.start()]
            start = match.end()
    yield item[start:]


def _unquoted(word: str) -> str:
    return _js.trim(word[1:-1]) if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'" else word
