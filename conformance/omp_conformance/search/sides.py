"""The two sides of a long search, described so that any process can open them."""

import contextlib
import functools
from dataclasses import dataclass, replace

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.inputs.corpus import Corpus
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.subjects.oracle import Oracle
from omp_oracle.upstream import Upstream

from . import allowances
from .comparison import Comparison


@dataclass(frozen=True)
class Sides:
    settings: Settings
    after: str | None = None
    """For `drift`: the omp that takes the subject's place."""
    accepted: tuple[str, ...] = ()
    """For `drift`: releases whose answers are no news."""
    corpus: Corpus | None = None


class OpenSides:
    def __init__(self, sides: Sides) -> None:
        self.sides = sides
        self.context = Context(sides.settings)
        self._until_closed = contextlib.ExitStack()
        self._until_closed.callback(self.context.close)
        self.oracle = functools.cache(self._oracle)
        self.hints = functools.cache(self._hints)

    def comparison(self, name: str) -> Comparison:
        where, sides = declarations.load(name), self.sides
        if sides.after is None:
            return allowances.comparison(self.context, where)
        excuses = {release: functools.partial(self._as_in, release) for release in sides.accepted}
        after = self.oracle(sides.after)
        return Comparison(where, after, self.context.oracle, excuses=excuses, subject_is_upstream=True)

    def close(self) -> None:
        self._until_closed.close()

    def _oracle(self, release: str) -> Oracle:
        return self._until_closed.enter_context(contextlib.closing(Oracle(Upstream.named(release))))

    def _hints(self, name: str) -> Hints:
        other = self.oracle(self.sides.after).in_use(name) if self.sides.after else None
        return replace(Hints.of(self.context.oracle.in_use(name), other), corpus=self.sides.corpus)

    def _as_in(self, release: str, request: Request, got: Answer, _: Answer) -> bool:
        return got.agrees_with(self.oracle(release).ask(request))
