"""An output schema may be JSON Schema or JSON Type Definition (JTD, RFC 8927). Here it becomes JSON Schema.

It answers to `normalizeSchema` in omp's `src/tools/jtd-to-json-schema.ts`. `_FORMS` is section 2.2 of the RFC: a
definition has one form, which its members show. omp's answers depart from the RFC in these ways:

- Nothing declares the dialect. A whole schema is JTD if it has a member that only JTD knows, or `properties` without
  `type`. A part of a JSON Schema is JTD only if such a member is well made, or if only JTD knows its `type`.
- A definition with the members of several forms is not refused. It has the one that comes first in `_PRECEDENCE`.
- `nullable`, `additionalProperties` and `definitions` are ignored. So no record has room for other fields, and nothing
  fits a `ref`, unless it stands in a JSON Schema with such an entry in `$defs`.
- An integer has no range, and any string is a timestamp.
- An array in a definition's place stands for any object. As a group of fields, it has fields named 0, 1 and so on.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from omp_reference.isolation._subschemas import with_parts
from omp_reference.isolation._validation import has_key

Schema = dict[str, Any]

_OWN_TYPES = {
    "string": ("timestamp",),
    "number": ("float32", "float64"),
    "integer": ("int8", "uint8", "int16", "uint16", "int32", "uint32"),
}
"""The names that JTD has and JSON Schema lacks, under the nearest that it has."""
_GROUPS = "properties", "optionalProperties"


class _Form(NamedTuple):
    shows: Callable[[Schema], bool]
    meaning: Callable[[Schema], Schema]


def as_json_schema(schema: Any) -> Any:
    if isinstance(schema, dict):
        is_jtd = bool(schema.keys() & _OWN_MEMBERS.keys()) or ("properties" in schema and "type" not in schema)
    else:
        is_jtd = isinstance(schema, list)
    return _meaning(schema) if is_jtd else _part(schema)


def _part(schema: Any) -> Any:
    """Of a JSON Schema."""
    if not isinstance(schema, dict):
        return schema
    own = (well_made(schema) for member, well_made in _OWN_MEMBERS.items() if member in schema)
    if any(own) or _nearest(schema.get("type")) != schema.get("type"):
        return _meaning(schema)
    return with_parts(schema, _part)


def _meaning(definition: Any) -> Schema:
    """What shows no form has the empty one, which everything fits."""
    if not isinstance(definition, dict):
        return {"type": "object"} if isinstance(definition, list) else {}
    forms = (_FORMS[name] for name in _PRECEDENCE)
    return next((form.meaning(definition) for form in forms if form.shows(definition)), {})


def _nearest(name: Any) -> Any:
    return next((nearest for nearest, names in _OWN_TYPES.items() if name in names), name)


def _type_of(name: Any) -> Any:
    """For a name that every object inherits, omp finds a function, which is no type."""
    return None if isinstance(name, str) and has_key({}, name) else _nearest(name)


def _record(definition: Schema) -> Schema:
    needed, optional = (_fields(definition.get(word)) for word in _GROUPS)
    fields = {name: _meaning(field) for name, field in (needed | optional).items()}
    return {"type": "object", "properties": fields, "required": list(needed), "additionalProperties": False}


def _fields(group: Any) -> Schema:
    if isinstance(group, list | str):
        return {str(place): field for place, field in enumerate(group)}
    return group if isinstance(group, dict) else {}


def _union(definition: Schema) -> Schema:
    """Each variant gains the field that tells it from the others."""
    field, variants = definition["discriminator"], []
    for tag, variant in definition["mapping"].items():
        schema = _meaning(variant)
        fields = schema.get("properties", {}) | {field: {"const": tag}}
        variants.append(schema | {"properties": fields, "required": sorted({*schema.get("required", ()), field})})
    return {"oneOf": variants}


def _has(*members: str) -> Callable[[Schema], bool]:
    return lambda definition: any(member in definition for member in members)


def _holds(**kinds: type) -> Callable[[Schema], bool]:
    return lambda definition: all(isinstance(definition.get(member), kind) for member, kind in kinds.items())


def _is_record(definition: Any) -> bool:
    groups = [definition[word] for word in _GROUPS if word in definition] if isinstance(definition, dict) else []
    return bool(groups) and all(isinstance(group, dict) for group in groups)


_is_union = _holds(discriminator=str, mapping=dict)

_FORMS = {
    "ref": _Form(_has("ref"), lambda one: {"$ref": f"#/$defs/{one['ref']}"}),
    "type": _Form(_has("type"), lambda one: {"type": _type_of(one["type"])}),
    "enum": _Form(_holds(enum=list), lambda one: {"enum": one["enum"]}),
    "elements": _Form(_has("elements"), lambda one: {"type": "array", "items": _meaning(one["elements"])}),
    "properties": _Form(_has(*_GROUPS), _record),
    "values": _Form(_has("values"), lambda one: {"type": "object", "additionalProperties": _meaning(one["values"])}),
    "discriminator": _Form(_is_union, _union),
}
_PRECEDENCE = "enum", "elements", "type", "values", "properties", "discriminator", "ref"

_OWN_MEMBERS: dict[str, Callable[[Schema], bool]] = {
    "ref": _holds(ref=str),
    "elements": _holds(elements=dict),
    "optionalProperties": _holds(optionalProperties=dict),
    "values": _holds(values=dict),
    "discriminator": lambda one: _is_union(one) and all(map(_is_record, one["mapping"].values())),
}
"""The members that JSON Schema lacks, and whether each is well made."""
