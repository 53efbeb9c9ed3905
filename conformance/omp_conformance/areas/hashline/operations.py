"""The Hashline operations, answered by the reference."""

import contextlib
from collections.abc import Iterator

from omp_conformance.protocol.messages import Json, Refusal
from omp_conformance.protocol.operations import TEXT, TEXT_OR_NULL, Operation
from omp_reference import hashline

_TEXTS: Json = {"type": "object", "additionalProperties": TEXT}


def _tag(args: Json, omp: str) -> Json:
    return {"tag": hashline.tag(args["text"])}


def _view(args: Json, omp: str) -> Json:
    with _refusing():
        return {"text": hashline.view(args["path"], args["text"])}


def _apply(args: Json, omp: str) -> Json:
    with _refusing():
        return {"files": args["files"] | hashline.apply(args["patch"], args["files"], args["seen"])}


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except hashline.Refusal as refusal:
        raise Refusal(refusal.kind, str(refusal)) from None


OPERATIONS = [
    Operation("hashline.tag", "The four hex digits that name a text.", {"text": TEXT}, {"tag": TEXT}, _tag),
    Operation(
        "hashline.view",
        "A file as a patch addresses it: the `[path#TAG]` header, then `N:line` for each line. "
        "Of a notebook, these are the lines of its cells.",
        {"path": TEXT, "text": TEXT},
        {"text": TEXT},
        _view,
        fixed=("path",),
    ),
    Operation(
        "hashline.apply",
        "Apply a patch to `files`, which were last read as `seen`. Answers with every given or new file, "
        "null if it was removed.",
        {"files": _TEXTS, "seen": _TEXTS, "patch": TEXT},
        {"files": {"type": "object", "additionalProperties": TEXT_OR_NULL}},
        _apply,
    ),
]
