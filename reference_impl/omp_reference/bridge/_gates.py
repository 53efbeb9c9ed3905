"""The gates of `learn` that need only the lesson and the file's bytes."""

import codecs
from collections.abc import Mapping

from .. import memory
from ..memory._lessons import lesson_line
from ._allowing import Allowed
from ._credentials import credential_in
from ._instructions import instruction_in
from ._options import Options, settle

_IF_HARMLESS = "If it is harmless, show it to the user. Only they may add it to the bridge's option `allow`."


class Refused(Exception):
    """A lesson was not stored, and nothing changed. The message says why and what to do."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def learn(
    file: bytes | None, content: str, context: str | None = None, config: Mapping[str, object] | None = None
) -> memory.Write:
    """What the bridge makes of a `learned.md` that nobody else is writing. Raises `Refused` or `BadOptions`."""
    options = settle(config)
    admit(content, context, options)
    return merge(file, content, context, options)


def admit(content: str, context: str | None, options: Options) -> str:
    """Pass the gates that come before any file access, and return the line to store."""
    line = lesson_line(content, context)
    allowed = Allowed(options["allow"])
    given = [text for text in (content, context) if text and text not in allowed]
    # As given, with the brackets of role markers; and as stored, so that the read filter never hides a write.
    if found := next(filter(None, map(instruction_in, [*given, allowed.split(line or "")[1]])), None):
        raise Refused(
            "instruction",
            f"The text reads as an attempt to take over the model: it {found}. "
            f"Save a fact or a practice of this project instead. {_IF_HARMLESS}",
        )
    if found := next(filter(None, map(credential_in, given)), None):
        raise Refused(
            "credential",
            f"The text holds {found}, which would be stored in clear. Say where it is kept, not what it is. "
            f"{_IF_HARMLESS}",
        )
    if line is None:
        raise Refused("empty", "Nothing is left of the lesson after omp's cleaning. Write it in words.")
    if not (options["enabled"] and options["writeEnabled"]):
        raise Refused(
            "read_only", "omp's memory is read-only here. Only the user can change that, with `writeEnabled`."
        )
    return line


def merge(file: bytes | None, content: str, context: str | None, options: Options) -> memory.Write:
    """omp's write of an admitted lesson, unless it would damage or drop something."""
    if file == b"":
        raise Refused(
            "torn",
            "learned.md has zero bytes, as it does while omp writes it. Try again. "
            "If it stays empty, ask the user to remove it or to give it a first line.",
        )
    try:
        (file or b"").decode()
    except UnicodeDecodeError as error:
        raise Refused(
            "not_utf8",
            f"learned.md is not valid UTF-8 at byte {error.start}, and a write would make the damage permanent. "
            "Ask the user to repair it; `omp-conformance doctor` names the lines.",
        ) from None
    write = memory.learn(file, content, context)
    if write.evicted and options["evictionPolicy"] == "refuse":
        raise Refused(
            "eviction",
            f"The memory is full ({occupancy(write.lessons + write.evicted - 1)}), and this write would evict "
            f"the oldest {write.evicted}. Tell the user, who can delete or join lines in learned.md, or set the "
            "bridge's option `evictionPolicy: omp-parity` to let the oldest lesson go, as omp does.",
        )
    if file and write.file and file.startswith(codecs.BOM_UTF8):
        return write._replace(file=codecs.BOM_UTF8 + write.file)
    return write


def occupancy(lessons: int) -> str:
    return f"{lessons}/{memory.MAX_LESSONS}, room for {max(0, memory.MAX_LESSONS - lessons)}"
