"""Yields in which the reference does not follow omp.

Where a *twin* is named, it is a request that means the same but does not meet omp's fault. The reference must answer
both alike, and on requests such as the twin it is compared with omp.
"""

import contextlib
import copy
import itertools
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from omp_conformance.protocol.messages import Answer, Json, Refusal, Request
from omp_reference.internal import javascript

from .operations import judge_yields
from .schemas import LIBRARIES, objects, pointer_of, target

_NOT_SHOWN = (
    *("not", "if", "then", "else", "contains", "propertyNames"),
    *("dependentSchemas", "unevaluatedProperties", "unevaluatedItems"),
)
_PROTO = "__proto__"
_STAND_INS = "__proto_field__", "__lookupSetter__"
"""A plain name, and one that every object inherits as it does `__proto__`."""
_VERDICT = "status", "valid", "data"


def _shared_section(request: Request, got: Answer, expected: Answer) -> bool:
    """The twin yields under one label at a time. omp accepts the same calls, and differs under the shared labels."""
    if request.op != "isolation.yield" or not got.ok or (expected.ok or got.ok)["accepted"] != got.ok["accepted"]:
        return False
    calls = list(zip(request.args["calls"], got.ok["accepted"], strict=False))
    sections = [(_labels(call), call.get("data")) for call, taken in calls if taken]
    uses = Counter(label for labels, _ in sections for label in labels)
    lists = (labels for labels, data in sections if labels[1:] and isinstance(_decoded(data), list))
    shared = {label for labels in lists if any(uses[label] > 1 for label in labels) for label in labels}
    # omp can fail outright on a list that holds itself.
    if not shared or not _same_data_but_for(shared, got.ok, expected.ok or got.ok):
        return False
    twins = (_judged(request.args | {"calls": list(_one_by_one(calls, decode))}) for decode in (False, True))
    return any(twin and Answer(_verdict(got.ok)).agrees_with(Answer(_verdict(twin))) for twin in twins)


def _one_by_one(calls: list[tuple[Any, bool]], decode: bool) -> Iterator[Any]:
    """The refused results before a section come again with each label, since they decide if it is waved through."""
    refused: list[Any] = []
    for call, taken in calls:
        data = call.get("data") if isinstance(call, dict) else None
        parts = [call]
        if taken and _labels(call)[1:]:
            parts = [call | {"type": [label], "data": _decoded(data) if decode else data} for label in call["type"]]
        yield parts[0]
        for part in parts[1:]:
            yield from (*refused, part)
        if data is not None:
            refused = [] if taken else [*refused, call]


def _proto_field(request: Request, got: Answer, expected: Answer) -> bool:
    """The twin has another name for the field. If only a label has the name, omp accepts the same calls."""
    if request.op != "isolation.yield" or got.is_fault:
        return False
    in_schema = any(
        _PROTO in (*part, part.get("discriminator"), *(pointer_of(part) or "").split("/"))
        for part in objects(_schema(request))
    )
    if not (in_schema or any(_PROTO in _labels(call) for call in request.args["calls"])):
        return False
    if got.ok and expected.ok and expected.ok["accepted"] == got.ok["accepted"]:
        if not _same_data_but_for({_PROTO}, got.ok, expected.ok):
            return False
    elif not in_schema:
        return False

    def renamed(value: Json | None, name: str) -> Any:
        return json.loads(json.dumps(value).replace(_PROTO, name))

    twins = ((_judged(renamed(request.args, name)), renamed(got.ok, name)) for name in _STAND_INS)
    return any(Answer(ours).agrees_with(Answer(twin)) if twin and ours else twin is ours for twin, ours in twins)


def _dropped_reference(request: Request, got: Answer, expected: Answer) -> bool:
    """Both agree up to a whole result that omp sends back. The reference takes that one, and fails the task for it."""
    if request.op != "isolation.yield" or not (got.ok and expected.ok and got.ok["accepted"]):
        return False
    parts = list(objects(_schema(request)))
    dropped = _refers([part.get(word) for part in parts for word in _NOT_SHOWN])
    inlined = any(len(part) > 1 and _is_outside_definitions(part.get("$ref")) for part in parts)
    # With a reference at the root, the reference also looks into definitions that nothing uses.
    inlined |= any("$ref" in root and _refers([root.get(word) for word in LIBRARIES]) for root in parts[:1])
    *earlier, last = got.ok["accepted"]
    if not ((dropped or inlined) and last and expected.ok["accepted"][: len(earlier) + 1] == [*earlier, False]):
        return False
    call = request.args["calls"][len(earlier)]
    if not isinstance(call, dict) or _labels(call):
        return False
    if call.get("data") is None and got.ok["status"] == "completed":
        # The sub-agent's last words stand in for the data, and omp has not judged those.
        return bool(got.ok["valid"] and got.ok["data"] == request.args["text"])
    return _verdict(got.ok) == {"status": "failed", "valid": False, "data": None}


def _kept_reference(request: Request, got: Answer, expected: Answer) -> bool:
    """The twin has the definition in the root's place. omp answers as for a schema with a reference to nowhere."""
    if request.op != "isolation.yield" or not isinstance(schema := _schema(request), dict) or "$ref" not in schema:
        return False
    twin = schema
    for _ in objects(schema):
        if isinstance(pointer := twin.get("$ref"), str) and isinstance(inlined := target(schema, pointer), dict):
            twin = inlined | {word: schema[word] for word in LIBRARIES if word in schema}
    return _answers(request, twin, got) and _answers(request, schema | {"x-nowhere": {"$ref": "#/"}}, expected)


def _const_outside_enum(request: Request, got: Answer, expected: Answer) -> bool:
    """The twin lists only a text that nobody sends. omp answers as if some of the lists had their constants."""

    def with_lists(widened: Sequence[bool]) -> Any:
        schema = copy.deepcopy(_schema(request))
        for part, wider in zip(_contradictions(schema), widened, strict=True):
            constant = part.pop("const")
            part["enum"] = [constant if wider else "\0 nothing fits"]
        return schema

    if request.op != "isolation.yield" or not 0 < (count := len(_contradictions(_schema(request)))) <= 6:
        return False
    twin, *others = map(with_lists, itertools.product([False, True], repeat=count))
    return _answers(request, twin, got) and any(_answers(request, other, expected) for other in others)


def _contradictions(schema: object) -> list[Json]:
    both = (part for part in objects(schema) if "const" in part and isinstance(part.get("enum"), list))
    return [part for part in both if json.dumps(part["const"]) not in map(json.dumps, part["enum"])]


def _answers(request: Request, schema: object, answer: Answer) -> bool:
    """Whether the reference gives this answer once the request has this schema."""
    return (twin := _judged(request.args | {"schema": schema})) is not None and answer.agrees_with(Answer(twin))


def _refers(value: object) -> bool:
    return any(pointer_of(part) is not None for part in objects(value))


def _is_outside_definitions(pointer: object) -> bool:
    return isinstance(pointer, str) and pointer.startswith("#/") and not pointer.startswith("#/$defs/")


def _same_data_but_for(labels: set[str], ours: Json, omps: Json) -> bool:
    """True also where either has no sections to compare."""
    if not (isinstance(ours["data"], dict) and isinstance(omps["data"], dict)):
        return True
    rest = [{label: part for label, part in one["data"].items() if label not in labels} for one in (ours, omps)]
    return rest[0] == rest[1]


def _judged(args: Json) -> Json | None:
    with contextlib.suppress(Refusal):
        return judge_yields(args)
    return None


def _verdict(answer: Json) -> Json:
    return {field: answer[field] for field in _VERDICT}


def _labels(call: Any) -> list[str]:
    kind = call.get("type") if isinstance(call, dict) else None
    return [javascript.trim(str(label)) for label in kind] if isinstance(kind, list) else []


def _decoded(data: Any) -> Any:
    with contextlib.suppress(ValueError, TypeError):
        return json.loads(data)
    return data


def _schema(request: Request) -> object:
    return _decoded(request.args["schema"])


OF_YIELDS = {
    "shared-section": _shared_section,
    "proto-field": _proto_field,
    "dropped-reference": _dropped_reference,
    "kept-reference": _kept_reference,
    "const-outside-enum": _const_outside_enum,
}
