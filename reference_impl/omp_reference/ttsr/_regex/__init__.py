"""A rule's `condition`: a JavaScript regex without the `u` flag, and the search for it in a growing text.

Answers to `compileRuleCondition` in omp's `capability/rule.ts` and `TtsrManager.matchesCondition` in
`export/ttsr.ts`. One leading group of the flags `i`, `m` and `s` applies to the whole regex. Pattern and text are
read as UTF-16 units. After each chunk, omp asks whether the regex occurs in all that has arrived, so `end$` fires
if a chunk ends there.

omp searches from the start each time. The searches here go on from where they stopped, and give the same answers.
"""

import functools
import re

from omp_reference._releases import has
from omp_reference.ttsr._regex._automaton import Automaton
from omp_reference.ttsr._regex._backreferences import CapturingSearch
from omp_reference.ttsr._regex._charsets import in_units
from omp_reference.ttsr._regex._instructions import Program
from omp_reference.ttsr._regex._limits import NESTED_LOOKS, SearchLimitError
from omp_reference.ttsr._regex._pattern import compile_pattern, only_looks_ahead
from omp_reference.ttsr._regex._plain import IS_PLAIN, PlainSearch

__all__ = ["Condition", "GrowingText", "SearchLimitError"]

_FLAGS = re.compile(r"\(\?([ims]+)\)")
_compiled = functools.lru_cache(maxsize=512)(compile_pattern)


class Condition:
    """A compiled condition, which never changes. Raises ValueError for a pattern that JavaScript refuses."""

    def __init__(self, source: str, omp: str) -> None:
        self.source = source
        leading = _FLAGS.match(source)
        flags, pattern = (leading[1], source[leading.end() :]) if leading else ("", source)
        at_start = has(omp, "lookahead-only conditions are tried at the start alone") and only_looks_ahead(pattern)
        try:
            plain = "i" not in flags and IS_PLAIN(pattern)
            self.program = in_units(pattern) if plain else _compiled(pattern, flags, at_start=at_start)
        except ValueError as error:
            raise ValueError(f"{source!r} is not a JavaScript regex: {error}") from None

    def occurs_in(self, text: str) -> bool:
        """Raises SearchLimitError."""
        return GrowingText(text).has(self)


class GrowingText:
    """What one stream has said so far, with the searches that are under way in it."""

    def __init__(self, text: str = "") -> None:
        self._chunks = [text]
        self._whole: str | None = text
        """The chunks joined, if that is at hand."""
        self._searches: dict[Condition, _Progress] = {}

    def extend(self, chunk: str) -> None:
        self._chunks.append(chunk)
        self._whole = None

    def become(self, text: str) -> None:
        """Take the whole text anew. The searches go on if it only adds to the old one."""
        old = self._whole or "".join(self._chunks)
        if text.startswith(old):
            self.extend(text[len(old) :])
        else:
            self._chunks, self._searches = [text], {}
        self._whole = text

    def has(self, condition: Condition) -> bool:
        """Raises SearchLimitError, and from then on does so for this condition each time."""
        # Taken out meanwhile, so that a search which Ctrl-C leaves half done starts anew.
        progress = self._searches.pop(condition, None) or _Progress(condition.program)
        found = progress.catch_up(self._chunks)
        self._searches[condition] = progress
        if progress.given_up:
            source = condition.source[:200] + "…" * (len(condition.source) > 200)
            raise SearchLimitError(f"Gave up the search for /{source}/: {progress.given_up}")
        return found


class _Progress:
    def __init__(self, program: Program | str) -> None:
        self._chunks_read, self.given_up = 0, ""
        self._search: PlainSearch | CapturingSearch | Automaton
        if isinstance(program, str):
            self._search = PlainSearch(program)
            return
        self._search = CapturingSearch(program) if program.slots else Automaton(program)
        if program.nested_looks > NESTED_LOOKS:
            self.given_up = f"it nests more than {NESTED_LOOKS} lookarounds"

    def catch_up(self, chunks: list[str]) -> bool:
        unread, self._chunks_read = "".join(chunks[self._chunks_read :]), len(chunks)
        try:
            return not self.given_up and self._search.read(in_units(unread))
        except SearchLimitError as error:
            self.given_up = str(error)
            return False
