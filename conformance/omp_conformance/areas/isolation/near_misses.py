"""Values made from a schema. A keyword is tested only by values that lie just on either side of it."""

from random import Random
from typing import Any

from omp_conformance.protocol.messages import Json

from .schemas import BRANCHES, PATTERNS, anything, pointer_of, some_names, target

_DEEPEST = 6
_LOOKALIKES = {"1": True, "True": 1, "0": False, "False": 0, "None": False, "[]": {}, "{}": [], "'1'": 1, "'x'": "X"}
_SIGNS = {
    "object": "Properties properties required dependent propertyNames values discriminator",
    "array": "Items items ontains elements",
    "number": "imum multipleOf number int float",
    "string": "Length pattern string timestamp",
}
"""Parts of the keywords and the names of types that call for each sort of value."""


def near(chance: Random, schema: Any, root: Any, depth: int = 0) -> Any:
    """A value that has the schema's shape, and is at or next to its limits. It may or may not fit."""
    if not isinstance(schema, dict) or depth > _DEEPEST or chance.random() < 0.1:
        return anything(chance)

    def inner(part: Any) -> Any:
        return near(chance, part, root, depth + 1)

    if schema.get("nullable") is not None and chance.random() < 0.3:
        return None
    instead = [branch for word in BRANCHES for branch in schema.get(word, ())]
    instead += [schema[word] for word in ("not", "if", "then", "else") if word in schema]
    instead += [target(root, pointer)] if (pointer := pointer_of(schema)) else []
    if instead and chance.random() < 0.9:
        return inner(chance.choice(instead))
    if (listed := [schema["const"]] if "const" in schema else schema.get("enum")) and chance.random() < 0.8:
        value = chance.choice(listed)
        return value if chance.random() < 0.6 else _lookalike(chance, value)

    types = schema.get("type", [])
    words = " ".join([*schema, *([types] if isinstance(types, str) else types)])
    sorts = [sort for sort, signs in _SIGNS.items() if any(sign in words for sign in signs.split())]
    match chance.choice(sorts or ["any"]):
        case "object":
            return {name: inner(part) for name, part in _fields(chance, schema).items()}
        case "array":
            items = [inner(part) for part in _items(chance, schema)]
            again = items[:1] if "uniqueItems" in schema and chance.random() < 0.7 else []
            return items + [chance.choice([one, _lookalike(chance, one)]) for one in again]
        case "number":
            return _number(chance, schema)
        case "string" if "pattern" in schema:
            return chance.choice(PATTERNS[schema["pattern"]])
        case "string":
            length = _size(chance, schema, "Length")
            return chance.choice(["x" * length, "é" * length, "😀" * (length // 2) + "x" * (length % 2)])
    return chance.choice([True, False, None, anything(chance)])


def _lookalike(chance: Random, value: Any) -> Any:
    """One that some language takes for equal, or for unequal although it is equal."""
    if isinstance(value, dict) and len(value) > 1 and chance.random() < 0.5:
        return dict(reversed(value.items()))
    if isinstance(value, dict) and value:
        return {name: _lookalike(chance, part) for name, part in value.items()}
    if isinstance(value, list) and value:
        return chance.choice([value[::-1], value[1:], [_lookalike(chance, item) for item in value]])
    return float(value) if type(value) is int and chance.random() < 0.4 else _LOOKALIKES.get(repr(value), str(value))


def _size(chance: Random, schema: Json, *counted: str) -> int:
    limits = [schema[word] for what in counted for word in (f"min{what}", f"max{what}") if word in schema]
    return int(max(0, chance.choice(limits or [1, 2]) + chance.choice([-1, 0, 0, 1])))


def _number(chance: Random, schema: Json) -> Any:
    bounds = [limit for word, limit in schema.items() if word.endswith("imum") and not isinstance(limit, bool)]
    if "multipleOf" in schema and chance.random() < 0.7:
        return round(schema["multipleOf"] * chance.choice([0, 1, 3, -7, 29, 1003, 0.5, 2.25]), 6)
    if bounds:
        return chance.choice(bounds) + chance.choice([0, 0, 0, -1, 1, -0.5, 0.5])
    return chance.choice([1, 2.0, 1.5, 1.5, 300, -1, 2**32, 1e21, True, "1"])


def _items(chance: Random, schema: Json) -> list[Any]:
    """The schema of each item of an array."""
    rest = [schema[word] for word in ("items", "elements", "contains") if word in schema] or [{}]
    first = schema.get("prefixItems", [])
    size = _size(chance, schema, "Items", "Contains") + chance.randint(0, len(first))
    return [*first, *chance.choices(rest, k=size)][:size]


def _fields(chance: Random, schema: Json) -> Json:
    """The schema of each field of an object."""
    fields: Json = dict.fromkeys(schema.get("required", ()), True)
    for name, others in schema.get("dependentRequired", {}).items():
        fields |= dict.fromkeys([name, *others], True)
    for name, part in schema.get("dependentSchemas", {}).items():
        fields |= {name: {}} | (_fields(chance, part) if isinstance(part, dict) else {})
    for pattern, part in schema.get("patternProperties", {}).items():
        fields[chance.choice(PATTERNS.get(pattern, ("a", "ba")))] = part
    fields |= schema.get("properties", {}) | schema.get("optionalProperties", {})
    if "mapping" in schema:
        tag, variant = chance.choice([*schema["mapping"].items()])
        fields |= _fields(chance, variant) | {schema["discriminator"]: {"enum": [tag] * 4 + ["x", "z"]}}
    if fields and chance.random() < 0.3:
        del fields[chance.choice([*fields])]
    others = schema.get("additionalProperties", schema.get("values", {}))
    if "minProperties" in schema or "maxProperties" in schema:
        return dict([*(fields | dict.fromkeys("wxyz", others)).items()][: _size(chance, schema, "Properties")])
    return dict.fromkeys(some_names(chance) if not fields or chance.random() < 0.25 else (), others) | fields
