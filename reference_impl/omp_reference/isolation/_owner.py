"""The owner marker: a pid, and a start token that tells its process from a later one with the same pid.

It answers to `writeIsolationOwner`, `hasLiveIsolationOwner` and `processStartToken` in omp's
`src/task/isolation-ownership.ts`. A sandbox has no live owner if its marker is missing or names no positive whole
pid, if no process has that pid, or if the process has another start token than the marker. In doubt the owner lives.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from omp_reference import _js
from omp_reference.isolation._json import parse_or

MARKER = ".omp-isolation-owner.json"

_LARGEST_PID = 2**31 - 1
_START_TIME = 22
"""Its number among the fields of `/proc/<pid>/stat`. The command's name, in parentheses, is the second."""


class Processes:
    """The processes of this machine, which must be a Unix. A subclass may describe another."""

    platform: str = sys.platform

    def exists(self, pid: int) -> bool:
        """True also for a zombie, and for another user's process."""
        if os.name != "posix":  # On Windows, signal 0 is Ctrl-C.
            raise NotImplementedError("processes can be looked up only on Unix")
        try:
            os.kill(pid, 0)
        except OSError as error:
            return not isinstance(error, ProcessLookupError)
        return True

    def report(self, pid: int) -> str | None:
        """`/proc/<pid>/stat` on Linux, elsewhere what `ps -o lstart=` prints; None if that fails."""
        try:
            if self.platform == "linux":
                return Path(f"/proc/{pid}/stat").read_bytes().decode(errors="replace")
            command = ["ps", "-o", "lstart=", "-p", str(pid)]
            return subprocess.run(command, capture_output=True, check=True).stdout.decode(errors="replace")
        except (OSError, subprocess.CalledProcessError):
            return None

    def start_token(self, pid: int) -> str | None:
        report = self.report(pid) or ""
        if self.platform != "linux":
            return _js.trim(report) or None
        # The name may hold anything, so the count goes on from the last parenthesis.
        _, closed, rest = report.rpartition(")")
        fields = dict(enumerate(_js.cut(rest, 1).split(" "), start=3)) if closed else {}
        return fields.get(_START_TIME) or None


def claim(sandbox: Path, task: str, *, pid: int | None = None, processes: Processes | None = None) -> None:
    """Mark a folder as in use by a process, by default this one. The folder is made if need be."""
    pid = os.getpid() if pid is None else pid
    owner: dict[str, object] = {"pid": pid, "id": task}
    if token := (processes or Processes()).start_token(pid):
        owner["startToken"] = token
    text = _js.joined(json.dumps(owner, separators=(",", ":"), ensure_ascii=False))
    sandbox.mkdir(parents=True, exist_ok=True)
    (sandbox / MARKER).write_bytes(text.encode(errors="backslashreplace"))


def has_live_owner(sandbox: Path, processes: Processes | None = None) -> bool:
    """False without a usable marker, or with proof that its process has ended. Doubt counts as live."""
    try:
        owner = parse_or(_js.read_text((sandbox / MARKER).read_bytes()), None)
    except (OSError, ValueError):
        return False
    pid = owner.get("pid") if isinstance(owner, dict) else None
    if isinstance(pid, bool) or not isinstance(pid, int | float) or pid < 1 or pid % 1 != 0:
        return False
    if pid > _LARGEST_PID:  # omp cannot ask about it, so it has no proof.
        return True
    processes, token = processes or Processes(), owner.get("startToken")
    if not processes.exists(int(pid)):
        return False
    return not (token and isinstance(token, str)) or processes.start_token(int(pid)) in (token, None)
