import contextlib

import pytest

from omp_conformance.subjects.whole.subject import WholeOmp
from omp_oracle.upstream import Upstream


@pytest.fixture(scope="module")
def whole():
    with contextlib.closing(WholeOmp(Upstream.named())) as subject:
        yield subject
