import contextlib

import pytest

from omp_conformance import catalogue, checks
from omp_conformance.catalogue import Selection
from omp_conformance.context import Context
from omp_conformance.settings import Settings


@pytest.fixture
def perform():
    """Runs the checks that match in this process, where a test may have broken something, and gives their results."""
    with contextlib.ExitStack() as stack:

        def run(*patterns, subject=None, **settings):
            context = stack.enter_context(contextlib.closing(Context(Settings(**settings), subject)))
            selection = Selection(sorted({pattern.partition("/")[0] for pattern in patterns}), patterns)
            chosen = catalogue.select(context.settings, selection)
            assert chosen
            return [checks.perform(check, context) for check in chosen]

        yield run
