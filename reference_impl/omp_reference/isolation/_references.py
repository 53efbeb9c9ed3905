"""A schema's `$ref`s. It answers to `validateJsonSchemaValue` in pi-ai's `src/utils/schema/json-schema-validator.ts`.

Only a pointer into the same schema is followed, and nothing fits any other. An object or an array that comes back to
a reference at which it is already being judged fits there. Any other value goes round, and fails at a depth of 64.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from omp_reference.isolation._subschemas import with_parts

_DEEPEST = 64
"""After so many references omp says that a number, a string, a flag or null does not fit."""


class Link(NamedTuple):
    """Stands in place of a `$ref`'s text."""

    references: "References"
    pointer: str


class _Circle(Exception):
    """A plain value has come back to a reference."""


class References:
    def __init__(self, schema: Any) -> None:
        self._root = schema
        self._targets: dict[str, Any] = {}
        self._judging: set[tuple[str, int]] = set()
        self._within_plain = False
        self._deeper: dict[str, bool] | None = None
        self.schema = self._linked(schema)

    def follow(self, pointer: str, value: Any, passes: Callable[[Any], bool]) -> bool:
        """Whether the value fits what the pointer names. `passes` tries it on a schema."""
        plain = not isinstance(value, dict | list)
        if self._deeper is not None:
            return self._deeper[pointer]
        if (pointer, id(value)) in self._judging:
            if plain:
                raise _Circle
            return True
        outermost = not self._within_plain
        self._within_plain = plain
        self._judging.add((pointer, id(value)))
        try:
            return passes(self._targets[pointer])
        except _Circle:
            if not outermost:
                raise
            return self._unrolled(passes)[pointer]
        finally:
            self._judging.remove((pointer, id(value)))
            self._within_plain = not outermost

    def _unrolled(self, passes: Callable[[Any], bool]) -> dict[str, bool]:
        """Each pointer's verdict, from the deepest level up. From the top down, a fork would double the work."""
        verdicts = dict.fromkeys(self._targets, False)
        for _ in range(_DEEPEST):
            self._deeper = verdicts
            verdicts = {pointer: passes(target) for pointer, target in self._targets.items()}
        self._deeper = None
        return verdicts

    def _linked(self, node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        link = None
        if isinstance(pointer := node.get("$ref"), str):
            link = Link(self, pointer)
            if pointer not in self._targets:
                self._targets[pointer] = ...  # It may lead back here.
                self._targets[pointer] = self._linked(self._target(pointer))
        # omp ignores the draft that a schema names, and `jsonschema` would change its rules for it.
        return with_parts({word: node[word] for word in node if word != "$schema"}, self._linked) | {"$ref": link}

    def _target(self, pointer: str) -> Any:
        start, *steps = pointer.split("/")
        found = self._root if start == "#" else False
        for step in steps:
            members = dict(enumerate(found)) if isinstance(found, list) else found
            named = {str(key): one for key, one in members.items()} if isinstance(members, dict) else {}
            found = named.get(step.replace("~1", "/").replace("~0", "~"))
        return found if isinstance(found, dict | bool) else False
