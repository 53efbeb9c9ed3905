"""The places in a request where something can be changed, found by walking its arguments beside their schema."""

import enum
import functools
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from omp_conformance.protocol.messages import Json, pack, unpack

Path = tuple[str | int, ...]
Edit = Callable[[Any], Any]

_JSON_TYPES = {str: "string", list: "array", dict: "object", int: "integer", float: "number", type(None): "null"}
_RULES = frozenset({"pattern", "not", "maxLength", "minimum", "maximum"})


class Sort(enum.Enum):
    TEXT = enum.auto()
    KEY = enum.auto()
    LIST = enum.auto()
    MAP = enum.auto()
    NUMBER = enum.auto()


@dataclass(frozen=True)
class Spot:
    path: Path
    dimension: str
    """What all spots of its kind share: `rules.*.text`, `files.*` for a map's values, `files.KEY` for its keys.

    Where the schema allows any JSON, everything below is `**`.
    """
    sort: Sort
    value: Any
    """Bytes are given as text, with surrogate escapes for what is not UTF-8."""
    schema: Json
    key: str | None = None
    """For a map's value, its key."""

    @property
    def ruled(self) -> bool:
        """Whether the schema may bar a value of the right type."""
        return not _RULES.isdisjoint(self.schema) and "contentEncoding" not in self.schema


@dataclass(frozen=True)
class Seed:
    """Arguments from which others are derived."""

    args: Json
    fields: Mapping[str, Json]
    _kins: dict[tuple[Path, Sort], list[Spot]] = field(default_factory=dict, init=False, compare=False)

    @functools.cached_property
    def spots(self) -> list[Spot]:
        return [
            spot
            for name, schema in self.fields.items()
            if name in self.args
            for spot in _walk(self.args[name], schema, (name,), name)
        ]

    def edited(self, spot: Spot, edit: Edit) -> Json:
        """The arguments with one spot edited, and with it the spots that mean the same thing.

        Those are the equal texts, keys and numbers, and the values of the same key in other maps. So a file keeps
        one name, and its versions stay related.
        """
        args = self.args
        for one in sorted(self._kin(spot), key=lambda one: (-len(one.path), one.sort is Sort.KEY)):
            args = put(args, one, edit(one.value))
        return args

    def is_ruled(self, spot: Spot) -> bool:
        """Whether an edit of the spot may break a rule of the schema."""
        return "propertyNames" in spot.schema or any(one.ruled for one in self._kin(spot))

    def _kin(self, spot: Spot) -> list[Spot]:
        if (place := (spot.path, spot.sort)) not in self._kins:
            self._kins[place] = [other for other in self.spots if other is spot or _akin(spot, other)]
        return self._kins[place]


def put(args: Json, spot: Spot, value: Any) -> Json:
    """A copy with another value at one spot. Raises `UnicodeError` for text that bytes cannot hold."""
    if spot.sort is Sort.KEY:
        old = spot.value
        return changed(args, spot.path[:-1], lambda held: {value if k == old else k: v for k, v in held.items()})
    if encoding := spot.schema.get("contentEncoding"):
        data = value.encode(errors="surrogateescape")
        value = pack(data) if encoding == "base64" else data.decode("latin-1")
    return changed(args, spot.path, lambda _: value)


def changed(args: Json, path: Sequence[str | int], edit: Edit) -> Json:
    def below(value: Any, depth: int) -> Any:
        if depth == len(path):
            return edit(value)
        copy = value.copy()
        copy[path[depth]] = below(value[path[depth]], depth + 1)
        return copy

    result: Json = below(args, 0)
    return result


def novel(value: Any, before: Any) -> Any:
    """An edited value without the items that its lists still share with the one before. Those are known to be valid."""
    if isinstance(value, dict) and isinstance(before, dict):
        return {key: novel(item, before.get(key)) for key, item in value.items()}
    if isinstance(value, list) and isinstance(before, list):
        shared, beside = set(map(id, before)), before if len(before) == len(value) else [None] * len(value)
        return [novel(item, old) for item, old in zip(value, beside, strict=True) if id(item) not in shared]
    return value


def _akin(one: Spot, other: Spot) -> bool:
    if one.sort in (Sort.LIST, Sort.MAP):
        return False
    if one.key is not None and one.sort is other.sort is Sort.TEXT:
        return one.key == other.key
    return bool(one.value) and one.value == other.value


def _walk(value: Any, schema: Json, path: Path, dimension: str, key: str | None = None) -> Iterator[Spot]:
    schema = _branch(schema, value)
    if "enum" in schema or "const" in schema or value is None or isinstance(value, bool):
        return
    free = dimension if dimension.endswith("**") else f"{dimension}.**"
    if isinstance(value, str):
        if encoding := schema.get("contentEncoding"):
            data = unpack(value) if encoding == "base64" else value.encode("latin-1")
            value = (data or b"").decode(errors="surrogateescape")
        yield Spot(path, dimension, Sort.TEXT, value, schema, key)
    elif isinstance(value, list):
        yield Spot(path, dimension, Sort.LIST, value, schema)
        inner = f"{dimension}.*" if "items" in schema else free
        for at, item in enumerate(value):
            yield from _walk(item, schema.get("items", {}), (*path, at), inner)
    elif isinstance(value, dict) and "properties" in schema:
        for name, inner_schema in schema["properties"].items():
            if name in value:
                yield from _walk(value[name], inner_schema, (*path, name), f"{dimension}.{name}")
    elif isinstance(value, dict):
        yield Spot(path, dimension, Sort.MAP, value, schema)
        items = schema.get("additionalProperties")
        for name, item in value.items():
            where = (*path, name)
            yield Spot(where, f"{dimension}.KEY" if items else free, Sort.KEY, name, schema.get("propertyNames", {}))
            yield from _walk(item, items, where, f"{dimension}.*", name) if items else _walk(item, {}, where, free)
    else:
        yield Spot(path, dimension, Sort.NUMBER, value, schema)


def _branch(schema: Json, value: object) -> Json:
    """Of `anyOf`, the form that a value has."""
    for form in schema.get("anyOf", ()):
        fits = not isinstance(value, dict) or value.keys() >= set(form.get("required", ()))
        if fits and form.get("type") == _JSON_TYPES.get(type(value)):
            return dict(form)
    return schema
