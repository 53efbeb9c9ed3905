"""An output schema may be JSON Schema or JSON Type Definition (RFC 8927). omp guesses which."""

from collections.abc import Callable, Iterator
from typing import Any

HOLDS_ONE = (
    *("not", "if", "then", "else", "items", "contains", "propertyNames"),
    *("additionalProperties", "unevaluatedProperties", "unevaluatedItems"),
)
HOLDS_LIST = "allOf", "anyOf", "oneOf", "prefixItems"
HOLDS_MAP = "properties", "patternProperties", "dependentSchemas", "$defs", "definitions"

_JTD_TYPES = {
    "timestamp": "string",
    **{f"float{bits}": "number" for bits in (32, 64)},
    **{f"{sign}int{bits}": "integer" for sign in ("", "u") for bits in (8, 16, 32)},
}
_JTD_WORDS = {"elements", "values", "optionalProperties", "discriminator", "ref"}


def as_json_schema(schema: Any) -> Any:
    """At the top a hint of JTD is enough, such as `properties` without `type`. Further down it must be plain."""
    if isinstance(schema, dict) and (_JTD_WORDS & schema.keys() or ("properties" in schema and "type" not in schema)):
        return _from_jtd(schema)
    return _from_jtd(schema) if isinstance(schema, list) else _mixed(schema)


def with_parts(schema: dict[str, Any], change: Callable[[Any], Any]) -> dict[str, Any]:
    """The schema with each schema directly inside it changed."""

    def changed(word: str, value: Any) -> Any:
        if word in HOLDS_LIST and isinstance(value, list):
            return list(map(change, value))
        if word in HOLDS_MAP and isinstance(value, dict):
            return {name: change(part) for name, part in value.items()}
        return change(value) if word in HOLDS_ONE else value

    return {word: changed(word, value) for word, value in schema.items()}


def nodes(schema: Any) -> Iterator[dict[str, Any]]:
    """The schema and all inside it."""
    if isinstance(schema, dict):
        parts: list[Any] = []
        with_parts(schema, parts.append)
        yield schema
        for part in parts:
            yield from nodes(part)


def _mixed(schema: Any) -> Any:
    if not isinstance(schema, dict):
        return schema
    match schema:
        case {"elements": dict()} | {"values": dict()} | {"optionalProperties": dict()} | {"ref": str()}:
            return _from_jtd(schema)
        case {"type": str(name)} if name in _JTD_TYPES:
            return _from_jtd(schema)
        case {"discriminator": str(), "mapping": dict(forms)} if all(map(_lists_fields, forms.values())):
            return _from_jtd(schema)
    # omp ignores both words, and `jsonschema` would change its rules for them.
    return with_parts({word: schema[word] for word in schema if word not in ("$schema", "$id")}, _mixed)


def _lists_fields(form: Any) -> bool:
    groups = [form[word] for word in ("properties", "optionalProperties") if isinstance(form, dict) and word in form]
    return bool(groups) and all(isinstance(group, dict) for group in groups)


def _from_jtd(form: Any) -> dict[str, Any]:
    """The first form that fits counts. All else is dropped: `nullable`, `definitions`, the integers' ranges."""
    match form:
        case {"enum": list(choices)}:
            return {"enum": choices}
        case {"elements": item}:
            return {"type": "array", "items": _from_jtd(item)}
        case {"type": name}:
            return {"type": _JTD_TYPES.get(name, name) if isinstance(name, str) else name}
        case {"values": item}:
            return {"type": "object", "additionalProperties": _from_jtd(item)}
        case {"properties": _} | {"optionalProperties": _}:
            needed, optional = (_fields(form.get(word)) for word in ("properties", "optionalProperties"))
            closed = {"type": "object", "additionalProperties": False}
            return closed | {"properties": needed | optional, "required": list(needed)}
        case {"discriminator": str(field), "mapping": dict(forms)}:
            return {"oneOf": [_tagged(_from_jtd(one), field, tag) for tag, one in forms.items()]}
        case {"ref": name}:
            return {"$ref": f"#/$defs/{name}"}
        case list():  # A JavaScript array has a member `values`.
            return _from_jtd({"values": {}})
    return {}


def _fields(group: Any) -> dict[str, Any]:
    return {name: _from_jtd(form) for name, form in group.items()} if isinstance(group, dict) else {}


def _tagged(schema: dict[str, Any], field: str, tag: str) -> dict[str, Any]:
    return schema | {
        "properties": schema.get("properties", {}) | {field: {"const": tag}},
        "required": list({*schema.get("required", ()), field}),
    }
