"""Ports that are the reference with something done to an operation, and `check` on them in this process."""

import contextlib
import functools

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import LEFT_OUT, Answer
from omp_conformance.results import Report
from omp_conformance.subjects.reference import FunctionSubject
from omp_conformance.suite import run
from omp_conformance.suite.catalogue import Selection
from omp_oracle.pinned import pins


class _Port(FunctionSubject):
    """What is beyond the reference's declared limits is not judged, so that a port has only the faults it is given."""

    def ask(self, request):
        answer = super().ask(request)
        return Answer(kind=LEFT_OUT) if answer.kind == "too_large" else answer


def _reference(op, args):
    return operations.find(op).reference(args, pins().omp)


def port(faults):
    """For each operation, functions `(right, args)` that give its `ok`. Each wraps the one before."""
    functions = {}
    for op, wrappers in faults.items():
        functions[op] = functools.partial(_reference, op)
        for wrapper in wrappers:
            functions[op] = functools.partial(wrapper, functions[op])
    return _Port("a port", functions)


def checked(subject, *only, known=None, write=None, **settings):
    report = Report("check")
    with contextlib.closing(Context(Settings(subject.name, **settings), subject)) as context:
        run.check(report, context, Selection(only=only), jobs=1, known_failures=known, write_known_failures=write)
    return report


def headings(report):
    return [finding.trait if finding else result.message for (result, finding), *_ in report.problems()]
