"""The requests of a default `check`, with omp's answers."""

import contextlib
import json
from dataclasses import dataclass
from pathlib import Path

from omp_conformance import atomic
from omp_conformance.declarations import Area
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.search import requests
from omp_conformance.subjects.oracle import Oracle
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream


@dataclass(frozen=True)
class Asked:
    check: str
    request: Request
    answer: Answer


def of_check(area: Area, kept: Path) -> dict[str, Asked]:
    """By their requests' JSON, the smallest first. The searches are recorded once, and read from `kept` after that."""
    file = kept / f"{area.name}.answers.jsonl"
    if not file.exists():
        atomic.write(file, "".join(json.dumps(one) + "\n" for one in _record(area)))
    fixed = cases.of_area(area.name)
    asked = [Asked(f"{area.name}/case/{case.name}", case.request, case.answer) for case in fixed if case.answer]
    for one in map(json.loads, file.read_text().splitlines()):
        asked.append(Asked(one["check"], Request(one["op"], one["args"]), Answer.from_json(one)))
    unique = {json.dumps(one.request.to_json()): one for one in reversed(asked)}
    return dict(sorted(unique.items(), key=lambda item: len(item[0])))


def _record(area: Area) -> list[object]:
    recorded: list[object] = []
    with contextlib.closing(Oracle(Upstream.named())) as oracle:
        for check, request in requests.of_check(area, oracle):
            if not check.startswith(f"{area.name}/case/"):
                if (answer := oracle.ask(request)).is_fault:
                    raise SetupError(f"{oracle.name} could not run a request of {check}: {answer.message}")
                recorded.append({"check": check, **request.to_json(), **answer.to_json()})
    return recorded
