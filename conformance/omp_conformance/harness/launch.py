"""One agent process on a terminal: its time limit, its end, and the record that it leaves."""

import contextlib
import os
import select
import shutil
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pexpect

from omp_oracle.errors import SetupError

from .chat import ChatRequest
from .model_server import Channel


class AgentError(SetupError):
    """An agent could not be judged: it did not start, hung, crashed, or its model failed."""


class Hung(AgentError):
    """An agent was still running at its time limit."""


@dataclass
class Run:
    """What one launch did. `status`, the output and `seconds` are filled in when it ends."""

    agent: str
    arguments: Sequence[str]
    requests: list[ChatRequest] = field(default_factory=list)
    status: int | None = None
    """The exit status, or minus the number of the signal that ended it."""
    stdout: str = ""
    stderr: str = ""
    seconds: float = 0.0

    def require_success(self) -> None:
        if self.status != 0:
            raise AgentError(f"{self.agent} exited with status {self.status}{_last_words(self)}")

    def require_request(self) -> None:
        if not self.requests:
            raise AgentError(f"{self.agent} ended without asking the model anything{_last_words(self)}")


class Launch:
    """A running agent. Its stdin and stdout are a terminal; its stderr goes to the file `log`."""

    def __init__(
        self,
        run: Run,
        command: Sequence[str],
        *,
        cwd: Path,
        environment: Mapping[str, str],
        log: Path,
        channel: Channel,
        timeout: float,
    ) -> None:
        program = shutil.which(command[0])
        if program is None:
            raise AgentError(f"cannot start {run.agent}: {command[0]} is not an executable file")
        self.run = run
        self._log = log
        self._channel = channel
        self._timeout = timeout
        self._output = bytearray()
        self._printed = threading.Condition()
        self._silent = False
        """Whether all the output is in."""
        self._started = time.monotonic()
        self.allow()
        redirect = ["-c", 'exec "$@" 2>"$0"', str(log)]
        self._child: Any = pexpect.spawn(
            "/bin/sh",
            [*redirect, os.path.abspath(program), *map(_from_here, command[1:]), *run.arguments],
            cwd=str(cwd),
            env={**environment, "PWD": str(cwd)},
            dimensions=(50, 500),
            echo=False,
        )
        # pexpect sleeps after closing, to let the kernel catch up. Here the child is waited for instead.
        self._child.ptyproc.delayafterclose = 0  # type: ignore[attr-defined]

    @property
    def pid(self) -> int:
        return int(self._child.pid)

    def allow(self, more: float = 0) -> None:
        """Start the time limit anew, with `more` seconds added to it."""
        self._deadline = time.monotonic() + self._timeout + more

    def enter(self, line: str) -> None:
        """A line of input. A terminal takes none of more than 1,000 bytes or so."""
        os.write(self._child.fileno(), f"{line}\n".encode())

    def running(self) -> bool:
        """For an agent that nobody waits for. It also takes in the output, lest the agent block on it."""
        while self._read(patience=0):
            pass
        return bool(self._child.isalive())

    def lines(self) -> Iterator[str]:
        """Each line of output as it comes, for a model to read while another thread is in `wait`."""
        start = 0
        while True:
            with self._printed:
                while (end := self._output.find(b"\n", start)) < 0:
                    if self._silent:
                        return
                    self._printed.wait()
                line = self._output[start:end].decode("utf-8", "replace")
            yield line.removesuffix("\r")
            start = end + 1

    def wait(self, *, check: bool = True) -> Run:
        """Wait for the end. Raises `AgentError` for a hang, a model's fault and, with `check`, a failure."""
        in_time = self._read_until(lambda: self._deadline)
        run = self.kill()
        if self._channel.faults:
            fault = self._channel.faults[0]
            if isinstance(fault, AgentError):
                raise fault
            raise AgentError(f"{run.agent}'s model failed: {fault!r}") from fault
        if not in_time:
            raise Hung(
                f"{run.agent} hung: it was killed after {self._timeout:g} s "
                f"and {len(run.requests)} requests to the model{_last_words(run)}"
            )
        if check:
            run.require_success()
        return run

    def kill(self) -> Run:
        """End the agent and all that it started with SIGKILL. Harmless when it has already ended."""
        child, run = self._child, self.run
        if run.status is None:
            # The agent leads a process group, but its tools may have left that group.
            kill_all([*(_descendants(self.pid) if child.isalive() else ()), -self.pid])
            child.wait()
            soon = time.monotonic() + 1
            self._read_until(lambda: soon)
            with self._printed:
                self._silent = True
                self._printed.notify_all()
            child.close()
            run.status = -child.signalstatus if child.signalstatus else child.exitstatus
            run.seconds = time.monotonic() - self._started
            run.stdout = self._output.decode("utf-8", "replace").replace("\r\n", "\n")
            self._log.touch()
            run.stderr = self._log.read_text("utf-8", "replace")
        return run

    def _read_until(self, deadline: Callable[[], float]) -> bool:
        """Collect output, and say whether the agent ended before the deadline."""
        while time.monotonic() < deadline():
            ended = not self._child.isalive()
            if not self._read(patience=0 if ended else 0.1):
                if ended:
                    return True
                time.sleep(0.002)
        return False

    def _read(self, patience: float) -> bool:
        # pexpect's own reads block for good if the agent closes its terminal and lives on.
        with contextlib.suppress(OSError):
            if not self._child.closed and select.select([self._child], [], [], patience)[0]:
                data = os.read(self._child.fileno(), 65536)
                with self._printed:
                    self._output += data
                    self._printed.notify_all()
                return bool(data)
        return False


def kill_all(pids: Sequence[int]) -> None:
    """Send SIGKILL to each process, or to each group for a negative number, that still exists."""
    for pid in pids:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.kill(pid, signal.SIGKILL)


def _from_here(word: str) -> str:
    """A relative path in a command, as in `bun dist/cli.js`, must survive the change of directory."""
    return os.path.abspath(word) if os.path.isfile(word) else word


def _descendants(root: int) -> list[int]:
    table = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True)
    pairs = [tuple(map(int, row.split())) for row in table.stdout.splitlines()]
    family = [root]
    for member in family:
        family.extend(pid for pid, parent in pairs if parent == member)
    return family


def _last_words(run: Run) -> str:
    words = (run.stderr.strip() or run.stdout.strip())[-1000:]
    return f". It said: {words}" if words else ""
