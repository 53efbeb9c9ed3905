"""The whole omp in the place of slices that cannot be cut or that fail."""

import contextlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence

from omp_conformance.protocol.messages import INTERNAL, LEFT_OUT, Answer, Request
from omp_oracle import runnable
from omp_oracle.upstream import Upstream

from .whole.door import door_of
from .whole.subject import WholeOmp

RATION = 500
"""What one search may spend on its batches, and again on single requests, as in shrinking. A request counts 1."""
LAUNCH = 40
"""What a launch counts. It is counted, not timed, so that a search judges the same on any machine."""


class Understudy:
    def __init__(self, upstream: Upstream) -> None:
        self._whole = WholeOmp(upstream)
        self._answers: dict[str, Answer] = {}
        self._spent: Counter[str] | None = None
        self._causes: dict[str, str] = {}

    def knows(self, op: str) -> bool:
        return self._whole.supports(op) and self.can_play(op.partition(".")[0])

    def can_play(self, area: str) -> bool:
        """Not with the pin's engine in the place of the release's own."""
        door = door_of(area)
        return bool(door.plays) and not (door.native and runnable.stand_ins(self._whole.upstream))

    def answer(self, requests: Sequence[Request], cause: str, *, ration: str) -> Iterator[Answer]:
        """`cause` says why the slices do not answer."""
        try:
            for request in requests:
                self._causes.setdefault(request.op, cause)
                answer = self._ask(request, ration)
                if answer.is_fault:
                    answer = Answer(kind=INTERNAL, message=f"{cause}. Nor does it run whole: {answer.message}")
                yield answer
        finally:
            self._whole.rest()

    @contextlib.contextmanager
    def rationed(self) -> Iterator[None]:
        """Meanwhile, what is asked beyond the ration is left out."""
        self._spent = Counter()
        try:
            yield
        finally:
            self._spent = None

    def account(self, *, forget: bool) -> str:
        told = [f"{self._whole.name} was asked {op} in the slices' place: {why}" for op, why in self._causes.items()]
        if forget:
            self._causes.clear()
        return "; ".join([*told, *self._whole.notes]) if told else ""

    def close(self) -> None:
        self._whole.close()

    def _ask(self, request: Request, ration: str) -> Answer:
        key = json.dumps(request.to_json())
        if key not in self._answers:
            if self._spent and self._spent[ration] >= RATION:
                return Answer(kind=LEFT_OUT, message="the whole omp is too slow to be asked more in one search")
            launches = self._whole.launches
            self._answers[key] = answer = self._whole.play(request)
            if self._spent is not None:
                self._spent[ration] += (answer.kind != LEFT_OUT) + LAUNCH * (self._whole.launches - launches)
        return self._answers[key]
