"""What the generators learn from upstream's source: its strings, patterns and numbers; and the user's files."""

import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeVar

from hypothesis import strategies as st

from omp_oracle.areas import Build
from omp_oracle.slices import Piece

from .corpus import Corpus

MAX_STRING = 60
MAX_NUMBER = 100_000

T = TypeVar("T")


@dataclass(frozen=True)
class Constants:
    strings: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()

    @classmethod
    def of(cls, pieces: Iterable[Piece], *, without: "Constants | None" = None) -> Self:
        pieces, without = list(pieces), without or cls()
        strings = {text for piece in pieces for text in piece.strings if len(text) <= MAX_STRING}
        patterns = {text for piece in pieces for text in piece.patterns}
        numbers = {int(n) for piece in pieces for n in piece.numbers if 1 < n <= MAX_NUMBER}
        return cls(
            tuple(sorted(strings - set(without.strings))),
            tuple(sorted(patterns - set(without.patterns))),
            tuple(sorted(numbers - set(without.numbers))),
        )


@dataclass(frozen=True)
class Hints:
    known: Constants = Constants()
    """From omp's own package. Its siblings' (a template engine, say) would only dilute the search."""
    changed: Constants = Constants()
    """What one of two sources has and the other lacks, in any package."""
    corpus: Corpus | None = None

    @classmethod
    def of(cls, build: Build, other: Build | None = None) -> Self:
        ours, theirs = _pieces(build), _pieces(other or build)
        shared_texts = {piece.text for piece in ours} & {piece.text for piece in theirs}
        old, new = Constants.of(ours), Constants.of(theirs)
        shared = Constants(
            tuple(set(old.strings) & set(new.strings)),
            tuple(set(old.patterns) & set(new.patterns)),
            tuple(set(old.numbers) & set(new.numbers)),
        )
        edited = [piece for piece in ours + theirs if piece.text not in shared_texts]
        own = [piece for piece in ours + theirs if piece.file.startswith("pi-coding-agent/")]
        return cls(Constants.of(own + edited), Constants.of(edited, without=shared))

    def words(self, *own: str) -> st.SearchStrategy[str]:
        """One of a generator's `own` words, or a string of upstream's; a changed one half the time."""
        usual = st.one_of([st.sampled_from(words) for words in (own, self.known.strings) if words])
        return _favouring(st.sampled_from(self.changed.strings), usual) if self.changed.strings else usual

    def matches(self) -> st.SearchStrategy[str]:
        """Text that one of upstream's regular expressions matches, or that falls one character short."""
        usual = _matches(self.known.patterns)
        return _favouring(_matches(self.changed.patterns), usual) if self.changed.patterns else usual

    def changed_matches(self) -> st.SearchStrategy[str]:
        return _matches(self.changed.patterns)

    def sizes(self, *own: int, most: int = MAX_NUMBER) -> st.SearchStrategy[int]:
        """One under, at or one over one of a generator's `own` thresholds, or a number of upstream's."""

        def around(numbers: Iterable[int]) -> list[int]:
            return [n + step for n in numbers if n <= most for step in (0, -1, 1) if n + step >= 0]

        pools = around(own), around(own), around(self.known.numbers)
        usual = st.one_of([st.sampled_from(pool) for pool in pools if pool])
        changed = around(self.changed.numbers)
        return _favouring(st.sampled_from(changed), usual) if changed else usual


def _pieces(build: Build) -> list[Piece]:
    return [piece for part in build.slices for piece in part.pieces]


def _favouring(changed: st.SearchStrategy[T], usual: st.SearchStrategy[T]) -> st.SearchStrategy[T]:
    """Each half of the time. `one_of` would flatten the two, and weigh them by their branches."""
    return st.booleans().flatmap(lambda fresh: changed if fresh else usual)


def _matches(patterns: Iterable[str]) -> st.SearchStrategy[str]:
    compiled = [pattern for pattern in map(_compile, patterns) if pattern]
    if not compiled:
        return st.just("")
    whole = st.one_of([st.from_regex(pattern, fullmatch=True, alphabet=st.characters()) for pattern in compiled])
    return st.tuples(whole, st.sampled_from([None, None, -1])).map(lambda drawn: drawn[0][: drawn[1]])


def _compile(pattern: str) -> re.Pattern[str] | None:
    """The nearest Python pattern, if there is one. It only suggests inputs, so it need not be exact."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", pattern), re.ASCII)
        except re.error:
            return None
