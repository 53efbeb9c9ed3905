import contextlib

import pytest

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings


@pytest.fixture(scope="module")
def context():
    with contextlib.closing(Context(Settings())) as opened:
        yield opened
