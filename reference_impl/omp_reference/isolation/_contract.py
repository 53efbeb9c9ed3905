"""What an output schema asks of a whole result, and of one that comes in sections.

It answers to `buildOutputValidator` in omp's `src/tools/output-schema-validator.ts`, `arrayValuedLabels` in
`src/task/yield-assembly.ts`, and `dereferenceJsonSchema` in pi-ai's `src/utils/schema/dereference.ts`.

A whole result must fit the schema. A section must fit the schema of the field that its label names, or one item of it
if that field is a list. A label that no field has is refused only if the schema admits no other fields.
"""

import re
from collections.abc import Iterator
from typing import Any

from omp_reference import _js
from omp_reference.isolation._dialects import as_json_schema
from omp_reference.isolation._json import parse
from omp_reference.isolation._subschemas import with_parts
from omp_reference.isolation._validation import fits, has_key, is_well_formed, pattern_finds

_LIBRARIES = "$defs", "definitions"
_INLINED_NAME = re.compile(f"[^{_js.LINE_TERMINATORS}]+")
_LITERAL = "const", "default", "enum", "examples"


class Contract:
    """Raises ValueError for a schema that omp refuses. A string is read as JSON."""

    def __init__(self, schema: Any) -> None:
        self.given = schema is not None
        if isinstance(schema, str):
            schema = parse(schema)
        self._schema = as_json_schema(schema) if self.given else True
        if self._schema is False or not is_well_formed(self._schema):
            raise ValueError("omp takes this for no usable JSON Schema or JSON Type Definition")
        self._flat = {} if self._schema is True else _flattened(self._schema)
        self._fields: dict[str, Any] = self._flat.get("properties", {})
        self.enforced = self._schema is not True and not _dangles(self._flat, _definitions(self._schema))
        """Whether a whole result is judged when it is yielded. One reference that cannot be inlined ends that."""

    def fits(self, data: Any) -> bool:
        return fits(data, self._schema)

    def fits_section(self, label: str, data: Any) -> bool:
        """A section of a list is one item of it."""
        match self._fields.get(label, True):
            case {"type": "array", "items": schema} | schema:
                return fits(data, schema)

    def has_room_for(self, label: str) -> bool:
        def admits(schema: Any) -> bool:
            return all(_names(part, label) for part in _conjuncts(schema) if _is_closed(part))

        unions = (part[word] for part in _conjuncts(self._flat) for word in ("oneOf", "anyOf") if part.get(word))
        return admits(self._flat) and all(any(map(admits, union)) for union in unions)

    def is_list(self, label: str) -> bool:
        return _may_be_list(self._fields.get(label))


def _pointer(node: dict[str, Any]) -> str | None:
    return node["$ref"] if isinstance(node.get("$ref"), str) else None


def _definitions(root: dict[str, Any]) -> dict[str, Any]:
    return {
        f"#/{library}/{name}": schema
        for library in _LIBRARIES
        for name, schema in root.get(library, {}).items()
        if isinstance(schema, dict) and _INLINED_NAME.fullmatch(name)
    }


def _dangles(value: Any, named: dict[str, Any]) -> bool:
    """Whether a reference leads to no definition, even one under a word that means nothing."""
    if not isinstance(value, dict):
        return isinstance(value, list) and any(_dangles(item, named) for item in value)
    if (pointer := _pointer(value)) is not None:
        return pointer not in named or _dangles(named[pointer], named | {pointer: {}})
    return any(_dangles(part, named) for word, part in value.items() if word not in _LITERAL)


def _flattened(root: dict[str, Any]) -> dict[str, Any]:
    """With each definition in place of the references to it. Where one recurs, anything fits."""
    named = _definitions(root)

    def flat(node: Any, above: frozenset[str]) -> Any:
        if not isinstance(node, dict):
            return node
        pointer = _pointer(node)
        if pointer is None:
            own = {word: value for word, value in node.items() if word not in _LIBRARIES}
            return with_parts(own, lambda part: flat(part, above))
        if pointer in above:
            return {}
        if pointer not in named:
            return node
        inlined = flat(named[pointer], above | {pointer})
        return inlined if len(node) == 1 else {k: v for k, v in (inlined | node).items() if k != "$ref"}

    return flat(root, frozenset()) if root.keys() & _LIBRARIES else root


def _conjuncts(schema: Any) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        yield schema
        for part in schema.get("allOf", ()):
            yield from _conjuncts(part)


def _is_closed(schema: dict[str, Any]) -> bool:
    return schema.get("additionalProperties") is False


def _names(schema: dict[str, Any], label: str) -> bool:
    listed = "properties" in schema and has_key(schema["properties"], label)
    return listed or any(pattern_finds(pattern, label) for pattern in schema.get("patternProperties", ()))


def _may_be_list(schema: Any) -> bool:
    if not isinstance(schema, dict):
        return False
    choices = [part for word in ("anyOf", "oneOf", "allOf") for part in schema.get(word, ())]
    return "array" in schema.get("type", ()) or any(map(_may_be_list, choices))
