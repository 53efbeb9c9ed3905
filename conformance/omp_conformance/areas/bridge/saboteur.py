"""Runs the bridge's Python, unedited, with one fault. A script: `saboteur.py LIBRARY FAULT`.

FAULT is JSON. `at` names the events to count: `read` (opening `file`), `step` (any call that may touch the disk,
from the lock on), or one such call. Events `first` to `last`, or `every` nth, are named on stderr and meet `do`:

    kill, stop    the process gets SIGKILL or SIGSTOP
    ENOSPC, …     the call fails with this error
    append        another writer adds `text` to `file`
    limit         from now on the kernel refuses to let any file grow past `size`
"""

import errno
import json
import os
import resource
import signal
import sys
from typing import Any

_STEPS = {"flock", "open", "read", "write", "flush", "fchmod", "fsync", "replace", "unlink", "close"}


class Saboteur:
    def __init__(self, fault: dict[str, Any]) -> None:
        self._fault = fault
        self._count = 0
        self._locked = self._striking = False

    def on_audit(self, event: str, args: tuple[Any, ...]) -> None:
        # `open` with an opener is heard twice; only the first has a mode.
        if event == "open" and args[0] == self._fault["file"] and args[1] and not self._striking:
            self._meet("read")

    def on_call(self, frame: object, event: str, function: Any) -> None:
        if event == "c_call" and function.__name__ in _STEPS:
            self._locked |= function.__name__ == "flock"
            if self._locked and self._fault["at"] in ("step", function.__name__):
                self._meet(function.__name__)

    def _meet(self, name: str) -> None:
        fault = self._fault
        self._count += 1
        if not fault.get("first", 1) <= self._count <= fault.get("last", self._count):
            return
        if self._count % fault.get("every", 1):
            return
        print(name, file=sys.stderr, flush=True)
        match fault["do"]:
            case "kill" | "stop":
                os.kill(os.getpid(), getattr(signal, "SIG" + fault["do"].upper()))
            case "limit":
                resource.setrlimit(resource.RLIMIT_FSIZE, (fault["size"], fault["size"]))
            case "append":
                self._striking = True
                with open(fault["file"], "ab") as file:
                    file.write(fault["text"].format(self._count).encode("latin-1"))
                self._striking = False
            case error:
                raise OSError(getattr(errno, error), os.strerror(getattr(errno, error)))


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    from omp_reference.internal import bridge

    given = json.loads(sys.argv[2])
    if given["at"] == "read":
        sys.addaudithook(Saboteur(given).on_audit)
    else:
        sys.setprofile(Saboteur(given).on_call)
    bridge.main()
