"""The protocol's messages: one JSON object a line. See docs/protocol.md."""

import base64
import json
import math
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from omp_oracle.errors import SetupError

VERSION = 1
MAX_LINE = 64 * 2**20
TOO_LONG = f"it printed a line of over {MAX_LINE >> 20} MiB"
MAX_DEPTH = 32

BAD_REQUEST, UNKNOWN_OP, INTERNAL = "bad_request", "unknown_op", "internal"
CRASHED, HUNG, GARBLED = "crashed", "hung", "garbled"
BROKEN = frozenset({CRASHED, HUNG, GARBLED})
"""Kinds that the client gives when a subject gave no answer at all."""
FAULTS = BROKEN | {BAD_REQUEST, UNKNOWN_OP, INTERNAL}
"""Kinds that are not refusals: the input was never judged."""
LEFT_OUT = "\0left out"
"""The kind that the client gives for a request which it did not send, and which is not judged."""
ANY_REFUSAL = "refused"
"""The oracle's kind. Upstream has no kinds of its own, so it agrees with any refusal."""

Json = dict[str, Any]


@dataclass(frozen=True)
class Request:
    op: str
    args: Json

    @property
    def area(self) -> str:
        return self.op.partition(".")[0]

    def to_json(self) -> Json:
        return {"op": self.op, "args": self.args}


@dataclass(frozen=True)
class Answer:
    """Either `ok`, or an error's `kind` and `message`."""

    ok: Json | None = None
    kind: str | None = None
    message: str = ""
    or_kind: str | None = None
    """In an expected answer: a refusal that is right as well."""
    files: Json | None = None
    """The files as a refusal leaves them, if it says."""

    @property
    def is_fault(self) -> bool:
        return self.kind in FAULTS

    def agrees_with(self, expected: "Answer") -> bool:
        if self.is_fault or expected.is_fault or LEFT_OUT in (self.kind, expected.kind):
            return False
        if self.files is not None and expected.files is not None and not _same(self.files, expected.files):
            return False
        if self.kind or expected.kind:
            return bool(self.kind) and (expected.kind in (self.kind, ANY_REFUSAL) or expected.or_kind == self.kind)
        return _same(self.ok, expected.ok)

    def from_port(self) -> "Answer":
        """What this counts as when a port gives it. Only the client leaves a request out, or a port could dodge any."""
        if self.kind != LEFT_OUT:
            return self
        return Answer(kind=INTERNAL, message=f"a subject cannot leave a request out by its answer. {self.message}")

    def to_json(self) -> Json:
        left = {} if self.files is None else {"files": self.files}
        return {"error": {"kind": self.kind, "message": self.message, **left}} if self.kind else {"ok": self.ok}

    @staticmethod
    def from_json(message: Json) -> "Answer":
        match message:
            case {"ok": dict(ok)} if message.get("error") is None:
                return Answer(ok)
            case {"error": {"kind": str(kind), **rest}} if kind and message.get("ok") is None:
                if not isinstance(files := rest.get("files"), dict | None):
                    raise ValueError("the `files` of an `error` must be an object")
                return Answer(kind=kind, message=str(rest.get("message", "")), files=files)
        raise ValueError("it needs either an object `ok`, or an object `error` with a `kind`")


class Refusal(Exception):
    """Raised by an operation of the reference to answer with an error of this kind."""

    def __init__(self, kind: str, message: str, files: Json | None = None) -> None:
        super().__init__(message)
        self.kind, self.files = kind, files


class Subject(Protocol):
    """Anything that answers requests: the reference, the oracle, a port."""

    @property
    def name(self) -> str: ...

    def supports(self, op: str) -> bool: ...

    def ask(self, request: Request) -> Answer: ...

    def close(self) -> None: ...


def ok_from(oracle: Subject, op: str, /, **args: object) -> Json:
    """The answer to a request that omp never refuses."""
    answer = oracle.ask(Request(op, args))
    if answer.ok is None:
        raise SetupError(f"{oracle.name} could not run {op}: {answer.message}")
    return answer.ok


def line(message: Json) -> bytes:
    """ASCII only, so lone surrogates and U+2028 travel as escapes."""
    return json.dumps(message).encode() + b"\n"


def parse(text: bytes) -> object:
    """A line's JSON, or `ValueError`. What passes can be stored in a report and shown there."""
    try:
        message = json.loads(text.decode(), parse_constant=_finite, parse_float=_finite)
    except RecursionError:
        raise ValueError(f"it is nested more than {MAX_DEPTH} deep") from None
    level = [message]
    for _ in range(MAX_DEPTH):
        nested = (one.values() if isinstance(one, dict) else one for one in level if type(one) in (dict, list))
        if not (level := [inner for one in nested for inner in one]):
            return message
    raise ValueError(f"it is nested more than {MAX_DEPTH} deep")


def pack(data: bytes | None) -> str | None:
    """A `bytes` field as it travels."""
    return None if data is None else base64.b64encode(data).decode()


def unpack(field: str | None) -> bytes | None:
    return None if field is None else base64.b64decode(field, validate=True)


def _finite(number: str) -> float:
    if not math.isfinite(value := float(number)):
        raise ValueError(f"{number} is not a finite number")
    return value


def _same(a: object, b: object) -> bool:
    """JSON equality. Python's would take `1` for `true`."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b))
    if {type(a), type(b)} == {int, float}:  # 1.111111111111111e+17 and 111111111111111100 spell one number.
        return Decimal(repr(a)) == Decimal(repr(b))
    return a == b and isinstance(a, bool) == isinstance(b, bool)
