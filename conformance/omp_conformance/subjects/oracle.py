"""Upstream's own code as a subject: one Bun worker for each area's slices, and the whole omp where they fail."""

import contextlib
import functools
import tempfile
from collections.abc import Generator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from omp_conformance.protocol.messages import BROKEN, UNKNOWN_OP, Answer, Request
from omp_oracle import areas, prerequisites, toolchain, worker
from omp_oracle.areas import Build
from omp_oracle.errors import CannotCut, SetupError, UnfitMachine
from omp_oracle.pinned import pins
from omp_oracle.upstream import Upstream

from .process import ProcessSubject

if TYPE_CHECKING:
    from .understudy import Understudy

TIMEOUT = 60.0
_CAUSE_ROOM = 300


class Oracle:
    def __init__(
        self,
        upstream: Upstream,
        *,
        builds: Mapping[str, Build] | None = None,
        fallback: bool = True,
        timeout: float = TIMEOUT,
    ) -> None:
        """`builds` replaces what would be cut from `upstream`.

        With `fallback`, the whole omp answers what the slices cannot, or says with `LEFT_OUT` that it cannot either.
        It never does for the pin, whose slices fail only by a fault of ours.
        """
        self.upstream = upstream
        self.name = f"omp {upstream.label}"
        self._builds = dict(builds or {})
        self._fallback = fallback and upstream.label != pins().omp
        self._timeout = timeout
        self._workers: dict[str, ProcessSubject] = {}
        self._failures: dict[str, str] = {}
        """By operation: why the slices are not asked for it."""
        self._uncut: dict[str, CannotCut] = {}
        self._cleanup = contextlib.ExitStack()

    def build(self, area: str) -> Build:
        """An area's slices, or `SetupError`."""
        if area in self._uncut:
            raise self._uncut[area]
        if area not in self._builds:
            try:
                self._builds[area] = areas.build(self.upstream, area)
            except CannotCut as error:
                self._uncut[area] = error
                raise
        return self._builds[area]

    def in_use(self, area: str) -> Build:
        """As `build`, for hints and notes. It has no slices if the whole omp answers in their place."""
        try:
            return self.build(area)
        except CannotCut as error:
            if not (self._fallback and self._understudy.can_play(area)):
                raise
            return Build(area, notes=(f"The whole omp answers for {area}, more slowly and not everything: {error}",))

    def supports(self, op: str) -> bool:
        if op.partition(".")[0] not in areas.names():
            return False
        return self._failure(op) is not None or self.worker(op.partition(".")[0]).supports(op)

    def require_program(self, op: str) -> None:
        if name := self.in_use(op.partition(".")[0]).programs.get(op):
            prerequisites.program(name)

    def ask(self, request: Request) -> Answer:
        if request.area not in self._workers and request.area not in areas.names():
            return Answer(kind=UNKNOWN_OP, message=f"omp has no operation {request.op}")
        cause = self._failure(request.op)
        if cause is None:
            answer = self.worker(request.area).ask(request)
            if not (answer.is_fault and self._can_fall_back(request.op)):
                return answer
            cause = f"the adapter failed: {answer.message[:_CAUSE_ROOM]}"
            if answer.kind in BROKEN:  # To try again would cost a restart or the time limit.
                self._failures[request.op] = cause
        [answer] = self._understudy.answer([request], cause, ration="single")
        return answer

    def pipeline(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        if (cause := self._failure(requests[0].op)) is not None:
            yield from self._understudy.answer(requests, cause, ration="batches")
        else:
            yield from self.worker(requests[0].area).pipeline(requests)

    def rationed(self) -> contextlib.AbstractContextManager[None]:
        """For one search, which would take hours if the whole omp had to answer all of it."""
        return self._understudy.rationed() if self._fallback else contextlib.nullcontext()

    def account(self, *, forget: bool = False) -> str:
        """For the report: what the whole omp has been asked in the slices' place, and why. Empty if nothing."""
        return self._understudy.account(forget=forget) if self._fallback else ""

    def worker(self, area: str) -> ProcessSubject:
        if area not in self._workers:
            build = self.build(area)
            scratch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="omp-oracle-"))).resolve()
            self._workers[area] = ProcessSubject(
                worker.command(build, scratch),
                label=f"the {area} code of {self.name}",
                timeout=self._timeout,
                env=toolchain.bun_environment(scratch),
                cwd=scratch,
            )
            self._cleanup.callback(self._workers[area].close)
        return self._workers[area]

    def close(self) -> None:
        self._workers.clear()
        self._cleanup.close()
        vars(self).pop("_understudy", None)

    @functools.cached_property
    def _understudy(self) -> "Understudy":
        from .understudy import Understudy  # The harness is slow to load.

        return self._cleanup.enter_context(contextlib.closing(Understudy(self.upstream)))

    def _can_fall_back(self, op: str) -> bool:
        return self._fallback and self._understudy.knows(op)

    def _failure(self, op: str) -> str | None:
        """Why the whole omp answers an operation, if it does. What keeps both from answering is raised."""
        if op not in self._failures:
            area = op.partition(".")[0]
            self.require_program(op)
            try:
                if self.worker(area).supports(op) or not self._can_fall_back(op):
                    return None
                self._failures[op] = "the slices have nothing that answers it"
            except SetupError as error:
                if isinstance(error, UnfitMachine) or not self._can_fall_back(op):
                    raise
                self._failures[op] = str(error)[:_CAUSE_ROOM]
        return self._failures[op]
