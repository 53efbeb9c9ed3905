"""A subject's process and all that it started: how much time they have had, and their end.

Linux tells this in /proc. Elsewhere the family is the process group, and its time is that of the clock.
"""

import contextlib
import glob
import os
import secrets
import signal
import time
from pathlib import Path
from typing import NamedTuple

from omp_oracle.errors import SetupError

LOOK_EVERY = 0.25
MOST_STARVED = 600.0
"""Seconds for which one request may be kept from the processor and the disk, before nothing can be judged."""


def new_mark() -> str:
    """A variable for a subject's environment. It gives away a daemon that has left its parent and its session."""
    return f"OMP_CONFORMANCE_FAMILY_{secrets.token_hex(8).upper()}"


def members(leader: int, mark: str | None = None) -> set[int]:
    """The processes of the leader's session or with its mark, and their descendants."""
    table = _stats("/proc/[0-9]*/stat")
    found = {one.pid for one in table if one.session == leader or (mark and _bears(one.pid, mark))}
    while children := {one.pid for one in table if one.parent in found} - found:
        found |= children
    return found


def kill(leader: int, mark: str, seen: set[int]) -> None:
    """`seen` are the members from before the leader ended, when its children could still be told by their parent."""
    killed: set[int] = set()
    left = {-leader} | seen | members(leader, mark)
    while left:
        for pid in left:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)
        killed |= left
        left = members(leader, mark) - killed


class Allowance:
    """A subject's time for one answer. Computing and sleeping use it up; waiting for a busy machine does not."""

    def __init__(self, leader: int, seconds: float) -> None:
        self._leader, self._left = leader, seconds
        self._step = min(seconds / 10, LOOK_EVERY)
        self._looked = time.monotonic()
        self._limit = seconds + MOST_STARVED
        self._computed: float | None = None

    def next_wait(self) -> float:
        """How long to wait for the answer before asking this again; 0 when the time is used up."""
        passed = time.monotonic() - self._looked
        if passed < self._step:
            return self._step - passed
        passed = min(passed, 2 * self._step)  # Beyond that it was we who did not run, and did not read its output.
        self._left -= self._used(passed)
        self._limit -= passed
        if self._limit <= 0 < self._left:
            raise SetupError(f"the machine is too busy: a subject was kept waiting for {MOST_STARVED:g} s")
        self._looked = time.monotonic()
        return self._step if self._left > 0 else 0

    def _used(self, passed: float) -> float:
        pids = members(self._leader)
        before = self._computed
        self._computed = sum(one.computed for pid in pids for one in _stats(f"/proc/{pid}/stat"))
        if not any(thread.wants_to_run for pid in pids for thread in _stats(f"/proc/{pid}/task/*/stat")):
            return passed
        return 0 if before is None else min(passed, max(0, self._computed - before))


class _Stat(NamedTuple):
    pid: int
    parent: int
    session: int
    wants_to_run: bool
    """It runs, or waits for a processor or the disk."""
    computed: float
    """Seconds of processor time, with those of its children that have ended."""


def _stats(pattern: str) -> list[_Stat]:
    """See proc_pid_stat(5). A process may end at any moment."""
    found = []
    for file in glob.glob(pattern):
        with contextlib.suppress(OSError, ValueError), open(file, "rb", buffering=0) as stream:
            head, _, tail = stream.read().rpartition(b")")
            state, parent, _, session, *rest = tail.split()
            computed = sum(map(int, rest[7:11])) / os.sysconf("SC_CLK_TCK")
            found.append(_Stat(int(head.split()[0]), int(parent), int(session), state in (b"R", b"D"), computed))
    return found


def _bears(pid: int, mark: str) -> bool:
    try:
        return mark.encode() in Path(f"/proc/{pid}/environ").read_bytes()
    except OSError:
        return False
