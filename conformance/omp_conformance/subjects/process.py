"""A subject in another process, which may crash, hang, flood or print noise at any time."""

import contextlib
import json
import os
import selectors
import shlex
import signal
import subprocess
import time
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from pathlib import Path

from omp_conformance import environment
from omp_conformance.protocol import messages
from omp_conformance.protocol.messages import CRASHED, GARBLED, HUNG, Answer, Request
from omp_oracle.errors import SetupError

from . import family
from .pipeline import OneAtATime

TIMEOUT = 10.0
"""In seconds of the subject's own time; see `family.Allowance`."""
GREETING_TIMEOUT = 3
"""In timeouts: a subject may have to compile itself first."""
MAX_HANGS = 3
"""After this many in a row an operation gets a tenth of the timeout, or none if it was never answered."""
STDERR_KEPT = 4000


class _Broken(Exception):
    def __init__(self, kind: str, what: str) -> None:
        super().__init__(what)
        self.kind = kind


class ProcessSubject:
    """Starts the command and greets it. After any fault it is killed, and started again when next needed."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        label: str | None = None,
        timeout: float = TIMEOUT,
        env: Mapping[str, str] | None = None,
        cwd: Path | None = None,
    ) -> None:
        self.command, self._env, self._cwd, self._timeout = command, env, cwd, timeout
        self._label = label or f"the subject `{shlex.join(command)}`"
        self._child: _Child | None = None
        self._hangs: Counter[str] = Counter()
        self._last_hang = ""
        self._answered: set[str] = set()
        self._unstartable: SetupError | None = None
        self._steady = True
        self.waited = 0.0
        """Seconds spent on its answers so far. A search with a time limit tells a slow subject by this."""
        self.name = ""
        self.ops: frozenset[str] = frozenset()
        self.without: frozenset[str] = frozenset()
        """The features that its `hello` says it leaves out."""
        self._start()

    def supports(self, op: str) -> bool:
        return op in self.ops

    def ask(self, request: Request) -> Answer:
        op, timeout = request.op, self._timeout
        if self._hangs[op] >= MAX_HANGS:
            if op not in self._answered:
                return Answer(kind=HUNG, message=f"not sent, after {MAX_HANGS} times that {self._last_hang}")
            timeout /= 10
        started = time.monotonic()
        child = self._child or self._restart()
        try:
            answer = child.exchange(request, timeout)
            self._answered.add(op)
        except _Broken as broken:
            self._steady = False
            answer = Answer(kind=broken.kind, message=self._give_up(child, broken))
        except BaseException:  # Its answer would be taken for that of the next request.
            self.close(grace=0)
            raise
        self.waited += time.monotonic() - started
        self._hangs[op] = self._hangs[op] + 1 if answer.kind == HUNG else 0
        if answer.kind == HUNG:
            self._last_hang = answer.message
        return answer

    def pipeline(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        """A fault here cannot be laid to one request, so after any fault the subject is asked one at a time."""
        if not self._steady:
            raise OneAtATime
        started = time.monotonic()
        child = self._child or self._restart()
        try:
            for request, answer in zip(requests, child.exchange_all(requests, self._timeout), strict=True):
                self._answered.add(request.op)
                self.waited += time.monotonic() - started
                yield answer
                started = time.monotonic()
        except _Broken:
            self._steady = False
            self.waited += time.monotonic() - started
            self.close(grace=0)
            raise OneAtATime from None
        except BaseException:  # The answers that are left would be taken for those of later requests.
            self.close(grace=0)
            raise

    def close(self, *, grace: float = 1) -> None:
        child, self._child = self._child, None
        if child:
            child.end(grace=grace)

    def _restart(self) -> "_Child":
        """One that does not come back is not waited for again."""
        if self._unstartable is None:
            try:
                return self._start()
            except SetupError as error:
                self._unstartable = error
        raise SetupError(str(self._unstartable))

    def _start(self) -> "_Child":
        try:
            self._child = child = _Child(self.command, self._env, self._cwd)
        except OSError as error:
            shell = self.command[0] == "cd" or "=" in self.command[0]
            hint = ". It runs without a shell; use sh -c '…'" * shell
            raise SetupError(f"{self._label} cannot be started: {error.strerror}{hint}") from error
        try:
            answer = child.exchange(Request("hello", {}), self._timeout * GREETING_TIMEOUT)
            match answer.ok:
                case {"protocol": messages.VERSION, "name": str(name), "ops": list(ops), **more}:
                    if not isinstance(without := more.get("without", []), list):
                        raise _Broken(GARBLED, "`without` must be a list of features")
                    self.name, self.ops, self.without = name, frozenset(map(str, ops)), frozenset(map(str, without))
                    return child
            wanted = f'{{"protocol": {messages.VERSION}, "name": "…", "ops": […]}}'
            raise _Broken(GARBLED, f"it answered {json.dumps(answer.to_json())[:300]}, but `ok` must be {wanted}")
        except _Broken as broken:
            raise SetupError(f"{self._label} did not answer `hello`: {self._give_up(child, broken)}") from None
        except BaseException:  # Nobody else has it to close yet.
            self.close(grace=0)
            raise

    def _give_up(self, child: "_Child", broken: _Broken) -> str:
        self._child = None
        status = child.end(grace=1 if broken.kind == CRASHED else 0)
        what = str(broken)
        if broken.kind == CRASHED and status != -signal.SIGKILL:
            what = f"it ended with {f'signal {-status}' if status < 0 else f'status {status}'}"
        stderr = child.stderr.decode(errors="replace").strip()
        return f"{what}. Its stderr:\n{stderr}" if stderr else what


class _Child:
    def __init__(self, command: Sequence[str], env: Mapping[str, str] | None, cwd: Path | None) -> None:
        pipe = subprocess.PIPE
        self._mark = family.new_mark()
        env = {**(environment.for_subject() if env is None else env), self._mark: "1"}
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, env=env, cwd=cwd, bufsize=0, start_new_session=True
        )
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._pipes = self._process.stdin, self._process.stdout, self._process.stderr
        self._in, self._out, self._err = (pipe.fileno() for pipe in self._pipes)
        self._selector = selectors.DefaultSelector()
        for descriptor in (self._in, self._out, self._err):
            os.set_blocking(descriptor, False)
        self._selector.register(self._out, selectors.EVENT_READ)
        self._selector.register(self._err, selectors.EVENT_READ)
        self._id = 0
        self._unsent, self._received = memoryview(b""), bytearray()
        self.stderr = b""

    def exchange(self, request: Request, timeout: float) -> Answer:
        [answer] = self.exchange_all([request], timeout)
        return answer

    def exchange_all(self, requests: Sequence[Request], timeout: float) -> Iterator[Answer]:
        """Each answer has the whole timeout, from the moment that it is waited for."""
        numbers = range(self._id + 1, self._id + 1 + len(requests))
        self._id, self.stderr = self._id + len(requests), b""
        lines = (messages.line({"id": n, **one.to_json()}) for n, one in zip(numbers, requests, strict=True))
        self._unsent = memoryview(b"".join(lines))
        if self._send():
            self._selector.register(self._in, selectors.EVENT_WRITE)
        for number in numbers:
            text = self._next_line(timeout)
            if number == self._id and self._unsent:
                raise _Broken(GARBLED, f"it printed {text[:200]!r} before reading the request")
            yield self._answer_in(text, number)

    def _answer_in(self, text: bytes, number: int) -> Answer:
        try:
            message = messages.parse(text)
            if not isinstance(message, dict) or message.get("id") != number:
                raise ValueError(f"its id must be {number}")
            answer = Answer.from_json(message).from_port()
            if number < self._id or not (text := bytes(self._received).strip()):
                return answer
            raise ValueError("that came just before it")
        except ValueError as error:
            shown = text[:200].decode(errors="replace")
            hint = "" if text.startswith(b'{"id"') else "; logs belong on stderr"
            raise _Broken(GARBLED, f"it printed {shown!r}, which is not the answer ({error}){hint}") from None

    def end(self, *, grace: float) -> int:
        """Close its input, then kill it and all that it started."""
        pid, seen = self._process.pid, set[int]()
        try:
            seen = family.members(pid)
            self._pipes[0].close()
            allowance = family.Allowance(pid, grace)
            while grace and self._process.poll() is None and (wait := allowance.next_wait()):
                with contextlib.suppress(subprocess.TimeoutExpired):
                    self._process.wait(wait)
        finally:
            family.kill(pid, self._mark, seen)
        with contextlib.suppress(BlockingIOError):
            self._keep_stderr(os.read(self._err, 2**20))
        self._selector.close()
        for pipe in self._pipes:
            pipe.close()
        return self._process.wait()

    def _next_line(self, timeout: float) -> bytes:
        """Empty lines are passed over."""
        allowance, searched = family.Allowance(self._process.pid, timeout), 0
        if self._unsent and not self._send():  # Else it would run dry while we take the answers that are at hand.
            self._selector.unregister(self._in)
        while True:
            if (end := self._received.find(b"\n", searched)) >= 0:
                line, searched = bytes(self._received[:end]).strip(), 0
                del self._received[: end + 1]
                if line:
                    return line
            elif (searched := len(self._received)) > messages.MAX_LINE:
                raise _Broken(GARBLED, messages.TOO_LONG)
            elif wait := allowance.next_wait():
                self._pump(wait)
            else:
                raise _Broken(HUNG, f"it gave no answer in {timeout:g} s (is its output flushed after each line?)")

    def _pump(self, wait: float) -> None:
        """Serve all three pipes together, so that none can block the others."""
        for key, _ in self._selector.select(wait):
            if key.fd == self._in:
                if not self._send():
                    self._selector.unregister(self._in)
            elif not (chunk := os.read(key.fd, 2**16)):
                if key.fd == self._out:
                    raise _Broken(CRASHED, "it closed its output")
                self._selector.unregister(key.fd)
            elif key.fd == self._err:
                self._keep_stderr(chunk)
            else:
                self._received += chunk if self._received else chunk.lstrip()

    def _send(self) -> bool:
        """Write what the pipe has room for, and say whether more is left."""
        try:
            self._unsent = self._unsent[os.write(self._in, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            raise _Broken(CRASHED, "it closed its input") from None
        return bool(self._unsent)

    def _keep_stderr(self, chunk: bytes) -> None:
        self.stderr = (self.stderr + chunk)[-STDERR_KEPT:]
