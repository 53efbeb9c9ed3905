"""The relation for a `learn`: omp's bytes, or a refusal that a promise allows."""

import codecs
from typing import Literal

from omp_reference.internal import javascript

from .truth import Written, is_doubtful

Ground = Literal["empty", "torn", "not UTF-8", "eviction", "guard"]


def has_omps_bytes(before: bytes | None, after: bytes | None, omp: Written) -> bool:
    """But for what omp drops or rewrites elsewhere: a BOM, invalid bytes, and the lack of a last newline."""
    if after == omp.file or not (before and after and omp.file):
        return after == omp.file
    if after.startswith(codecs.BOM_UTF8) and not before.startswith(codecs.BOM_UTF8):
        return False
    got, wanted = javascript.read_text(after), omp.file.decode()
    if is_utf8(before) and not is_utf8(after):
        return False
    last = javascript.read_text(before).rpartition("\n")[2]
    return got == wanted or (bool(last) and got.endswith(f"\n{last}") and f"{got}\n" == wanted)


def ground_for_refusal(before: bytes | None, lesson: str, context: str | None, omp: Written) -> Ground | None:
    if omp.line is None:
        return "empty"
    if before == b"":
        return "torn"
    if not is_utf8(before or b""):
        return "not UTF-8"
    if evicted(before, omp):
        return "eviction"
    return "guard" if may_be_guarded(lesson, context, omp) else None


def may_be_guarded(lesson: str, context: str | None, omp: Written) -> bool:
    line = (omp.line or b"").decode()
    return "[REDACTED]" in line or any(map(is_doubtful, (line, lesson, context or "")))


def evicted(before: bytes | None, omp: Written) -> int:
    """How many lines omp drops that are no copies of the new one."""
    new = (omp.line or b"").decode().removesuffix("\n")

    def others(text: str) -> int:
        return sum(javascript.trim(line) not in ("", new) for line in text.split("\n"))

    return others(javascript.read_text(before or b"")) - others((omp.file or b"").decode())


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data
