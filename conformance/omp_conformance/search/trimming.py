"""Cutting pieces out of a request for as long as it still fails.

Hypothesis shrinks the choices of a generator. This works on the request itself, so it also serves fixed
cases, and removes what a generator always adds.
"""

import codecs
import contextlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from omp_conformance.inputs.growth import Growth
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import BROKEN, HUNG, Json, Request, pack, unpack
from omp_oracle.errors import SetupError

from .comparison import Comparison, Disagreement

ATTEMPTS = 400
ATTEMPTS_WITH_RESTARTS = 12
CHARACTERS = 25_000_000
"""Of all attempts together, so that a large input gets fewer."""
CUTS = 1500
MANY = 32
"""With more parts than this, a value is cut by bisection and in long runs, but not part by part."""

S = TypeVar("S", str, bytes, list[Any])


def trim(comparison: Comparison, found: Disagreement, overdue: Callable[[], bool] = bool) -> Disagreement:
    operation = operations.find(found.request.op)
    if operation is None or found.got.kind == HUNG:
        return found
    growth = comparison.area.growth.get(operation.name, Growth())
    left = ATTEMPTS_WITH_RESTARTS if found.got.kind in BROKEN else ATTEMPTS
    best, characters = found, CHARACTERS
    # A cut must not make an input that omp cannot be asked, but a fixed case may be one already.
    answerable = growth.answerable if growth.answerable(found.request.args) else bool

    def spent() -> bool:
        return left <= 0 or characters <= 0 or overdue()

    def still_fails(args: Json) -> bool:
        nonlocal best, left, characters
        if spent():
            raise _Spent
        if operation.problem(args) or not answerable(args):
            return False
        left, characters = left - 1, characters - len(repr(args))
        try:
            _, again = comparison.judge(Request(operation.name, args))
        except SetupError:  # The cut made an input that upstream cannot run.
            return False
        if again is None or not comparison.same_fault(found, again):
            return False
        best = again
        return True

    def still_fails_with(name: str, value: object) -> bool:
        return still_fails(best.request.args | {name: value})

    def blindly() -> None:
        names = [name for name in operation.args if name in found.request.args and name not in operation.fixed]
        # Long texts may be versions of each other, which stay so only if they are cut together.
        while (halved := _first_halves(best.request.args)) != best.request.args and still_fails(halved):
            pass
        # The bulk goes first, which makes every later attempt cheap.
        for name in sorted(names, key=lambda name: -len(repr(found.request.args[name]))):
            _trim_argument(
                _without_bulk, best.request.args[name], operation.args[name], partial(still_fails_with, name)
            )
        for name in names:  # Where any choice will do, the first stands for all.
            if (choices := operation.args[name].get("enum")) and best.request.args[name] != choices[0]:
                still_fails_with(name, choices[0])
        before = None
        while best is not before:
            before = best
            # Dropping whole arguments first spares the attempts that cutting them bit by bit would take.
            for name in names:
                if best.request.args[name] is not None:
                    still_fails_with(name, None)
            for name in names:
                _trim_argument(_trimmed, best.request.args[name], operation.args[name], partial(still_fails_with, name))

    with contextlib.suppress(_Spent):
        if cuts := comparison.area.cuts.get(operation.name):
            _cut(comparison, found.request, cuts, still_fails)
        else:
            blindly()
    return best


class _Spent(Exception):
    """No attempt is left."""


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


def _trim_argument(trimmed: Callable[..., Any], value: Any, schema: Json, accept: Callable[..., bool]) -> None:
    if schema.get("contentEncoding") == "base64":
        trimmed(unpack(value), lambda smaller: accept(pack(smaller)))
    else:
        trimmed(value, accept)


def _first_halves(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _first_halves(inner) for key, inner in value.items()}
    if isinstance(value, str) and len(lines := value.split("\n")) > MANY:
        return "\n".join([*lines[: len(lines) // 2], ""])
    return value


def _without_bulk(value: Any, accept: Callable[..., bool]) -> Any:
    """The value without the items that it can spare, and without the ends of whatever in it is long."""
    if isinstance(value, str | bytes):
        if len(value) <= MANY**2:
            return value
        empty: Any = value[:0]
        # A fault at the edge of a buffer stays only if whole buffers go.
        for size in (2**power for power in range(16, 9, -1)):
            while size < len(value) and accept(value[size:]):
                value = value[size:]
        lines = _without_ends(value.splitlines(keepends=True), lambda kept: accept(empty.join(kept)))
        if len(lines) <= MANY:
            return _without_ends(empty.join(lines), accept)
        line: Any = "a\n" if isinstance(value, str) else b"a\n"
        plain = line * len(lines)  # Where the number of lines matters, what they say mostly does not.
        return plain if len(plain) < sum(map(len, lines)) and accept(plain) else empty.join(lines)
    if isinstance(value, list):
        value = list((_without_ends if len(value) > MANY else _without_runs)(value, accept))
    elif isinstance(value, dict):
        value = dict(_without_ends(list(value.items()), lambda kept: accept(dict(kept))))
    return _with_parts(_without_bulk, value, accept)


def _trimmed(value: Any, accept: Callable[..., bool]) -> Any:
    """The smallest form of the value that was accepted."""
    if isinstance(value, bytes) and value.startswith(codecs.BOM_UTF16_LE):
        value = plainer if accept(plainer := value.decode("utf-16", "ignore").encode()) else value
    if isinstance(value, str | bytes):
        empty: Any = value[:0]
        lines = _without_runs(value.splitlines(keepends=True), lambda kept: accept(empty.join(kept)))
        value = _without_runs(empty.join(lines), accept)
        # Where any text will do, or any of that length, what happens to be left must not pass for the cause.
        plain: Any = "a" if isinstance(value, str) else b"a"
        forms = dict.fromkeys([plain, plain * len(value)] if value and value != plain else [])
        return next((form for form in forms if form == value or accept(form)), value)
    if isinstance(value, list):
        value = list(_without_runs(value, accept))
    elif isinstance(value, dict):
        value = dict(_without_runs(list(value.items()), lambda kept: accept(dict(kept))))
    return _with_parts(_trimmed, value, accept)


def _with_parts(trimmed: Callable[..., Any], value: Any, accept: Callable[..., bool]) -> Any:
    """A list or object with its parts trimmed in turn; of many, only the largest."""
    if not isinstance(value, list | dict):
        return value
    keys: list[Any] = list(value if isinstance(value, dict) else range(len(value)))
    if len(keys) > MANY:
        keys = sorted(keys, key=lambda key: -len(repr(value[key])))[:4]

    def with_part(key: Any, part: Any) -> Any:
        copy = value.copy()
        copy[key] = part
        return copy

    for key in keys:
        value = with_part(key, trimmed(value[key], lambda part, key=key: accept(with_part(key, part))))
    return value


def _without_ends(items: S, accept: Callable[[S], bool]) -> S:
    if len(items) <= MANY:
        return items
    if accept(items[:0]):
        return items[:0]
    for from_the_end in (True, False):
        for size in _halves(items[: (len(items) + 1) // 2]):
            while size < len(items) and accept(smaller := items[:-size] if from_the_end else items[size:]):
                items = smaller
    return items


def _without_runs(items: S, accept: Callable[[S], bool]) -> S:
    for size in _halves(items):
        at = 0
        while at < len(items):
            smaller = items[:at] + items[at + size :]
            if accept(smaller):
                items = smaller
            else:
                at += size
        if len(items) > (MANY if len(items) <= MANY**2 else 4) * size:
            break  # Nothing much goes: the length itself is what matters.
    return items


def _halves(items: Sequence[object]) -> Iterator[int]:
    size = len(items)
    while size:
        yield size
        size //= 2
