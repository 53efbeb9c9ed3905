"""Shrinking and naming the disagreements of one search, so that each finding is of a different kind.

A disagreement's kind is the trait of its shrunk input. Once a trait is *settled* (found, or known
beforehand) further failures of that kind are passed over and the search goes on, so one fault hides no other.
"""

from collections.abc import Iterable

from omp_conformance.protocol.messages import BROKEN, Request

from .clock import Clock
from .comparison import Comparison, Disagreement
from .requests import Shrink
from .trimming import trim

SECOND_LOOKS = 10
"""Failures with a settled trait that are shrunk all the same, in case the trait is a bystander."""
MOST_TRIMS = 30
MAX_BROKEN = 10
"""A search ends after this many crashes or hangs: each costs a restart."""
MAX_FINDINGS = 8


class Triage:
    def __init__(self, comparison: Comparison, settled: Iterable[str], clock: Clock) -> None:
        self._comparison, self._settled, self._clock = comparison, set(settled), clock
        self._found: list[Disagreement] = []
        self._looks = self._trims = self._broken = 0
        self.cut_short: Disagreement | None = None
        """The crash or hang after which the search is to be given up. Past the clock's limit, one is enough."""

    @property
    def done(self) -> bool:
        """Whether the search is to end."""
        enough = len(self._found) >= MAX_FINDINGS or (self._found and self._trims >= MOST_TRIMS)
        return bool(self.cut_short or enough)

    def take(self, found: Disagreement, shrink: Shrink) -> None:
        broken = found.got.kind in BROKEN
        self._broken += broken
        if broken and (self._broken >= MAX_BROKEN or self._clock.is_past_limit()):
            self.cut_short = found
        if self._is_settled(found):
            self._looks += 1
            if self._looks > SECOND_LOOKS or broken:
                return
        self._trims += 1
        trimmed = self._trim(found)
        if self._is_settled(trimmed):
            return
        forms = [trimmed] if broken else [trimmed, self._trim(self._shrunk(found, shrink))]
        best = min((form for form in forms if not self._is_settled(form)), key=lambda form: form.size)
        self._found.append(best)
        self._settled.add(self._comparison.traits(best)[0].name)

    def findings(self) -> list[Disagreement]:
        """A trait that was found later may explain an earlier finding, in which it was not the first."""
        traits = self._comparison.traits
        names = {traits(one)[0].name for one in self._found}
        return [one for one in self._found if names.isdisjoint(trait.name for trait in traits(one)[1:])]

    def _trim(self, found: Disagreement) -> Disagreement:
        return trim(self._comparison, found, self._clock.is_overdue)

    def _shrunk(self, found: Disagreement, shrink: Shrink) -> Disagreement:
        forms = [found]

        def fails(request: Request) -> bool:
            again = None if self._clock.is_overdue() else self._comparison.judge(request)[1]
            if again and again.got.is_fault == found.got.is_fault:
                forms.append(again)
            return forms[-1] is again

        shrink(fails)
        return forms[-1]

    def _is_settled(self, found: Disagreement) -> bool:
        return any(trait.name in self._settled for trait in self._comparison.traits(found))
