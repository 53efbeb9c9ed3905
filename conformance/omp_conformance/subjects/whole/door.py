"""What an area brings to the whole omp. Each has `DOOR` in `areas/<name>/front_door.py`."""

import contextlib
import functools
import importlib.util
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from omp_conformance.harness import AgentError, Omp, Sandbox
from omp_conformance.protocol.messages import Json
from omp_conformance.protocol.operations import AREAS, area_names

from .desk import CannotBePut, Desk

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
        return self._desk or self.start(self.sandbox())

    def sandbox(self) -> Sandbox:
        """A new one, in place of the running launch and its sandbox."""
        self.close()
        top = self._until_closed.enter_context(tempfile.TemporaryDirectory(prefix="omp-", ignore_cleanup_errors=True))
        return self._until_closed.enter_context(Sandbox(Path(top)))

    def start(self, sandbox: Sandbox, settings: Mapping[str, object] | None = None, flags: Sequence[str] = ()) -> Desk:
        """A new launch, in place of the running one."""
        if self._desk:
            self._desk.close()
        self.launches += 1
        self._desk = Desk(sandbox, self.command, {**self._settings, **(settings or {})}, flags)
        self._until_closed.callback(self._desk.close)
        return self._desk

    @contextlib.contextmanager
    def aside(self) -> Iterator[tuple[Sandbox, Omp]]:
        """For a subcommand, in a sandbox of its own. The running launch goes on."""
        self.launches += 1
        with tempfile.TemporaryDirectory(prefix="omp-", ignore_cleanup_errors=True) as top, Sandbox(Path(top)) as box:
            yield box, Omp(box, self.command, self._settings)

    def notes(self, kind: Callable[[], T]) -> T:
        """What the area keeps in mind about the running launch."""
        if kind not in self._notes:
            self._notes[kind] = kind()
        notes: T = self._notes[kind]
        return notes

    def tidy(self) -> None:
        """Before a request, which is not to blame if omp is stuck on an earlier one."""
        try:
            if self._desk:
                self._desk.tidy()
        except AgentError:
            self.close()

    def rest(self) -> None:
        """Leave omp waiting for the user, or else end it."""
        try:
            if self._desk:
                self._desk.rest()
        except AgentError:
            self.close()

    def close(self) -> None:
        """The next request gets a new launch."""
        self._desk = None
        self._notes.clear()
        self._until_closed.close()


def require_this_platform(args: Json) -> None:
    if args["platform"] != sys.platform:
        raise CannotBePut("it is about another platform")


@dataclass(frozen=True)
class Door:
    plays: Mapping[str, Callable[[Caller, Json], Json]]
    """By operation: from `args` to `ok`. Raises `CannotBePut`, or `Refusal` if omp refused."""
    sample: Mapping[str, int] = field(default_factory=dict)
    """By operation: on how many fixed cases `check` holds the slices to the whole omp."""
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
