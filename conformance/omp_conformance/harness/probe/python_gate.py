"""gate.js for a Python that a plugin starts: `python_gate.py CONFIG (-c CODE | -m MODULE | SCRIPT) ...`."""

import errno
import json
import os
import sys

_KINDS = {"os.remove": "remove", "os.rmdir": "remove", "os.mkdir": "mkdir", "os.truncate": "write"}


def _install(config: "dict[str, str]") -> None:
    events, verdicts = os.open(config["events"], os.O_WRONLY), os.open(config["verdicts"], os.O_RDONLY)
    opening: list[object] = []

    def ask(kind: str, *files: object) -> None:
        paths = [os.path.abspath(os.fsdecode(one)) for one in files if isinstance(one, (str, bytes, os.PathLike))]
        if paths and paths[0].startswith(config["top"]) and not paths[0].startswith(tuple(config["ignored"])):
            step = {"kind": kind, "path": paths[0], "source": paths[1] if paths[1:] else None}
            os.write(events, json.dumps({"step": step}).encode() + b"\n")
            if name := os.read(verdicts, 64).decode().strip():
                raise OSError(getattr(errno, name), os.strerror(getattr(errno, name)), paths[0])

    def hear(event: str, args: "tuple[object, ...]") -> None:
        if event == "open":
            file, mode, flags = args
            # `open` with an opener is heard twice, the second time without a mode.
            again = mode is None and opening == [file]
            opening.clear()
            if not again and isinstance(flags, int):
                ask("write" if flags & (os.O_WRONLY | os.O_RDWR) else "read", file)
                opening.extend([file] if mode else [])
        elif event in ("os.rename", "os.link"):
            ask("replace", args[1], args[0])
        elif event in _KINDS:
            ask(_KINDS[event], args[0])

    sys.addaudithook(hear)


def _run(how: str, *rest: str) -> None:
    if sys.path[0] == os.path.dirname(__file__):
        sys.path[0] = "" if how in ("-c", "-m") else os.path.dirname(os.path.realpath(how))
    if how == "-c":
        sys.argv = [how, *rest[1:]]
        exec(rest[0], {"__name__": "__main__"})
        return
    import runpy

    if how == "-m":
        sys.argv = list(rest)
        runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
    else:
        sys.argv = [how, *rest]
        runpy.run_path(how, run_name="__main__")


if __name__ == "__main__":
    _install(json.loads(sys.argv[1]))
    _run(*sys.argv[2:])
