"""Where a JSON Schema holds other schemas, by the keywords of draft 2020-12 and the older `definitions`."""

from collections.abc import Callable, Iterator
from typing import Any

HOLDS_ONE = (
    *("not", "if", "then", "else", "items", "contains", "propertyNames"),
    *("additionalProperties", "unevaluatedProperties", "unevaluatedItems"),
)
HOLDS_LIST = "allOf", "anyOf", "oneOf", "prefixItems"
HOLDS_MAP = "properties", "patternProperties", "dependentSchemas", "$defs", "definitions"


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
