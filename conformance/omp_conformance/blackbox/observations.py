"""What a play yields: plain JSON that is the same whenever and wherever the same agents play the same scenario.

It is a list with an object for each launch, whose `steps` has an object for each step that was played.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

from omp_conformance.protocol.messages import Json

from .frame import Scenario

WORDS = "words"
"""The key for an agent's own prose, such as its whole prompt. Judges may search it; plays are not compared by it."""

_FLEETING = {
    "${time}": r"\d{4}-\d\d-\d\d(?:[T ]\d\d[:-]\d\d[:-]\d\d(?:[.-]\d+)?Z?)?",
    "${id}": r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
}


def content_of(path: Path) -> str | None:
    """A file as JSON can hold it, with a lone surrogate for each byte that is not UTF-8. None is no file."""
    return path.read_bytes().decode(errors="surrogateescape") if path.is_file() else None


def bytes_of(content: str | None) -> bytes | None:
    return None if content is None else content.encode(errors="surrogateescape")


def scrubbed(launches: list[Json], scenario: Scenario, sandbox: Path) -> list[Json]:
    """With placeholders for the sandbox's path, and for each time and id that the scenario itself does not have."""
    given = repr(scenario)
    # omp's project keys are paths with dashes.
    root = re.compile("[-/]".join(map(re.escape, str(sandbox).split("/"))))
    fleeting = re.compile("|".join(f"({pattern})" for pattern in _FLEETING.values()))

    def placeholder(found: re.Match[str]) -> str:
        return found[0] if found[0] in given else list(_FLEETING)[(found.lastindex or 1) - 1]

    def clean(value: Any) -> Any:
        match value:
            case str():
                return fleeting.sub(placeholder, root.sub("${sandbox}", value))
            case dict():
                return {clean(key): clean(inner) for key, inner in value.items()}
            case list() | tuple():
                return [clean(inner) for inner in value]
        return value

    return [clean(launch) for launch in launches]


@dataclass(frozen=True)
class Departure:
    """One observation in which two plays differ. A side that lacks it has None."""

    checks: tuple[str, ...]
    place: str
    """As in `launch 1, step 4: cut_after`."""
    first: object
    second: object


def departures(scenario: Scenario, first: Sequence[Json], second: Sequence[Json]) -> Iterator[Departure]:
    for number, (visit, one, other) in enumerate(zip(scenario.launches, first, second, strict=True), 1):
        pairs: Iterator[tuple[Json, Json]] = zip_longest(one["steps"], other["steps"], fillvalue={})
        for index, (step, pair) in enumerate(zip(visit.steps, pairs, strict=False), 1):
            yield from _between(step.checks, f"launch {number}, step {index}", *pair)
        yield from _between(tuple(scenario.checks), f"launch {number}", one, other)


def _between(checks: tuple[str, ...], place: str, first: Json, second: Json) -> Iterator[Departure]:
    for key in first | second:
        if key not in (WORDS, "steps") and first.get(key) != second.get(key):
            yield Departure(checks, f"{place}: {key}", first.get(key), second.get(key))
