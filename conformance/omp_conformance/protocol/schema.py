"""The protocol as JSON Schema. `python -m omp_conformance.protocol.schema` prints it."""

import json

from . import messages, operations
from .messages import Json
from .operations import TEXT, TEXT_OR_NULL

_ID: Json = {"description": "Any value; the answer repeats it. omp-conformance sends 1, 2, 3, …"}
_GREETING: Json = {
    "protocol": {"const": messages.VERSION},
    "name": TEXT,
    "ops": {"type": "array", "items": TEXT},
    "without": {
        "description": "The features that the subject leaves out: names or shell patterns. A leading ! keeps one.",
        "type": "array",
        "items": TEXT,
        "default": [],
    },
}
_ERROR: Json = {
    "kind": TEXT | {"minLength": 1},
    "message": TEXT | {"default": ""},
    "files": {
        "description": "For a refusal of hashline.apply: the files as they are afterwards, as in its `ok`.",
        "type": ["object", "null"],
        "additionalProperties": TEXT_OR_NULL,
        "default": None,
    },
}


def text() -> str:
    return json.dumps(schema(), indent=2) + "\n"


def schema() -> Json:
    about = {"hello": "Who the subject is, and which operations it answers."}
    parts = {"hello.args": operations.schema({}), "hello.ok": operations.schema(_GREETING)}
    for name, operation in operations.everything().items():
        about[name] = operation.about
        parts[f"{name}.args"] = operations.schema(operation.args)
        parts[f"{name}.ok"] = operations.schema(operation.ok) | {"additionalProperties": False}
    request = operations.schema({"id": _ID, "op": TEXT, "args": {"type": "object"}})
    request["oneOf"] = [
        {"description": words, "properties": {"op": {"const": name}, "args": _part(f"{name}.args")}}
        for name, words in about.items()
    ]
    success = operations.schema({"id": _ID, "ok": {"anyOf": [_part(f"{name}.ok") for name in about]}})
    answer = {"oneOf": [success, operations.schema({"id": _ID, "error": operations.schema(_ERROR)})]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"omp-conformance protocol {messages.VERSION}",
        "description": "One line of either direction. `<op>.args` and `<op>.ok` describe one operation.",
        "oneOf": [_part("request"), _part("answer")],
        "$defs": {"request": request, "answer": answer, **parts},
    }


def _part(name: str) -> Json:
    return {"$ref": f"#/$defs/{name}"}


if __name__ == "__main__":
    print(text(), end="")
