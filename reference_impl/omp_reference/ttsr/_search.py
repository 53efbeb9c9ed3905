"""Regex searches that end.

`regress` backtracks with no limit and cannot be interrupted. A search that may take long therefore runs in a
child process (this file, run as a script), which the kernel ends when the search has used its CPU time.
"""

import atexit
import contextlib
import functools
import json
import signal
import subprocess
import sys
import threading

import regress

CPU_SECONDS = 1.0
"""What one search may use. Counted in CPU time, so that a busy machine changes no verdict."""

_lock = threading.Lock()


def search_with_limit(pattern: str, flags: str, text: str) -> bool:
    """Whether the pattern occurs in the text. Raises TimeoutError."""
    with _lock:
        child = _child()
        assert child.stdin and child.stdout
        answer = ""
        try:
            with contextlib.suppress(BrokenPipeError):
                print(json.dumps([pattern, flags, text]), file=child.stdin, flush=True)
            answer = child.stdout.readline()
        finally:
            if not answer:  # After Ctrl-C too, or the next search would get this one's answer.
                _stop()
    if answer:
        return answer == "True\n"
    if child.returncode != -signal.SIGPROF:
        raise ChildProcessError(f"the process that searched for {pattern!r} ended with status {child.returncode}")
    raise TimeoutError(f"Gave up on {pattern!r} after {CPU_SECONDS:g} s of CPU time")


@functools.cache
def _child() -> subprocess.Popen[str]:
    # -P keeps this folder off the child's path; its own process group keeps Ctrl-C away from it.
    command = [sys.executable, "-P", __file__]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, process_group=0)


@atexit.register
def _stop() -> None:
    if _child.cache_info().currsize:
        _child().communicate()
        _child.cache_clear()


def _serve() -> None:
    for line in sys.stdin:
        pattern, flags, text = json.loads(line)
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        found = regress.Regex(pattern, flags).find(text) is not None
        signal.setitimer(signal.ITIMER_PROF, 0)
        print(found, flush=True)


if __name__ == "__main__":
    _serve()
