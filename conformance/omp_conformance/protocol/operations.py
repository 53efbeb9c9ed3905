"""The protocol's operations. Each area lists its own in `areas/<name>/operations.py` as `OPERATIONS`."""

import functools
import importlib.util
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .messages import Json

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

AREAS = "omp_conformance.areas"
"""The package in which areas are discovered. No engine code imports one by name."""

TEXT: Json = {"type": "string"}
FLAG: Json = {"type": "boolean"}
TEXT_OR_NULL: Json = {"type": ["string", "null"]}
BYTES: Json = {
    "type": ["string", "null"],
    "contentEncoding": "base64",
    "pattern": "^(?:[A-Za-z0-9+/]{4})*(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?$",
}
PLATFORM: Json = {"enum": ["linux", "darwin", "win32"]}


@dataclass(frozen=True)
class Operation:
    name: str
    about: str
    args: Mapping[str, Json]
    """A JSON Schema for each argument. One with a `default` may be left out."""
    ok: Mapping[str, Json]
    reference: Callable[[Json, str], Json]
    """From the arguments and the omp version to the `ok` object. It refuses by raising `Refusal`."""
    fixed: tuple[str, ...] = ()
    """Arguments that trimming must leave alone, because a shorter value would be outside the contract."""

    def problem(self, args: Any) -> str | None:
        """What is wrong with these arguments, if anything."""
        error = next(self._validator.iter_errors(args), None)
        if error is None:
            return None
        return f"{'.'.join(['args', *map(str, error.path)])}: {error.message[-200:]}"

    @functools.cached_property
    def _validator(self) -> "Validator":
        import jsonschema

        return jsonschema.Draft202012Validator(schema(self.args))


def schema(fields: Mapping[str, Json]) -> Json:
    required = [name for name, field in fields.items() if "default" not in field]
    return {"type": "object", "properties": dict(fields), "required": required}


def short_name(op: str) -> str:
    """As it stands in an id: `project-key` for `memory.project_key`."""
    return op.partition(".")[2].replace("_", "-")


def area_names() -> list[str]:
    return sorted(
        module.name for module in pkgutil.iter_modules(importlib.import_module(AREAS).__path__) if module.ispkg
    )


@functools.cache
def of_area(area: str) -> dict[str, Operation]:
    name = f"{AREAS}.{area}.operations"
    if area not in area_names() or importlib.util.find_spec(name) is None:
        return {}
    return {operation.name: operation for operation in importlib.import_module(name).OPERATIONS}


def find(op: str) -> Operation | None:
    return of_area(op.partition(".")[0]).get(op)


def everything() -> dict[str, Operation]:
    return {op: operation for area in area_names() for op, operation in of_area(area).items()}
