"""Whether a schema is usable, and whether a value fits it.

It answers to `isValidJsonSchema` in `meta-validator.ts` and `validateJsonSchemaValue` in `json-schema-validator.ts`,
both in pi-ai's `src/utils/schema/`. The rules are those of JSON Schema 2020-12, which `jsonschema` supplies, except:

- A `$ref` hides the keywords beside it, and `nullable: true` admits null.
- `format`, `$dynamicRef` and the two `unevaluated` keywords are ignored.
- A pattern is a JavaScript regex, and a length counts UTF-16 units.
- An object has the fields that it inherits in JavaScript, such as `constructor`.
- An exclusive limit may be a flag, as in draft 4, and `multipleOf` forgives a rounding error.
"""

import functools
import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from omp_reference import _js
from omp_reference._releases import BASELINE
from omp_reference.isolation._references import Link, References
from omp_reference.isolation._subschemas import HOLDS_LIST, HOLDS_MAP, HOLDS_ONE, nodes
from omp_reference.ttsr._regex import Condition

_INHERITED = {
    *("constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString"),
    *("__proto__", "valueOf", "__defineGetter__", "__defineSetter__", "__lookupGetter__", "__lookupSetter__"),
}
_TYPES = {"enum": ["string", "number", "integer", "boolean", "object", "array", "null", *_INHERITED]}
"""omp looks a type's name up in an object, and so finds the inherited names too. Nothing has such a type."""
_NAMES = {"type": "array", "items": {"type": "string"}}
_SCHEMA = {"type": ["object", "boolean"]}
_FLAGS = "uniqueItems", "nullable", "readOnly", "writeOnly", "deprecated"
_COUNTS = [end + what for end in ("min", "max") for what in ("Length", "Items", "Properties", "Contains")]
_WELL_FORMED = Draft202012Validator(
    {
        "properties": {
            **dict.fromkeys(HOLDS_ONE, _SCHEMA),
            **{word: {"type": "array", "items": _SCHEMA} for word in HOLDS_LIST},
            **{word: {"type": "object", "additionalProperties": _SCHEMA} for word in HOLDS_MAP},
            **{word: {"type": "integer", "minimum": 0} for word in _COUNTS},
            **{word: {"type": "number"} for word in ("minimum", "maximum")},
            **{word: {"type": ["number", "boolean"]} for word in ("exclusiveMinimum", "exclusiveMaximum")},
            **{word: {"type": "string"} for word in ("pattern", "format")},
            **{word: {"type": "boolean"} for word in _FLAGS},
            **dict.fromkeys(("additionalItems", "dependencies"), False),
            "type": {"anyOf": [_TYPES, {"type": "array", "items": _TYPES, "minItems": 1, "uniqueItems": True}]},
            "enum": {"type": "array", "minItems": 1, "uniqueItems": True},
            "required": _NAMES | {"uniqueItems": True},
            "dependentRequired": {"type": "object", "additionalProperties": _NAMES},
            "multipleOf": {"type": "number", "exclusiveMinimum": 0},
        },
    }
)  # fmt: skip
"""Of one schema, without a look inside the schemas that it holds."""

Test = Callable[[Any, Any, Any, dict[str, Any]], bool]
"""Of the validator, a keyword's argument, the value and the schema."""
Keyword = Callable[[Any, Any, Any, Any], Iterator[ValidationError]]


def is_well_formed(schema: Any) -> bool:
    return isinstance(schema, dict | bool) and all(
        _WELL_FORMED.is_valid(node) and _regex(node.get("pattern", "")) for node in nodes(schema)
    )


def fits(value: Any, schema: Any) -> bool:
    """Only references into `schema` itself are followed. Any other fits nothing, nor does a value too deep to judge."""
    try:
        return bool(_Validator(References(schema).schema).is_valid(value))
    except RecursionError:
        return False


def pattern_finds(pattern: str, text: str) -> bool:
    regex = _regex(pattern)
    return regex is not None and regex.occurs_in(text)


def has_key(fields: dict[str, Any], name: str) -> bool:
    """JavaScript's `in`, which also sees the methods that every object inherits."""
    return name in fields or name in _INHERITED


@functools.lru_cache(maxsize=256)
def _regex(pattern: str) -> Condition | None:
    try:
        # Leading flags are allowed in stream rules only.
        return None if re.match(r"\(\?[ims]+\)", pattern) else Condition(pattern, BASELINE)
    except ValueError:
        return None


def _keyword(kind: str | None, holds: Test) -> Keyword:
    """A keyword that tests the values of one type, or all."""

    def judge(validator: Any, argument: Any, value: Any, schema: dict[str, Any]) -> Iterator[ValidationError]:
        if (kind is None or validator.is_type(value, kind)) and not holds(validator, argument, value, schema):
            yield ValidationError("does not fit")

    return judge


def _passes(validator: Any, value: Any, schema: Any) -> bool:
    return bool(validator.evolve(schema=schema).is_valid(value))


def _follow(validator: Any, link: Link, value: Any, _: object) -> bool:
    return link.references.follow(link.pointer, value, functools.partial(_passes, validator, value))


def _properties(validator: Any, schemas: dict[str, Any], value: dict[str, Any], _: object) -> bool:
    # An inherited method is a value of no JSON type.
    value = {"__proto__": {}} | value
    present = (name for name in schemas if has_key(value, name))
    return all(_passes(validator, value.get(name, object()), schemas[name]) for name in present)


def _dependent(as_schema: Callable[[Any], Any]) -> Test:
    return lambda validator, demands, value, _: all(
        _passes(validator, value, as_schema(demands[name])) for name in demands if has_key(value, name)
    )


def _patterned(validator: Any, schemas: dict[str, Any], value: dict[str, Any], _: object) -> bool:
    pairs = ((name, pattern) for name in value for pattern in schemas if pattern_finds(pattern, name))
    return all(map(_regex, schemas)) and all(_passes(validator, value[name], schemas[key]) for name, key in pairs)


def _additional(validator: Any, extra: Any, value: dict[str, Any], schema: dict[str, Any]) -> bool:
    return all(
        any(pattern_finds(pattern, name) for pattern in schema.get("patternProperties", ()))
        or _passes(validator, value[name], extra)
        for name in value.keys() - schema.get("properties", {}).keys()
    )


def _beyond(bound: str, sign: int) -> Keyword:
    """An exclusive limit is a number, or as in draft 4 a flag on `minimum` or `maximum`."""

    def holds(_: object, limit: Any, value: float, schema: dict[str, Any]) -> bool:
        if isinstance(limit, bool):
            limit = schema.get(bound) if limit else None
        return limit is None or sign * value > sign * limit

    return _keyword("number", holds)


def _distinct(_: object, wanted: bool, items: list[Any], __: object) -> bool:
    # Through floats, so that 1 and 1.0 are alike, and 1 and true are not.
    texts = {json.dumps(item, sort_keys=True) for item in json.loads(json.dumps(items), parse_int=float)}
    return not wanted or len(texts) == len(items)


def _divides(_: object, step: float, value: float, __: object) -> bool:
    times = value / step
    return not math.isfinite(times) or abs(math.remainder(times, 1)) <= 10 * sys.float_info.epsilon


def _in_force(schema: Any) -> Iterable[tuple[str, Any]]:
    """A `$ref` hides its siblings, and `nullable` lets null past all of them."""
    if schema.get("$ref"):
        return [("$ref", schema["$ref"])]
    if schema.get("nullable") is True:
        return [("anyOf", [{"type": "null"}, schema | {"nullable": False, "type": schema.get("type", "null")}])]
    return [(word, argument) for word, argument in schema.items() if word != "$ref"]


_IGNORED = "unevaluatedProperties", "unevaluatedItems", "$dynamicRef", "format"
_Validator: Any = validators.create(
    meta_schema={},
    validators={
        **{word: judge for word, judge in Draft202012Validator.VALIDATORS.items() if word not in _IGNORED},
        "$ref": _keyword(None, _follow),
        "required": _keyword("object", lambda _, names, value, __: all(has_key(value, one) for one in names)),
        "dependentRequired": _keyword("object", _dependent(lambda names: {"required": names})),
        "dependentSchemas": _keyword("object", _dependent(lambda schema: schema)),
        "properties": _keyword("object", _properties),
        "patternProperties": _keyword("object", _patterned),
        "additionalProperties": _keyword("object", _additional),
        "pattern": _keyword("string", lambda _, pattern, value, __: pattern_finds(pattern, value)),
        "minLength": _keyword("string", lambda _, least, value, __: _js.length(value) >= least),
        "maxLength": _keyword("string", lambda _, most, value, __: _js.length(value) <= most),
        "exclusiveMinimum": _beyond("minimum", 1),
        "exclusiveMaximum": _beyond("maximum", -1),
        "multipleOf": _keyword("number", _divides),
        "uniqueItems": _keyword("array", _distinct),
    },
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine_many(
        {"number": lambda _, value: type(value) is int or (type(value) is float and math.isfinite(value))}
        | dict.fromkeys(_INHERITED, lambda _, value: False)
    ),
    applicable_validators=_in_force,
)
