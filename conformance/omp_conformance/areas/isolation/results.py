"""Generated output schemas, and the yields that a sub-agent might send for them."""

import json
from typing import Any

from hypothesis import assume
from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json

_NAMES = st.sampled_from(["a", "b", "a", "b", "c", "a", "b", "constructor"] * 4 + ["__proto__"])
_SCALARS = st.sampled_from([1, "x", True, None, 0, 2, 1.5, 0.3, -1, False, "", "ab", "😀", "x\n", "1", "٣", "[1]"])
_VALUES = st.recursive(
    _SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_NAMES, inner, max_size=2),
    max_leaves=4,
)
_LEAVES: list[Any] = [
    *({"type": name} for name in ("integer", "string", "number", "boolean", "null", "array", "object")),
    *({"type": "string", word: size} for word in ("minLength", "maxLength") for size in (1, 2)),
    *({"pattern": pattern} for pattern in ("^x$", "^\\d+$", "^.$", "b")),
    *({word: 1} for word in ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "const")),
    *({word: 1} for word in ("minItems", "maxItems", "minProperties", "maxProperties")),
    {"minimum": 1, "exclusiveMinimum": True}, {"maximum": 1, "exclusiveMaximum": True},
    {"multipleOf": 0.1}, {"multipleOf": 2}, {"uniqueItems": True}, {"enum": [1, "x", [1]]}, {"const": {"a": 1}},
    {"type": ["string", "null"]}, {"type": ["array", "string"]}, {"type": "string", "format": "email"},
    {"type": "integer", "nullable": True}, {"enum": ["x"], "nullable": True}, {"type": "uint8"},
    {"dependentRequired": {"a": ["b"]}}, {"required": ["a"]}, {"unevaluatedProperties": False},
    {"$ref": "#/$defs/d"}, {"$ref": "#/$defs/d", "type": "string"}, {"$ref": "#"}, {"$ref": "#/properties/a"},
    {}, True, False,
]  # fmt: skip
_UNUSABLE: list[Any] = [
    False, 3, [], "{", "null", {"type": "text"}, {"type": []}, {"enum": []}, {"enum": [1, 1]}, {"pattern": "("},
    {"pattern": "(?i)a"}, {"items": [{}]}, {"required": ["a", "a"]}, {"minLength": -1}, {"multipleOf": 0},
    {"dependencies": {}}, {"anyOf": {}}, {"nullable": 1},
]  # fmt: skip


def _objects(inner: st.SearchStrategy[Any]) -> st.SearchStrategy[Json]:
    return st.fixed_dictionaries(
        {"type": st.just("object"), "properties": st.dictionaries(_NAMES, inner, min_size=1, max_size=2)},
        optional={
            "required": st.lists(_NAMES, max_size=2, unique=True),
            "additionalProperties": st.just(False) | inner,
        },
    )


def _compounds(inner: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    def holding(*words: str, of: st.SearchStrategy[Any]) -> st.SearchStrategy[Json]:
        return st.dictionaries(st.sampled_from(words), of, min_size=1, max_size=2)

    return st.one_of(
        _objects(inner),
        inner.map(lambda item: {"type": "array", "items": item}),
        holding("anyOf", "oneOf", "allOf", "prefixItems", of=st.lists(inner, min_size=1, max_size=2)),
        holding("not", "contains", "propertyNames", "items", of=inner),
        st.fixed_dictionaries({"if": inner, "then": inner}, optional={"else": inner}),
        holding("dependentSchemas", "patternProperties", of=st.dictionaries(_NAMES, inner, max_size=1)),
    )


def _jtd_compounds(inner: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    fields = st.dictionaries(_NAMES, inner, max_size=2)
    record = st.fixed_dictionaries({"properties": fields}, optional={"optionalProperties": fields})
    tagged = st.fixed_dictionaries({"discriminator": _NAMES, "mapping": st.fixed_dictionaries({"x": record})})
    return record | tagged | st.dictionaries(st.sampled_from(["elements", "values"]), inner, min_size=1)


_PARTS = st.recursive(st.sampled_from(_LEAVES), _compounds, max_leaves=3)
_JTD_LEAVES = [
    *({"type": name} for name in ("string", "int8", "float64", "timestamp", "boolean")),
    {"enum": ["x", "ab"]}, {"type": "string", "nullable": True}, {"ref": "d"}, {},
]  # fmt: skip
_JTD = _jtd_compounds(st.recursive(st.sampled_from(_JTD_LEAVES), _jtd_compounds, max_leaves=2))


def _pointers(node: Any) -> list[str]:
    """The references that a schema follows for the value itself, rather than for a part of it."""
    if isinstance(node, list):
        return [pointer for one in node for pointer in _pointers(one)]
    if not isinstance(node, dict):
        return []
    parts = [node.get(word) for word in ("anyOf", "oneOf", "allOf", "not", "if", "then", "else")]
    return [node["$ref"]] if "$ref" in node else _pointers(parts)


def hangs_omp(schema: Json) -> bool:
    """A circle of references that forks costs omp 2^64 steps, so there is no answer to compare. See findings.yaml."""
    targets = {"#": schema, "#/$defs/d": schema.get("$defs", {}).get("d")}
    targets["#/properties/a"] = schema.get("properties", {}).get("a")
    reached = list(targets)
    for _ in range(12):
        reached = [pointer for one in reached for pointer in _pointers(targets.get(one))][:20]
    # A section is judged with its own schema as the root.
    fields = [field for field in schema.get("properties", {}).values() if isinstance(field, dict)]
    sections = [one for field in fields for one in (field, field.get("items")) if isinstance(one, dict)]
    return len(reached) == 20 or any(map(hangs_omp, sections))


@st.composite
def _schemas(draw: st.DrawFn) -> Any:
    usual = [_objects(_PARTS)] * 4 + [_PARTS] * 3
    schema = draw(draw(st.sampled_from([*usual, _JTD, _JTD, st.none(), st.sampled_from(_UNUSABLE)])))
    if isinstance(schema, dict) and "$defs/" in json.dumps(schema) and draw(st.integers(0, 3)) < 3:
        schema = schema | {"$defs": {"d": draw(_PARTS)}}
    assume(not (isinstance(schema, dict) and hangs_omp(schema)))
    return json.dumps(schema) if draw(st.integers(0, 11)) == 11 else schema


def _near(schema: Any) -> st.SearchStrategy[Any]:
    """Values that often have the schema's shape."""
    match schema:
        case {"properties": dict(fields)}:
            shaped: st.SearchStrategy[Any] = st.fixed_dictionaries({key: _near(one) for key, one in fields.items()})
        case {"items": item} | {"elements": item}:
            shaped = st.lists(_near(item), max_size=2)
        case {"discriminator": field, "mapping": {"x": form}}:
            shaped = _near(form).map(lambda value: value | {field: "x"} if isinstance(value, dict) else value)
        case {"type": "string" | "timestamp"} | {"pattern": _}:
            shaped = st.sampled_from(["x", "ab", "😀", "x\n", "٣", ""])
        case {"type": "integer" | "number" | "int8" | "uint8" | "float64"}:
            shaped = st.sampled_from([1, 2.0, 300, -1])
        case _:
            shaped = _SCALARS
    return st.sampled_from([shaped, shaped, _VALUES]).flatmap(lambda chosen: chosen)


_ODD_CALLS: list[Any] = [
    {}, {"data": None}, {"type": "result"}, {"type": ""}, {"type": ["a"]}, {"type": [" "], "data": 1},
    {"error": "no"}, {"error": "no", "type": ["z"]}, {"error": "no", "data": 1}, {"error": "", "data": 1},
    {"error": 1}, {"type": [], "data": 1}, {"type": ["a", 1], "data": 1}, {"type": 1, "data": 1}, [], None,
]  # fmt: skip


@st.composite
def tasks(draw: st.DrawFn) -> Json:
    schema = draw(_schemas())
    plain = _near(schema)
    data = st.one_of(plain, _near(schema), plain.map(json.dumps))
    whole = st.fixed_dictionaries({"data": data})
    labels = st.lists(st.sampled_from(["a", "b", "a", "z", " a"]), min_size=1, max_size=2)
    section = st.fixed_dictionaries({"type": labels, "data": _VALUES})
    call = st.sampled_from([whole, whole, whole, section, section, st.sampled_from(_ODD_CALLS)]).flatmap(
        lambda one: one
    )
    runs = draw(st.lists(st.tuples(call, st.sampled_from([1, 1, 1, 2, 3, 4])), max_size=4))
    said = st.sampled_from(["", "Done.", " \n"]) | plain.map(json.dumps) | whole.map(json.dumps)
    return {
        "schema": schema,
        "mode": draw(st.sampled_from(["permissive", "strict"])),
        "calls": [one for one, times in runs for _ in range(times)],
        "text": draw(said),
    }
