"""What the derived inputs (neighbours, traps and real sizes) add to a default `check`, and its largest process."""

import contextlib
import itertools
import os
import resource
import sys
from collections.abc import Callable

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.search import requests
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.properties import judged
from omp_conformance.search.requests import Made
from omp_conformance.suite.comparing import hints
from omp_oracle import areas

from ._timing import command, report

GIGABYTE = 10**9


def _processor_seconds(work: Callable[[], object]) -> float:
    """With those of the processes that it starts. By the clock, a search would hide its oracle on the other core."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def _search_all(wanted: Callable[[Made], bool]) -> None:
    with contextlib.closing(Context(Settings())) as context:
        for area in map(declarations.load, areas.names()):
            comparison, known = Comparison.of_subject(area, context.subject, context.oracle), hints(context, area)
            for prop in area.properties:
                made = requests.of_search(area, prop, known, context.oracle, seed=Settings.seed, examples=prop.examples)
                for _ in judged(comparison, itertools.takewhile(wanted, made)):
                    pass


def main() -> bool:
    whole = _processor_seconds(lambda: command("check"))
    largest = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    # What is loaded only once counts against the derived inputs, since they go first.
    searches = _processor_seconds(lambda: _search_all(lambda _: True))
    derived = searches - _processor_seconds(lambda: _search_all(lambda made: made.shrink is not Made.shrink))
    detail = f"{derived:.0f} of {whole:.0f} processor seconds; the searches {searches:.0f}"
    return all(
        [
            report("check with derived inputs against without", whole / (whole - derived), detail, at_most=1.25),
            report("its largest process, in GB", largest / GIGABYTE, f"{largest / 10**6:.0f} MB", at_most=1),
        ]
    )
