"""A check: one named question, with a verdict of its own."""

import time
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from omp_conformance.protocol.messages import Request
from omp_conformance.results import Finding, Kind, Result
from omp_oracle.errors import SetupError

from .context import Context


class Failure(Exception):
    """The thing under test is wrong. `expected` and `got` are shown side by side: text, bytes or JSON."""

    def __init__(self, message: str, *, expected: object = None, got: object = None) -> None:
        super().__init__(message)
        self.expected, self.got = _storable(expected), _storable(got)


class Unsupported(Exception):
    """The thing under test does not claim to do this."""


@dataclass
class Outcome:
    """What a check may return, when passing or raising does not say enough."""

    findings: Sequence[Finding] = ()
    inputs: int = 0
    message: str = ""
    passed_over: int = 0
    left_out: int = 0


@dataclass(frozen=True)
class Check:
    id: str
    """`area/group/name`."""
    behaviour: str
    """What must be true, in plain words."""
    run: Callable[[Context], Outcome | None] = field(repr=False)
    """Raises `Failure`, `Unsupported` or `SetupError`. Any other exception is an error too, never a pass."""
    judges: Literal["subject", "plugin", "suite"] = "suite"
    """`--subject` and `--dsh-plugin` select the checks that judge such a thing; with neither, all run."""
    needs: tuple[Literal["omp", "dsh"], ...] = ()
    """Agents to install before the run starts."""
    group: str | None = None
    """Checks of one group run in one process, so they can share through `Context.once`."""
    op: str | None = None
    """The operation that a subject needs for it, if that is known beforehand."""
    kind: Kind = "scenario"
    request: Request | None = field(default=None, repr=False)
    """A case's."""

    @property
    def area(self) -> str:
        return self.id.partition("/")[0]


def require_equal(what: str, *, expected: object, got: object) -> None:
    if got != expected:
        raise Failure(what, expected=expected, got=got)


def require_operation(context: Context, op: str) -> None:
    if not context.subject.supports(op):
        raise Unsupported(f"the subject's hello does not list {op}")


def perform(check: Check, context: Context) -> Result:
    result = Result(check.id, check.area, "passed", check.behaviour, kind=check.kind)
    context.transcripts = result.transcripts
    started = time.monotonic()
    try:
        outcome = check.run(context) or Outcome()
        result.findings, result.message = list(outcome.findings), outcome.message
        result.inputs, result.passed_over, result.left_out = outcome.inputs, outcome.passed_over, outcome.left_out
        if outcome.left_out and not outcome.inputs:
            raise Unsupported("each of its inputs uses a feature that is left out, or meets a plugin's guard")
    except Failure as failure:
        result.findings = [Finding(check.id, str(failure), failure.expected, failure.got)]
    except Unsupported as reason:
        result.status, result.message = "unsupported", str(reason)
    except SetupError as error:
        result.status, result.message = "error", str(error)
    except Exception:
        result.status, result.message = "error", traceback.format_exc(limit=-4)[:4000]
    result.message = "; ".join(filter(None, [result.message, context.take_account()]))
    result.settle()
    result.seconds = round(time.monotonic() - started, 3)
    return result


def _storable(value: object) -> object:
    match value:
        case bytes():
            return value.decode(errors="backslashreplace")
        case dict():
            return {str(key): _storable(inner) for key, inner in value.items()}
        case list() | tuple():
            return [_storable(inner) for inner in value]
        case None | str() | int() | float():
            return value
    return repr(value)
