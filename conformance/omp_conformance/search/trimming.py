"""Cutting pieces out of a request for as long as it still fails.

Hypothesis shrinks the choices of a generator. This works on the request itself, so it also serves fixed
cases, and removes what a generator always adds.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import BROKEN, HUNG, Json, Request, pack, unpack
from omp_oracle.errors import SetupError

from .comparison import Comparison, Disagreement

ATTEMPTS = 400
ATTEMPTS_WITH_RESTARTS = 12
CUTS = 1500

S = TypeVar("S", str, bytes, list[Any])


def trim(comparison: Comparison, found: Disagreement, overdue: Callable[[], bool] = bool) -> Disagreement:
    operation = operations.find(found.request.op)
    if operation is None or found.got.kind == HUNG:
        return found
    left = ATTEMPTS_WITH_RESTARTS if found.got.kind in BROKEN else ATTEMPTS
    best = found
    absent = [trait for trait in comparison.area.traits if not trait.holds(found.request)]

    def still_fails(args: Json, barred: Callable[[], bool] = bool) -> bool:
        nonlocal best, left
        if left <= 0 or overdue():
            left = 0
            return False
        left -= 1
        if operation.problem(args) or barred():
            return False
        try:
            _, again = comparison.judge(Request(operation.name, args))
        except SetupError:  # The cut made an input that upstream cannot run.
            return False
        if again is None or again.got.is_fault != found.got.is_fault or again.violated != found.violated:
            return False
        best = again
        return True

    def still_fails_with(name: str, value: object) -> bool:
        # A cut that brings a trait of its own, as by splitting a character, would give the fault a wrong name.
        smaller = Request(operation.name, best.request.args | {name: value})
        return still_fails(smaller.args, barred=lambda: any(trait.holds(smaller) for trait in absent))

    if cuts := comparison.area.cuts.get(operation.name):
        _cut(comparison, found.request, cuts, still_fails)
        return best
    names = [name for name in operation.args if name in found.request.args and name not in operation.fixed]
    before = None
    while best is not before and left > 0:
        before = best
        # Dropping whole arguments first spares the attempts that cutting them bit by bit would take.
        for name in names:
            if best.request.args[name] is not None:
                still_fails_with(name, None)
        for name in names:
            _trim_argument(best.request.args[name], operation.args[name], partial(still_fails_with, name))
    return best


def _cut(
    comparison: Comparison,
    request: Request,
    cuts: Callable[[Json], Iterable[Json]],
    accept: Callable[..., bool],
) -> None:
    """Try an area's own cuts. A shorter input with a further trait is not simpler: it may fail for that."""

    def weight(args: Json) -> tuple[list[bool], int]:
        held = [trait.holds(Request(request.op, args)) for trait in comparison.area.traits]
        return held, len(json.dumps(args))

    best, least = request.args, weight(request.args)
    start, left = 0, CUTS
    while left > 0:
        for at, args in enumerate(islice(cuts(best), start, start + left), start):
            left -= 1
            if args != best and (weighed := weight(args)) < least and accept(args):
                best, least, start = args, weighed, at
                break
        else:
            if start == 0:
                return
            start = 0


def _trim_argument(value: Any, schema: dict[str, Any], accept: Callable[..., bool]) -> None:
    if schema.get("contentEncoding") == "base64":
        _trim_value(unpack(value), lambda smaller: accept(pack(smaller)))
    else:
        _trim_value(value, accept)


def _trim_value(value: Any, accept: Callable[..., bool]) -> Any:
    """The smallest form of the value that was accepted."""
    if isinstance(value, str | bytes):
        empty: Any = value[:0]
        lines = _without_runs(value.splitlines(keepends=True), lambda kept: accept(empty.join(kept)))
        value = _without_runs(empty.join(lines), accept)
        # Where any text will do, what happens to be left must not pass for the cause.
        plain: Any = "a" if isinstance(value, str) else b"a"
        return plain if value not in (empty, plain) and accept(plain) else value
    if isinstance(value, list):
        value = list(_without_runs(value, accept))
        for at in range(len(value)):
            value[at] = _trim_value(value[at], lambda item, at=at: accept([*value[:at], item, *value[at + 1 :]]))
    elif isinstance(value, dict):
        value = dict(_without_runs(list(value.items()), lambda kept: accept(dict(kept))))
        for key in value:
            value[key] = _trim_value(value[key], lambda item, key=key: accept(value | {key: item}))
    return value


def _without_runs(items: S, accept: Callable[[S], bool]) -> S:
    for size in _halves(items):
        at = 0
        while at < len(items):
            smaller = items[:at] + items[at + size :]
            if accept(smaller):
                items = smaller
            else:
                at += size
        if len(items) > 32 * size:  # Nothing much goes: the length itself is what matters.
            break
    return items


def _halves(items: Sequence[object]) -> Iterator[int]:
    size = len(items)
    while size:
        yield size
        size //= 2
