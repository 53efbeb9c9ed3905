"""Lists of the mutants that `check` does not catch, each with a verdict and its reason."""

from collections.abc import Iterable
from typing import NamedTuple

from omp_conformance.protocol.messages import Json
from omp_oracle.errors import SetupError

VERDICTS = ("equivalent", "out of reach", "out of scope")
"""No input could tell it apart; it changes what the suite is about, but no request shows that; it changes something
that a port need not have, such as a log line."""


class Listed(NamedTuple):
    verdict: str
    reason: str


def by_name(entries: Iterable[Json]) -> dict[str, Listed]:
    listed: dict[str, Listed] = {}
    for entry in entries:
        if entry.get("verdict") not in VERDICTS:
            raise SetupError(f"the verdict on {entry['mutants'][0]} must be one of: {', '.join(VERDICTS)}")
        for name in entry["mutants"]:
            if name in listed:
                raise SetupError(f"the mutant {name} is listed twice")
            listed[name] = Listed(entry["verdict"], entry["reason"].strip())
    return listed
