"""A default `check` fails each planted bug, and shrinks the input that shows it."""

import importlib
import itertools
import json
import math

import pytest

from omp_conformance import declarations
from omp_conformance.protocol.messages import Refusal, Request
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.trimming import trim
from omp_conformance.subjects.reference import FunctionSubject
from tests.planted.planting import AREAS, Bug

pytestmark = pytest.mark.slow

BUGS = [
    pytest.param(one, id=one.name)
    for area in (*AREAS, "decisive")
    for one in vars(importlib.import_module(f"tests.planted.bugs.{area}")).values()
    if isinstance(one, Bug)
]
ATTEMPTS = {"isolation.merge": 45, "isolation.clear": 60, "hashline.apply": 120, "ttsr.session": 200}
"""Where attempts at trimming are dear, these tests make fewer than `check` does."""


class Remembering:
    """The oracle, which answers each of a check's requests only once for all the bugs."""

    def __init__(self, oracle):
        self.name, self._oracle, self._answers = oracle.name, oracle, {}

    def ask(self, request):
        key = hash((request.op, json.dumps(request.args)))
        if key not in self._answers:
            self._answers[key] = self._oracle.ask(request)
        return self._answers[key]


@pytest.fixture(scope="session")
def omp(context):
    return Remembering(context.oracle)


def port_with(bug, omp):
    """It gives omp's own answers, but for the bug."""

    def right(args):
        answer = omp.ask(Request(bug.op, args))
        if answer.ok is None:
            raise Refusal(answer.kind, answer.message)
        return answer.ok

    return FunctionSubject(bug.name, {bug.op: lambda args: bug.wrong(args, right)})


@pytest.mark.parametrize("bug", BUGS)
def test_a_planted_bug_is_found_and_shrunk(bug, asked, omp):
    comparison = Comparison(declarations.load(bug.op.partition(".")[0]), port_with(bug, omp), omp)
    found = next(filter(None, (comparison.judge(request)[1] for request in asked(bug.op))), None)
    assert found, "a default check passes it"
    assert not found.got.is_fault, found.got.message

    attempts = itertools.count()
    witness = trim(comparison, found, lambda: next(attempts) >= ATTEMPTS.get(bug.op, math.inf))

    assert witness.size <= bug.witness, f"from {found.size} to {witness.size}"
