"""The third depth: two whole omps play the tours and the black-box scenarios, and answer requests.

A difference counts only if it shows again when both are observed a second time.
"""

import functools
import json
from collections.abc import Callable, Iterable, Iterator, Sequence

from omp_conformance import declarations
from omp_conformance.blackbox import tours
from omp_conformance.blackbox.frame import Scenario
from omp_conformance.blackbox.observations import Departure, departures
from omp_conformance.blackbox.playbook import Playbook
from omp_conformance.progress import progress
from omp_conformance.protocol.messages import LEFT_OUT, Answer, Request
from omp_conformance.results import Finding
from omp_oracle.errors import SetupError, UnfitMachine

from .acceptance import SCENARIO, WHOLE_ANSWER, Accepted
from .observer import Observer

WITNESSES = 3
"""Of the requests of one operation that differ, so many of the smallest are put a second time."""

_WORDING = (": section",)
"""Observations that are mostly omp's own prose. What a user stored shows in others."""


class WillNotRun(SetupError):
    """One of the two omps does not start."""


class LastWord:
    def __init__(
        self, area: str, observer: Callable[[str], Observer], before: str, after: str, accepted: Accepted
    ) -> None:
        self._area, self._observer, self._accepted = area, observer, accepted
        self._before, self._after = observer(before), observer(after)
        self.plays = self.requests = 0
        """How many were compared."""
        self.left_out = 0
        """Requests that could not be put to one of the two."""
        self.errors: dict[str, str] = {}
        """By scenario or operation: why it could not be compared."""
        self.unsteady: list[str] = []

    def differ_on(self, request: Request, attempt: int = 0) -> bool | None:
        """None if one of them could not be asked."""
        [pair] = self._answers([request], attempt)
        return None if pair is None else not pair[1].agrees_with(pair[0])

    def bears_out(self, finding: Finding) -> bool | None:
        """For a difference between the slices. Omps that agree on a third answer say nothing about it."""
        assert finding.request
        request = Request(**finding.request)
        if (differs := self.differ_on(request)) is not False:
            return differs
        [answer] = self._after.answers([request])
        return (
            False if any(answer.agrees_with(Answer.from_json(one)) for one in (finding.expected, finding.got)) else None
        )

    def in_scenarios(self, only: frozenset[str] | None) -> Iterator[Finding]:
        scenarios = declarations.omp_scenarios_of(self._area)
        wanted = [one for one in scenarios if only is None or not only.isdisjoint(map(self._id, one[1].checks))]
        every = [*tours.tours_of(self._area), *wanted]
        with progress(len(every)) as update:
            for number, (playbook, scenario) in enumerate(every):
                update(number, f"two whole omps play {scenario.name}")
                try:
                    yield from self._in_scenario(playbook, scenario)
                except SetupError as error:
                    self._failed(scenario.name, error)

    def in_answers(
        self, requests: Sequence[Request], explained: Callable[[Request, Answer], bool]
    ) -> Iterator[Finding]:
        """For requests of one operation. A later answer that the slices have `explained` is passed over."""
        pairs = self._answers(requests, 0)
        self.requests += sum(pair is not None for pair in pairs)
        self.left_out += pairs.count(None)
        differing = [
            (request, *pair)
            for request, pair in zip(requests, pairs, strict=True)
            if pair and not pair[1].agrees_with(pair[0]) and not explained(request, pair[1])
        ]
        differing.sort(key=lambda one: len(json.dumps(one[0].args)))
        weighed = [self._weighed(*one, count=len(differing)) for one in differing]
        for finding in sorted(weighed, key=lambda one: bool(one.known))[:WITNESSES]:
            assert finding.request
            if self.differ_on(Request(**finding.request), attempt=1):
                yield finding
                return
            self.unsteady.append(finding.id)

    def _weighed(self, request: Request, old: Answer, new: Answer, count: int) -> Finding:
        finding = Finding(
            f"{self._area}/{WHOLE_ANSWER}{request.op.partition('.')[2].replace('_', '-')}",
            f"What the whole omp answers to {request.op} ({count} of the requests differ)",
            old.to_json(),
            new.to_json(),
            request.to_json(),
        )
        return self._accepted.weigh(finding, lambda name: new.agrees_with(self._observer(name).answers([request])[0]))

    def _answers(self, requests: Sequence[Request], attempt: int) -> list[tuple[Answer, Answer] | None]:
        pairs = list(zip(*(side.answers(requests, attempt) for side in (self._before, self._after)), strict=True))
        for request, pair in zip(requests, pairs, strict=True):
            for fault in (answer for answer in pair if answer.is_fault):
                self._failed(request.op, SetupError(fault.message))
        return [None if any(one.is_fault or one.kind == LEFT_OUT for one in pair) else pair for pair in pairs]

    def _in_scenario(self, playbook: Playbook, scenario: Scenario) -> Iterator[Finding]:
        @functools.cache
        def against(other: Observer, attempt: int = 0) -> dict[str, Departure]:
            plays = (side.launches(playbook, scenario, attempt) for side in (other, self._after))
            return {one.place: one for one in departures(scenario, *plays) if not one.place.endswith(_WORDING)}

        by_check: dict[str, list[Departure]] = {}
        for place, departure in against(self._before).items():
            if place in against(self._before, 1):
                by_check.setdefault(departure.checks[0], []).append(departure)
            else:
                self.unsteady.append(f"{scenario.name}, {place}")
        self.plays += 1
        for check, found in by_check.items():

            def is_as_in(release: str, found: Iterable[Departure] = found) -> bool:
                return not any(one.place in against(self._observer(release)) for one in found)

            old, new = {one.place: one.first for one in found}, {one.place: one.second for one in found}
            yield self._accepted.weigh(Finding(self._id(check), scenario.checks[check], old, new), is_as_in)

    def _id(self, check: str) -> str:
        return f"{self._area}/{SCENARIO}{check.removeprefix(f'{self._area}/')}"

    def _failed(self, what: str, error: SetupError) -> None:
        if isinstance(error, UnfitMachine):
            raise error
        if reason := self._after.inability or self._before.inability:
            raise WillNotRun(reason)
        self.errors.setdefault(what, str(error))
