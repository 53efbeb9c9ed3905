"""What must hold of every write, whoever makes it. It shares no code, and so no fault, with the reference."""

import functools
import itertools
import re

from omp_conformance.declarations import Invariant
from omp_conformance.protocol.messages import Json, unpack

_SPACE = "\t\n\v\f\r \xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_LESSON = re.compile(f"[{_SPACE}]*- ")
_EDGES = re.compile(f"^[{_SPACE}]+|[{_SPACE}]+$")
_PLANTED = re.compile(r"(?<!\w)(?:ghp_[A-Za-z0-9]{20,}|AKIA[A-Z0-9]{16}|sk-[a-z]{16,})(?!\w)")


@functools.lru_cache(maxsize=2)
def _lines(field: str | None) -> list[str]:
    data = unpack(field) or b""
    wide = data.startswith(b"\xff\xfe") and len(data) > 2
    text = data[: len(data) // 2 * 2].decode("utf-16", "replace") if wide else data.decode("utf-8-sig", "replace")
    return text.removesuffix("\n").split("\n") if text else []


def _before_and_after(args: Json, ok: Json, *, lessons: bool) -> tuple[list[str], list[str]]:
    return _of_one_kind(args["file"], ok["file"], lessons)


@functools.lru_cache(maxsize=2)  # Each invariant asks for the same lines.
def _of_one_kind(given: str | None, result: str | None, lessons: bool) -> tuple[list[str], list[str]]:
    written = (unpack(result) or b"").decode().split("\n")[:-1]
    keep = filter if lessons else itertools.filterfalse
    return list(keep(_LESSON.match, _lines(given))), list(keep(_LESSON.match, written))


def _cap_holds(args: Json, ok: Json) -> bool:
    return not ok["stored"] or 1 <= len(_before_and_after(args, ok, lessons=True)[1]) <= 100


def _order_is_kept(args: Json, ok: Json) -> bool:
    if not ok["stored"]:
        return bool(ok["file"] == args["file"])
    before, (new, *after) = _before_and_after(args, ok, lessons=True)
    # A lone surrogate is written as U+FFFD, so a new line may look like one that it did not replace.
    return after == before[:99] or after == [line for line in before if _EDGES.sub("", line) != new][:99]


def _other_lines_survive(args: Json, ok: Json) -> bool:
    if not ok["stored"]:
        return True
    before, after = _before_and_after(args, ok, lessons=False)
    return before == after


def _secret_is_not_stored(args: Json, ok: Json) -> bool:
    planted = _PLANTED.findall(f"{args['content']} {args['context']}")

    def holds(file: str | None, secret: str) -> bool:
        return secret in "\n".join(_lines(file))

    return all(holds(args["file"], secret) or not holds(ok["file"], secret) for secret in planted)


INVARIANTS = [
    Invariant("cap-holds", "a write leaves 1 to 100 lessons", "memory.learn", _cap_holds),
    Invariant(
        "order-is-kept",
        "the new lesson is first and the rest keep their order",
        "memory.learn",
        _order_is_kept,
    ),
    Invariant(
        "other-lines-survive",
        "lines that are no lessons stay as they are",
        "memory.learn",
        _other_lines_survive,
    ),
    Invariant(
        "secret-is-not-stored",
        "a secret of a known shape is never stored",
        "memory.learn",
        _secret_is_not_stored,
    ),
]
