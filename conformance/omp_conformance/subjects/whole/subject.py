"""Answers the protocol's requests by playing them on a real omp."""

import functools
from collections import Counter
from collections.abc import Generator, Sequence

from omp_conformance.protocol.messages import INTERNAL, LEFT_OUT, Answer, Refusal, Request
from omp_oracle import runnable
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream

from .desk import CannotBePut
from .door import Caller, door_of

BATCH = 24
"""Requests that are played before their answers are handed out."""
REQUESTS_TO_A_LAUNCH = 500
"""omp's output is kept until it ends."""
MOST_FAILURES = 3
"""After so many in a row an operation is given up, since each costs a launch and perhaps its time limit."""


class WholeOmp:
    """An answer of the kind `LEFT_OUT` says why a request cannot be put. One of the kind `INTERNAL`, that omp failed.

    Launches start when they are first needed, and last until `close`.
    """

    def __init__(self, upstream: Upstream, command: Sequence[str] | None = None) -> None:
        """`command` replaces the one that starts `upstream`."""
        self.upstream = upstream
        self.name = f"the whole omp {upstream.label}"
        self._command = command
        self._callers: dict[str, Caller] = {}
        self._asked: Counter[str] = Counter()
        self._failures: dict[str, list[Answer]] = {}

    @functools.cached_property
    def notes(self) -> list[str]:
        """What a reader of the report must know."""
        names = [] if self._command else runnable.stand_ins(self.upstream)
        return [f"{self.name} runs with the pin's {', '.join(names)}, since its own are not served"] if names else []

    @property
    def launches(self) -> int:
        return sum(caller.launches for caller in self._callers.values())

    def supports(self, op: str) -> bool:
        return op in door_of(op.partition(".")[0]).plays

    def ask(self, request: Request) -> Answer:
        return self.ask_all([request])[0]

    def ask_all(self, requests: Sequence[Request]) -> list[Answer]:
        """Of any operations. It is about twice as fast as asking each."""
        answers = [self.play(request) for request in requests]
        self.rest()
        return answers

    def pipeline(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        for start in range(0, len(requests), BATCH):
            yield from self.ask_all(requests[start : start + BATCH])

    def close(self) -> None:
        for caller in self._callers.values():
            caller.close()

    def rest(self) -> None:
        for caller in self._callers.values():
            caller.rest()

    def play(self, request: Request) -> Answer:
        """As `ask`, but omp may be left waiting for its model, which it does not do for long. `rest` ends that."""
        if not self.supports(request.op):
            return Answer(kind=LEFT_OUT, message=f"{request.op} cannot be observed from outside omp")
        failures = self._failures.setdefault(request.op, [])
        if len(failures) >= MOST_FAILURES:
            return failures[-1]
        try:
            caller = self._caller(request.area)
        except SetupError as error:
            return Answer(kind=INTERNAL, message=str(error))
        try:
            answer = Answer(door_of(request.area).plays[request.op](caller, request.args))
        except CannotBePut as reason:
            return Answer(kind=LEFT_OUT, message=str(reason))
        except Refusal as refusal:
            answer = Answer(kind=refusal.kind, message=str(refusal))
        except SetupError as error:
            caller.close()
            failures.append(Answer(kind=INTERNAL, message=str(error)))
            return failures[-1]
        failures.clear()
        return answer

    def _caller(self, area: str) -> Caller:
        if area not in self._callers:
            self._callers[area] = Caller(self._command or runnable.command(self.upstream), door_of(area).settings)
        self._asked[area] += 1
        if self._asked[area] % REQUESTS_TO_A_LAUNCH == 0:
            self._callers[area].close()
        self._callers[area].tidy()
        return self._callers[area]
