"""The yields that a sub-agent might send for a generated output schema.

They are drawn with plain chance, which is ten times as fast as through Hypothesis. The trimmer shrinks them.
"""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json
from omp_reference.internal.isolation import parse_or

from . import schemas
from .near_misses import near

Task = tuple[Any, list[Any]]
"""A schema and the calls."""

_IDLE_CALLS: list[Any] = [
    {}, {}, {"data": None}, {"type": None, "error": None}, {"error": ""}, {"type": ["a"]}, {"type": [" "], "data": 1},
    {"error": "no", "data": 0}, {"error": 1}, {"error": 0, "data": 1}, {"type": [], "data": 1},
    {"type": ["a", 1], "data": 1}, {"type": 1, "data": 1}, [], None,
]  # fmt: skip
"""Calls that do not end the task, at least at first."""
_LAST_CALLS: list[Any] = [
    {"type": "result"}, {"type": "result"}, {"type": ""}, {"error": "no"}, {"error": " ", "data": None},
    {"error": "no", "type": ["z"]},
]  # fmt: skip
_LABELS = ("a", "b") * 5 + ("c", "ab", "z", " a", "b\ufeff", "a\x1f", "", "toString")
_ODD_JSON = "null", "NaN", "[-Infinity]", "1e999", "9007199254740993", "01", "[1,]", '{"data":null}', "Done.", " \n"


def _whole(chance: Random, schema: Any = None) -> Task:
    """The task ends with the first result that fits."""
    schema = schemas.with_definitions(chance, schemas.json_schema(chance) if schema is None else schema)
    return schema, [{"data": near(chance, schema, schema)} for _ in range(chance.choice([1, 3, 3, 4]))]


def _typed(chance: Random) -> Task:
    form = chance.choice(["elements", "values", "properties", "properties", "discriminator", None])
    return _whole(chance, schemas.type_definition(chance, form=form))


def _damaged(chance: Random) -> Task:
    schema, calls = chance.choice([_whole, _typed])(chance)
    return schemas.damaged(chance, schema), calls


def _field_by_field(chance: Random) -> Task:
    """No section ends the task, so one task gets many verdicts. A section cannot be null, but an item of it can."""
    fields = {name: schemas.json_schema(chance) for name in "abcde"}
    fields |= {name: {"items": fields[name]} for name in fields if "null" in str(fields[name])}
    schema = schemas.with_definitions(chance, {"type": "object", "properties": fields})
    return schema, [{"type": [name], "data": near(chance, fields[name], schema)} for name in [*fields] * 6]


def _labelled(chance: Random) -> Task:
    """The schema says which labels there are, and which of them gather a list."""

    def field(depth: int) -> Any:
        listed = {"type": "array", "items": {"type": "integer"}}
        plain: tuple[Any, ...] = (
            listed,
            {"type": "array"},
            {"type": ["array", "integer"]},
            {"type": "integer"},
            {},
            True,
        )
        if depth and chance.random() < 0.4:
            other = chance.choice([{"type": "integer"}, {"type": "integer"}, True, field(depth - 1)])
            return {chance.choice(schemas.BRANCHES): chance.sample([field(depth - 1), other], 2)}
        return chance.choice([*plain, {"$ref": "#/$defs/field"}] if depth else plain)

    def record(depth: int) -> Json:
        schema = {"type": "object", "properties": {name: field(2) for name in chance.sample("abc", 2)}}
        if chance.random() < 0.2:
            schema = {"patternProperties": {"b$": {}}} | (schema if chance.random() < 0.5 else {})
        if depth and chance.random() < 0.5:
            parts: list[Any] = [record(depth - 1) for _ in range(chance.randint(1, 2))]
            parts = chance.choice([parts, parts, [*parts, True], [{"$ref": "#/$defs/record"}]][: 2 + depth])
            return schema | {chance.choice(schemas.BRANCHES): parts}
        return schema | {"additionalProperties": chance.choice([False, False, False, True, {}])}

    schema = record(chance.choice([0, 2]))
    if "$ref" in str(schema):
        schema["$defs"] = {"field": field(0), "record": record(0)}
    calls = [_section(chance, chance.choice([1, 1, 1, 2, 2, [1], [], "x"])) for _ in range(chance.randint(1, 5))]
    return schema, calls + chance.choice([[], [{"type": "result"}]])


def _stubborn(chance: Random) -> Task:
    """Runs of bad, empty and good calls, which omp counts."""
    schema = chance.choice([None, True, *[{"type": "object", "properties": {"a": {"type": "integer"}}}] * 4])
    going_on = [{"type": ["a"], "data": data} for data in (1, 1, "1", "x", "x", "null")]
    going_on += [
        {"data": {"a": "x"}} if isinstance(schema, dict) else {},
        {},
        _section(chance, schemas.anything(chance)),
    ]
    runs = [chance.choice(chance.choice([going_on, going_on, _IDLE_CALLS])) for _ in range(chance.randint(0, 5))]
    calls = [call for call in runs for _ in range(chance.choice([1, 1, 2, 3, 3, 4]))]
    result = {"data": _in_words(chance, {"a": 1}) if chance.random() < 0.5 else {"a": 1}}
    endings = [], [], [result], [result | {"type": "result", "error": ""}], *[[chance.choice(_LAST_CALLS)]] * 3
    return schema, calls + chance.choice(endings)


def _silent(chance: Random) -> Task:
    """The last words are all that there is."""
    schema = chance.choice([None, True, {}, {"type": "string"}, {"type": "object"}, schemas.json_schema(chance, 1)])
    return schema, chance.choice([[], [], [{"type": "result"}], [{"type": ["a"]}]])


def _section(chance: Random, data: Any) -> Json:
    return {"type": chance.choices(_LABELS, k=chance.choice([1, 1, 1, 2])), "data": data}


def _in_words(chance: Random, value: Any) -> str:
    forms = value, value, {"data": value}, json.dumps(value), {"data": json.dumps(value)}
    text = json.dumps(chance.choice(forms)) if chance.random() < 0.8 else chance.choice(_ODD_JSON)
    before, after = chance.choices(["", "", "", "", " \n", "\ufeff", "\x1f"], k=2)
    return before + text + after


_KINDS: dict[Callable[[Random], Task], int] = {
    _whole: 4, _typed: 3, _damaged: 3, _field_by_field: 4, _labelled: 3, _stubborn: 4, _silent: 2,
}  # fmt: skip


def _task(chance: Random) -> Json:
    [kind] = chance.choices([*_KINDS], [*_KINDS.values()])
    schema, calls = kind(chance)
    said = _in_words(chance, schemas.anything(chance))
    return {
        "schema": json.dumps(schema) if chance.random() < 0.06 else schema,
        "mode": chance.choice(["permissive", "strict"]),
        "calls": calls,
        "text": said if kind is _silent else chance.choice(["", "", "Done.", " \n", said]),
    }


def is_answerable(args: Json) -> bool:
    schema = parse_or(args["schema"], None) if isinstance(args["schema"], str) else args["schema"]
    return not (schemas.hangs_omp(schema) or ("__proto__" in str(schema) and schemas.poisons_omp(schema)))


def tasks() -> st.SearchStrategy[Json]:
    return st.randoms(use_true_random=True).map(_task).filter(is_answerable)
