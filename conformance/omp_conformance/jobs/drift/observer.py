"""What one whole omp does. A release cannot change, so what was seen of it is kept in the cache."""

import contextlib
import functools
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import omp_conformance
from omp_conformance.blackbox import player
from omp_conformance.blackbox.frame import Scenario
from omp_conformance.blackbox.playbook import Playbook
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.harness import Omp, Sandbox, in_turn
from omp_conformance.protocol.messages import Answer, Json, Request
from omp_conformance.subjects.whole.subject import WholeOmp
from omp_oracle import cache, runnable
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins
from omp_oracle.prerequisites import host
from omp_oracle.upstream import Upstream

_OBSERVING_CODE = ("areas", "blackbox", "harness", "subjects/whole")


class Observer:
    """Each `attempt` is an observation of its own, so that one can be held against another."""

    def __init__(self, upstream: Upstream, seed: int) -> None:
        self.upstream, self._seed = upstream, seed
        self.whole = WholeOmp(upstream)
        self._context = Context(Settings(omp=upstream.label, seed=seed))

    def answers(self, requests: Sequence[Request], attempt: int = 0) -> list[Answer]:
        keys = [_key(attempt, request.to_json()) for request in requests]
        wanted = {key: request for key, request in zip(keys, requests, strict=True) if key not in self._seen}
        fresh = dict(zip(wanted, self.whole.ask_all(list(wanted.values())), strict=True))
        for key, answer in fresh.items():
            if not answer.is_fault:
                self._keep(key, answer.to_json())
        return [fresh.get(key) or Answer.from_json(self._seen[key]) for key in keys]

    def launches(self, playbook: Playbook, scenario: Scenario, attempt: int = 0) -> list[Json]:
        key = _key(attempt, self._seed, repr(scenario), [repr(visit.steps) for visit in scenario.launches])
        if key not in self._seen:
            self._keep(key, player.play(playbook, scenario, self._context, runnable.command(self.upstream)).launches)
        launches: list[Json] = self._seen[key]
        return launches

    @functools.cached_property
    def inability(self) -> str:
        """Why this omp cannot so much as ask a model, or nothing."""
        try:
            with Sandbox(self._context.scratch()) as box:
                Omp(box, runnable.command(self.upstream)).ask("Carry on.", in_turn())
        except SetupError as error:
            return f"omp {self.upstream.label} will not run whole: {error}"
        return ""

    def close(self) -> None:
        self.whole.close()
        self._context.close()

    @functools.cached_property
    def _file(self) -> Path | None:
        if not self.upstream.published:
            return None
        key = _key(_code_digest(), pins().bun, pins().omp, host(), runnable.stand_ins(self.upstream))
        return cache.root() / "observations" / f"omp@{self.upstream.version}-{key}.jsonl"

    @functools.cached_property
    def _seen(self) -> dict[str, Any]:
        seen = {}
        for line in self._file.read_bytes().splitlines() if self._file and self._file.exists() else ():
            with contextlib.suppress(ValueError):  # A run that was killed may have left half a line.
                key, observation = json.loads(line)
                seen[key] = observation
        return seen

    def _keep(self, key: str, observation: object) -> None:
        self._seen[key] = observation
        if self._file:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("ab", buffering=0) as file:
                file.write(f"\n{json.dumps([key, observation])}".encode())


def _key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:24]


@functools.cache
def _code_digest() -> list[str]:
    top = Path(omp_conformance.__file__).parent
    return [cache.sha256(file) for part in _OBSERVING_CODE for file in sorted((top / part).rglob("*.py"))]
