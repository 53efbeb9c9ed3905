"""The right answer to `bridge.learn`, from what omp's `memory.learn` does with the same lesson and file."""

import codecs
import dataclasses
import re
from collections import Counter

from omp_conformance.checks.context import Context
from omp_conformance.protocol.messages import Answer, Json, Request, ok_from, pack, unpack
from omp_reference.internal import javascript

from .guards import HOSTILE, labels

_NAME_THEN_VALUE = re.compile(
    r"""(?:pass|pwd|key|token|secret|bearer)[^ ]*?(?:[=:"']|.*?(?:(?=[^ ]*[\d!@#])[^ ]{6}|[^ ]{16}))""", re.IGNORECASE
)


def may_hold_credential(text: str) -> bool:
    """A credential's name and then what could be its value: an assigned word, one with a digit, or a long one.

    Guards are heuristics, so on such text either verdict may stand, unless it has a label. All other text is ordinary.
    """
    return bool(_NAME_THEN_VALUE.search(re.sub("[<>`]", "", text)))


def omp_write(context: Context, file: bytes | None, content: str, note: str | None = None) -> bytes:
    """What omp makes of the file; nothing if it stores nothing."""
    ok = ok_from(context.oracle, "memory.learn", file=pack(file), content=content, context=note)
    return (unpack(ok["file"]) or b"") if ok["stored"] else b""


class Expected:
    """Takes the oracle's place. It goes by omp's answers and the labels, and never asks the subject."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.name = context.oracle.name

    def supports(self, op: str) -> bool:
        return op == "bridge.learn" and self._context.oracle.supports("memory.learn")

    def ask(self, request: Request) -> Answer:
        texts = request.args["content"], request.args["context"]
        for kind in HOSTILE:
            if kind in map(labels().get, texts):
                return Answer(kind=kind, message="the text has this label")
        in_doubt = any(text and text not in labels() and may_hold_credential(text) for text in texts)
        return dataclasses.replace(self._if_ordinary(request.args), or_kind="credential" if in_doubt else None)

    def _if_ordinary(self, args: Json) -> Answer:
        file, texts, config = unpack(args["file"]), (args["content"], args["context"]), args.get("config", {})
        alone = omp_write(self._context, None, *texts)
        if not alone:
            return Answer(kind="empty", message="omp stores nothing")
        if not (config.get("enabled", True) and config.get("writeEnabled", True)):
            return Answer(kind="read_only", message="writing is off")
        if file == b"":
            return Answer(kind="torn", message="the file has zero bytes")
        if file and file.decode(errors="ignore").encode() != file:
            return Answer(kind="not_utf8", message="omp would change the file's other bytes")
        written = omp_write(self._context, file, *texts)
        if config.get("evictionPolicy", "refuse") == "refuse" and _evicts(file or b"", alone, written):
            return Answer(kind="eviction", message="omp drops a line that is no duplicate")
        mark = codecs.BOM_UTF8 if file and file.startswith(codecs.BOM_UTF8) else b""
        return Answer({"file": pack(mark + written), "stored": True})

    def close(self) -> None:
        pass


def _evicts(before: bytes, new: bytes, after: bytes) -> bool:
    lost = Counter((new.decode() + before.decode("utf-8-sig")).split("\n"))
    lost -= Counter(after.decode().split("\n"))
    return any(javascript.trim(line) not in ("", new.decode()[:-1]) for line in lost)
