"""The bridge's one operation, answered by the reference."""

from omp_conformance.protocol.messages import BAD_REQUEST, Json, Refusal, pack, unpack
from omp_conformance.protocol.operations import BYTES, FLAG, TEXT, TEXT_OR_NULL, Operation
from omp_reference import bridge
from omp_reference.internal.bridge import table

_TYPES = {bool: "boolean", int: "integer", str: "string", list: "array"}


def _option(row: Json) -> Json:
    kind = _TYPES[type(row["default"])]
    pattern = {"pattern": f"^(?:{row['pattern']})$"} if kind == "string" else {}
    items = {"items": TEXT} if kind == "array" else {}
    return {"type": kind, "default": row["default"], **pattern, **items}


_CONFIG: Json = {
    "type": "object",
    "properties": {name: _option(row) for name, row in table().items()},
    "additionalProperties": False,
    "default": {},
}


def _learn(args: Json, omp: str) -> Json:
    try:
        write = bridge.learn(unpack(args["file"]), args["content"], args["context"], args.get("config"))
    except bridge.Refused as refusal:
        raise Refusal(refusal.kind, str(refusal)) from None
    except bridge.BadOptions as error:
        raise Refusal(BAD_REQUEST, str(error)) from None
    return {"file": pack(write.file), "stored": write.stored}


OPERATIONS = [
    Operation(
        "bridge.learn",
        "As memory.learn, but a BOM stays, and a write may be refused as instruction, credential, empty, "
        "read_only, torn, not_utf8 or eviction: the first that applies.",
        {"file": BYTES, "content": TEXT, "context": TEXT_OR_NULL, "config": _CONFIG},
        {"file": BYTES, "stored": FLAG},
        _learn,
        fixed=("config",),
    )
]
