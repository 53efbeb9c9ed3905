import contextlib

import pytest

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings


@pytest.fixture(scope="session")
def oracle():
    with contextlib.closing(Context(Settings())) as context:
        yield context.oracle
