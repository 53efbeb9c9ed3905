"""What an area brings to the whole omp. Each has `DOOR` in `areas/<name>/front_door.py`."""

import contextlib
import functools
import importlib.util
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from omp_conformance.harness import Sandbox
from omp_conformance.protocol.messages import Json
from omp_conformance.protocol.operations import AREAS, area_names

from .desk import Desk

T = TypeVar("T")


class Caller:
    """Calls on one omp for one area. It keeps a launch running from one request to the next."""

    def __init__(self, command: Sequence[str], settings: Mapping[str, object]) -> None:
        self.command, self._settings = command, settings
        self.launches = 0
        self._desk: Desk | None = None
        self._notes: dict[Callable[[], Any], Any] = {}
        self._until_closed = contextlib.ExitStack()

    @property
    def desk(self) -> Desk:
        if self._desk is None:
            sandbox = self._until_closed.enter_context(self.sandbox())
            self._desk = self._until_closed.enter_context(contextlib.closing(self.open(sandbox)))
        return self._desk

    def notes(self, kind: Callable[[], T]) -> T:
        """What the area keeps in mind about the running launch."""
        if kind not in self._notes:
            self._notes[kind] = kind()
        notes: T = self._notes[kind]
        return notes

    def open(self, sandbox: Sandbox, settings: Mapping[str, object] | None = None, flags: Sequence[str] = ()) -> Desk:
        """A launch of its own, for a request that can share none."""
        self.launches += 1
        return Desk(sandbox, self.command, {**self._settings, **(settings or {})}, flags)

    @contextlib.contextmanager
    def sandbox(self) -> Iterator[Sandbox]:
        with tempfile.TemporaryDirectory(prefix="omp-", ignore_cleanup_errors=True) as top, Sandbox(Path(top)) as box:
            yield box

    def rest(self) -> None:
        if self._desk:
            self._desk.rest()

    def close(self) -> None:
        """The next request gets a new launch."""
        self._desk = None
        self._notes.clear()
        self._until_closed.close()


@dataclass(frozen=True)
class Door:
    plays: Mapping[str, Callable[[Caller, Json], Json]]
    """By operation: from `args` to `ok`. Raises `CannotBePut`, or `Refusal` if omp refused."""
    settings: Mapping[str, object] = field(default_factory=dict)
    """Only what a user must set to have the feature at all. The rest are the release's own defaults."""
    native: bool = False
    """The area's engine is omp's native module, so an omp that runs with the pin's says little about it."""


@functools.cache
def door_of(area: str) -> Door:
    name = f"{AREAS}.{area}.front_door"
    if area not in area_names() or importlib.util.find_spec(name) is None:
        return Door({})
    door: Door = importlib.import_module(name).DOOR
    return door
