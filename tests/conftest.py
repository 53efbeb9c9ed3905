import contextlib

import pytest

from omp_conformance.checks import definition
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.suite import catalogue
from omp_conformance.suite.catalogue import Selection


@pytest.fixture(scope="module")
def context():
    """The reference and the pin."""
    with contextlib.closing(Context(Settings())) as opened:
        yield opened


@pytest.fixture
def perform():
    """Runs the checks that match in this process, where a test may have broken something, and gives their results."""
    with contextlib.ExitStack() as stack:

        def run(*patterns, subject=None, **settings):
            context = stack.enter_context(contextlib.closing(Context(Settings(**settings), subject)))
            selection = Selection(sorted({pattern.partition("/")[0] for pattern in patterns}), patterns)
            chosen = catalogue.select(context.settings, selection)
            assert chosen
            return [definition.perform(check, context) for check in chosen]

        yield run
