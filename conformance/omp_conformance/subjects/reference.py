"""The Python reference as a subject."""

import traceback
from collections.abc import Callable, Mapping
from pathlib import PurePath

from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import INTERNAL, UNKNOWN_OP, Answer, Json, Refusal, Request, Subject

from .process import ProcessSubject

NAME = "omp-conformance reference"


class FunctionSubject:
    """A subject made of Python functions, each from `args` to `ok`."""

    def __init__(self, name: str, functions: Mapping[str, Callable[[Json], Json]]) -> None:
        self.name = name
        self._functions = functions

    def supports(self, op: str) -> bool:
        return op in self._functions

    def ask(self, request: Request) -> Answer:
        if not self.supports(request.op):
            return Answer(kind=UNKNOWN_OP, message=f"there is no operation {request.op}")
        return _call(lambda: self._functions[request.op](request.args))

    def close(self) -> None:
        pass


class Reference:
    """Loads an area's code only when it is asked about that area."""

    name = NAME

    def __init__(self, omp: str) -> None:
        self._omp = omp

    def supports(self, op: str) -> bool:
        return operations.find(op) is not None

    def ask(self, request: Request) -> Answer:
        operation = operations.find(request.op)
        if operation is None:
            return Answer(kind=UNKNOWN_OP, message=f"there is no operation {request.op}")
        return _call(lambda: operation.reference(request.args, self._omp))

    def close(self) -> None:
        pass


def is_own(subject: Subject) -> bool:
    """Whether this is the reference, by what was started: any subject can give the name."""
    if isinstance(subject, ProcessSubject):
        match subject.command:
            case [program, "subject", *_]:
                return PurePath(program).name == "omp-conformance"
            case [_, "-m", "omp_conformance", "subject", *_]:
                return True
    return isinstance(subject, Reference) and subject.name == NAME


def _call(work: Callable[[], Json]) -> Answer:
    try:
        return Answer(work())
    except Refusal as refusal:
        return Answer(kind=refusal.kind, message=str(refusal), files=refusal.files).from_port()
    except Exception:
        return Answer(kind=INTERNAL, message=traceback.format_exc(limit=-3))
