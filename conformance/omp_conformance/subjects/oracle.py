"""Upstream's own code as a subject: one Bun worker for each area that is asked about."""

import contextlib
import tempfile
from collections.abc import Generator, Mapping, Sequence
from pathlib import Path

from omp_conformance.protocol.messages import UNKNOWN_OP, Answer, Request
from omp_oracle import areas, prerequisites, toolchain, worker
from omp_oracle.areas import Build
from omp_oracle.upstream import Upstream

from .process import ProcessSubject

TIMEOUT = 60.0


class Oracle:
    def __init__(
        self,
        upstream: Upstream,
        *,
        builds: Mapping[str, Build] | None = None,
        whole: Mapping[str, Path] | None = None,
        timeout: float = TIMEOUT,
    ) -> None:
        """`builds` replaces what would be cut from `upstream`; `whole` is as for `worker.command`."""
        self.upstream = upstream
        self.name = f"omp {upstream.label}"
        self._builds = dict(builds or {})
        self._whole, self._timeout = whole, timeout
        self._workers: dict[str, ProcessSubject] = {}
        self._cleanup = contextlib.ExitStack()

    def build(self, area: str) -> Build:
        if area not in self._builds:
            self._builds[area] = areas.build(self.upstream, area)
        return self._builds[area]

    def supports(self, op: str) -> bool:
        area = op.partition(".")[0]
        if area not in areas.names():
            return False
        self.require_program(op)
        return self.worker(area).supports(op)

    def require_program(self, op: str) -> None:
        if name := self.build(op.partition(".")[0]).programs.get(op):
            prerequisites.program(name)

    def ask(self, request: Request) -> Answer:
        if request.area not in self._workers and request.area not in areas.names():
            return Answer(kind=UNKNOWN_OP, message=f"omp has no operation {request.op}")
        self.require_program(request.op)
        return self.worker(request.area).ask(request)

    def pipeline(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        return self.worker(requests[0].area).pipeline(requests)

    def worker(self, area: str) -> ProcessSubject:
        if area not in self._workers:
            build = self.build(area)
            scratch = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="omp-oracle-"))).resolve()
            self._workers[area] = ProcessSubject(
                worker.command(build, scratch, whole=self._whole),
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
