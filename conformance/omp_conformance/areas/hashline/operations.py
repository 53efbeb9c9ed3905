"""The Hashline operations, answered by the reference."""

import contextlib
from collections.abc import Iterator

from omp_conformance.protocol.messages import Json, Refusal
from omp_conformance.protocol.operations import FLAG, TEXT, TEXT_OR_NULL, Operation, schema
from omp_reference import hashline

from .conversation import Conversation

_TEXTS: Json = {"type": "object", "additionalProperties": TEXT}
_CHANGES: Json = {"type": "object", "additionalProperties": TEXT_OR_NULL}
_NUMBER: Json = {"type": "integer", "minimum": 1, "maximum": 1_000_000}
_STEPS = (
    schema({"read": TEXT, "from": _NUMBER, "count": _NUMBER}) | {"required": ["read"]},
    schema({"edit": TEXT}),
    schema({"change": TEXT, "text": TEXT_OR_NULL}),
)
_EXCERPT = schema({"tag": TEXT, "lines": {"type": "array", "items": TEXT}})
_OUTCOME = schema({"refused": FLAG, "shown": {"type": "array", "items": _EXCERPT}, "files": _CHANGES})


def _tag(args: Json, omp: str) -> Json:
    return {"tag": hashline.tag(args["text"])}


def _view(args: Json, omp: str) -> Json:
    with _refusing():
        return {"text": hashline.view(args["path"], args["text"])}


def _apply(args: Json, omp: str) -> Json:
    with _refusing():
        changes = hashline.apply(args["patch"], args["files"], args["seen"], allow_empty_paste=True)
    return {"files": args["files"] | changes}


def _session(args: Json, omp: str) -> Json:
    with _refusing():
        return {"steps": list(map(Conversation(args, omp).take, args["steps"]))}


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
        {"files": _CHANGES},
        _apply,
    ),
    Operation(
        "hashline.session",
        "A conversation over `files`: reads, edits and changes from outside, in turn. Answers for each step whether "
        "it was refused, the tags and lines that the model was shown, and the files that an edit changed.",
        {
            "files": _TEXTS,
            "settings": {
                "type": "object",
                "properties": {"enforceSeenLines": FLAG},
                "additionalProperties": False,
                "default": {},
            },
            "steps": {"type": "array", "items": {"anyOf": [form | {"additionalProperties": False} for form in _STEPS]}},
        },
        {"steps": {"type": "array", "items": _OUTCOME}},
        _session,
    ),
]
