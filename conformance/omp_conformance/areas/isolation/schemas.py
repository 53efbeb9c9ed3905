"""Random output schemas: JSON Schema with every keyword that omp knows, JSON Type Definition, and damaged ones."""

import copy
import json
from collections import Counter
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from omp_conformance.protocol.messages import Json

NAMES = ("a", "b", "c", "a", "b", "ab", "0") * 8 + ("constructor", "constructor", "toString", "__proto__")
SCALARS = 1, "x", True, None, 0, 2, 1.5, -1, False, "", "ab", "1", "[1]"
PATTERNS = {
    "^x$": ("x", "x\n", "X", "ax"),
    "^\\d+$": ("0", "٣", "1a"),
    "^.$": ("a", "😀", "\r", "\u2028"),
    "b": ("ab", "b", "B"),
    "^\\w\\b": ("a", "é", "aé", "ab"),
    "^\\s": ("\ufeff", "\x1f", "\xa0"),
    "(?<n>a)(?!b)": ("a", "ab"),
    "": ("", "a"),
}
"""With texts on which regex dialects part."""
TYPES = "string", "number", "integer", "boolean", "object", "array", "null"
JTD_TYPES = "timestamp", "float32", "float64", "int8", "uint8", "int16", "uint16", "int32", "uint32"
BRANCHES = "anyOf", "oneOf", "allOf"
LIBRARIES = "$defs", "definitions"

_DEFINED = "d", "d", "d", "e", "f/g", "f~1"
_POINTERS = (
    *("#/$defs/d", "#/$defs/d", "#/$defs/e", "#/definitions/d") * 4,
    *(
        "#",
        "#",
        "#/properties/a",
        "#/properties/a/items",
        "#/anyOf/0",
        "#/prefixItems/1",
        "#/components/d",
        "#/type",
        "#/$defs",
    ),
    *("#/$defs/f~1g", "#/$defs/f~01", "#/$defs/f/g", "#/$defs/none", "", "#d", "other.json#/$defs/d", "x/$defs/d"),
)
_JUNK: tuple[Any, ...] = (
    *(None, True, False, 0, -1, 1.5, 3, "", "x", "(", "(?i)a", "valueOf"),
    *([], [1], [{}], ["a", "a"], ["string", "text"], {}, {"a": 1}, {"a": [1]}, {"a": {}}, {"a": {"type": "text"}}),
)


def anything(chance: Random, depth: int = 2) -> Any:
    kind = chance.randrange(5) if depth else None
    if kind == 0:
        return [anything(chance, depth - 1) for _ in range(chance.randrange(3))]
    if kind == 1:
        return {name: anything(chance, depth - 1) for name in some_names(chance)}
    return chance.choice(SCALARS)


def some_names(chance: Random, least: int = 0) -> list[str]:
    return list(dict.fromkeys(chance.choices(NAMES, k=chance.randint(least, 2))))


def _one_of(*options: Any) -> Callable[[Random, int], Any]:
    return lambda chance, _: chance.choice(options)


def json_schema(chance: Random, depth: int = 2, kind: str | None = None) -> Any:
    """A few keywords that bear on one type, so that each can be the one that decides."""
    kinds = ["number", "string", "any", "plain"] * 2 + ["ref"] + ["array", "object", "logic", "logic", "jtd"] * depth
    match kind := kind or chance.choice(kinds):
        case "plain":
            return chance.choice([True, False, {}, *({"type": name} for name in TYPES)])
        case "jtd":
            return type_definition(chance, depth - 1)
        case "ref":
            return {"$ref": chance.choice(_POINTERS)} | (_keywords(chance, 0, "any") if chance.random() < 0.3 else {})
    schema = _keywords(chance, depth - 1, kind)
    if kind in TYPES and chance.random() < 0.7:
        schema = {"type": "integer" if kind == "number" and chance.random() < 0.2 else kind} | schema
    schema |= _keywords(chance, 0, chance.choice(["any", "note"])) if chance.random() < 0.2 else {}
    # Else nothing would fit, and the other keywords would go untried.
    return schema | {"const": schema["enum"][0]} if "const" in schema and "enum" in schema else schema


def _keywords(chance: Random, depth: int, kind: str) -> Json:
    groups = chance.sample(_KEYWORDS[kind], chance.choice([1, 1, 2]))
    return {word: argument(chance, depth) for group in groups for word, argument in group.items()}


def _several(chance: Random, depth: int) -> list[Any]:
    return [json_schema(chance, depth) for _ in range(chance.choice([0, 1, 2, 2, 2, 2, 3]))]


def _by_name(chance: Random, depth: int) -> Json:
    return {name: json_schema(chance, depth) for name in some_names(chance, 1)}


def _by_pattern(chance: Random, depth: int) -> Json:
    return {
        chance.choice([*PATTERNS, "^a", "^a", "("]): json_schema(chance, depth) for _ in range(chance.randint(1, 2))
    }


def _names(chance: Random, _: int) -> list[str]:
    return some_names(chance)


def _choices(chance: Random, _: int) -> list[Any]:
    return list({json.dumps(one, sort_keys=True): one for one in (anything(chance), anything(chance))}.values())


_BOUND, _COUNT, _FLAG = _one_of(0, 1, -2, 2.5, 100), _one_of(0, 1, 1, 2, 2, 3), _one_of(True, True, False)
_LIKE_A_REFERENCE = _one_of({"$ref": "#/nowhere"})
_KEYWORDS: dict[str, list[Json]] = {
    "number": [
        *({word: _BOUND} for word in ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum")),
        {"minimum": _BOUND, "exclusiveMinimum": _FLAG},
        {"maximum": _BOUND, "exclusiveMaximum": _FLAG},
        {"multipleOf": _one_of(1, 2, 0.1, 0.01, 1.5)},
    ],
    "string": [
        {"minLength": _COUNT},
        {"maxLength": _COUNT},
        {"pattern": _one_of(*PATTERNS)},
        {"pattern": _one_of(*PATTERNS), "format": _one_of("email", "date-time", "uri")},
    ],
    "array": [
        *({word: json_schema} for word in ("items", "items", "contains", "unevaluatedItems")),
        *({word: _COUNT} for word in ("minItems", "maxItems")),
        *({"contains": json_schema, word: _COUNT} for word in ("minContains", "maxContains")),
        {"prefixItems": _several},
        {"prefixItems": _several, "items": json_schema},
        {"uniqueItems": _FLAG},
    ],
    "object": [
        *({word: json_schema} for word in ("additionalProperties", "propertyNames", "unevaluatedProperties")),
        *({word: _COUNT} for word in ("minProperties", "maxProperties")),
        *({word: _by_name} for word in ("properties", "properties", "dependentSchemas")),
        {"properties": _by_name, "additionalProperties": _one_of(False)},
        {"properties": _by_name, "required": _names},
        {"patternProperties": _by_pattern},
        {"patternProperties": _by_pattern, "additionalProperties": _one_of(False, {"type": "string"})},
        {"required": _names},
        {"dependentRequired": lambda chance, _: {name: some_names(chance) for name in some_names(chance, 1)}},
    ],
    "logic": [
        *({word: _several} for word in BRANCHES),
        {"not": json_schema},
        *(dict.fromkeys(("if", *words), json_schema) for words in (["then"], ["else"], ["then", "else"])),
    ],
    "any": [
        {"const": lambda chance, _: anything(chance)},
        {"enum": _choices},
        {"type": lambda chance, _: chance.sample(TYPES, chance.randint(1, 3))},
        {"type": _one_of(*TYPES), "nullable": _FLAG},
        {"nullable": _FLAG},
    ],
    "note": [
        {"$schema": _one_of(*(f"http://json-schema.org/draft-0{number}/schema#" for number in "47"))},
        {"$id": _one_of("urn:result", "#a")},
        *({word: _LIKE_A_REFERENCE} for word in ("default", "const", "x-note")),
        *({word: _one_of([{"$ref": "#/nowhere"}])} for word in ("examples", "enum", "x-notes")),
        *({word: _FLAG} for word in ("readOnly", "writeOnly", "deprecated")),
    ],
}
"""By the values that they bear on, in groups that act together. Each word has a function that draws its argument."""


def type_definition(chance: Random, depth: int = 2, form: str | None = None) -> Json:
    def fields() -> Json:
        return {name: type_definition(chance, depth - 1) for name in some_names(chance)}

    def record() -> Json:
        groups = chance.choice([["properties"], ["optionalProperties"], ["properties", "optionalProperties"]])
        return {group: fields() for group in groups}

    def union() -> Json:
        variants = {tag: record() if chance.random() < 0.85 else type_definition(chance, 0) for tag in ("x", "y")}
        return {"discriminator": chance.choice(NAMES), "mapping": variants}

    forms: dict[str, Callable[[], Json]] = {
        "type": lambda: {"type": chance.choice([*JTD_TYPES, "string", "string", "boolean"])},
        "enum": lambda: {"enum": ["x", "ab"]},
        "ref": lambda: {"ref": chance.choice(_DEFINED)},
        "empty": dict,
        "elements": lambda: {"elements": type_definition(chance, depth - 1)},
        "values": lambda: {"values": type_definition(chance, depth - 1)},
        "properties": record,
        "discriminator": union,
    }
    names = [*forms][: None if depth > 0 else 4] + ["type"] * 2
    definition = forms[form or chance.choice(names)]()
    if chance.random() < 0.2:
        ignored: tuple[Json, ...] = {"nullable": True}, {"additionalProperties": True}, {"definitions": {"d": {}}}
        definition |= chance.choice([*ignored, *[forms[chance.choice(names)]()] * 6])
    return definition


def with_definitions(chance: Random, schema: Any) -> Any:
    """Most of those that its references name."""
    if not isinstance(schema, dict) or not any(map(pointer_of, objects(schema))):
        return schema
    libraries = [word for word in LIBRARIES if chance.random() < (0.9 if f"#/{word}/" in str(schema) else 0.4)]
    libraries += ["components"] * ("#/components/" in str(schema))
    return schema | {word: {name: json_schema(chance, 1) for name in dict.fromkeys(_DEFINED)} for word in libraries}


def damaged(chance: Random, schema: Any) -> Any:
    """With a wrong sort of argument for one keyword, at any depth."""
    schema = copy.deepcopy(schema)
    places = [(part, word) for part in objects(schema) for word in part]
    if not places or chance.random() < 0.1:
        return chance.choice(_JUNK)
    part, word = chance.choice(places)
    part[word] = chance.choice(_JUNK)
    return schema


def objects(value: object) -> Iterator[Json]:
    """All in a JSON value."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from objects(inner)


def pointer_of(schema: Json) -> str | None:
    pointer = f"#/$defs/{schema['ref']}" if "ref" in schema else schema.get("$ref")
    return pointer if isinstance(pointer, str) else None


def target(root: Any, pointer: str) -> Any:
    for step in pointer.split("/")[1:]:
        members = dict(enumerate(root)) if isinstance(root, list) else root if isinstance(root, dict) else {}
        root = {str(key): one for key, one in members.items()}.get(step.replace("~1", "/").replace("~0", "~"))
    return root


def hangs_omp(schema: Any) -> bool:
    """A circle of references that forks costs omp 2^64 steps, so there is no answer to compare. See findings.yaml."""
    if "ref" not in str(schema) or all(len(_followed(part)) < 2 for part in objects(schema)):
        return False
    pointers = {pointer for pointer in map(pointer_of, objects(schema)) if pointer is not None}
    defined = {pointer for pointer in pointers if pointer.startswith(tuple(f"#/{word}/" for word in LIBRARIES))}
    # A section is judged with its own schema as the root, and the definitions inlined.
    for root in objects(schema) if pointers - defined else [schema]:
        onward = {one: _followed(target(schema if one in defined else root, one)) for one in pointers}
        paths = Counter(pointers)
        for _ in range(24 if any(one[1:] for one in onward.values()) else 0):
            paths = sum((Counter({to: count}) for one, count in paths.items() for to in onward[one]), Counter())
        if paths.total() > 50 + len(pointers):
            return True
    return False


def poisons_omp(schema: Any) -> bool:
    """omp may copy a keyword `__proto__` into every object, so later answers would depend on it. See findings.yaml."""
    groups = "properties", "optionalProperties", "dependentSchemas"
    fields = {id(part[word]) for part in objects(schema) for word in groups if word in part}
    return any(isinstance(part.get("__proto__"), dict) and id(part) not in fields for part in objects(schema))


def _followed(node: Any) -> list[str]:
    """The references that a schema follows for the value itself, rather than for a part of it."""
    if isinstance(node, list):
        return [pointer for one in node for pointer in _followed(one)]
    if not isinstance(node, dict):
        return []
    own = [] if (pointer := pointer_of(node)) is None else [pointer]
    return own + _followed([node[word] for word in (*BRANCHES, "not", "if", "then", "else") if word in node])
