import contextlib
import functools
from collections import defaultdict

import pytest

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.search import requests


@pytest.fixture(scope="session")
def context():
    with contextlib.closing(Context(Settings())) as opened:
        yield opened


@pytest.fixture(scope="session")
def asked(context):
    """From an operation to the requests that the searches of a default `check` make of it."""

    @functools.cache
    def of_area(name):
        by_op = defaultdict(list)
        for check, request in requests.of_check(declarations.load(name), context.oracle):
            if "/search/" in check:
                by_op[request.op].append(request)
        return by_op

    return lambda op: of_area(op.partition(".")[0])[op]
