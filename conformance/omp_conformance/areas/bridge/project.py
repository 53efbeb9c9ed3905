"""A scratch project with omp memory, and the bridge's Python at work on it."""

import contextlib
import json
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

from omp_conformance.checks.definition import Failure
from omp_conformance.protocol.messages import Json
from omp_reference import memory
from omp_reference.internal import bridge

TIMEOUT = 120
_SABOTEUR = Path(__file__).with_name("saboteur.py")


class Project:
    def __init__(self, top: Path, lessons: bytes | None = None, summary: bytes | None = None) -> None:
        self.top = top
        self.cwd, self.root, self.dsh_home = top / "project", top / "memories", top / "dsh"
        self.folder = self.root / memory.project_key(str(self.cwd))
        self.lessons, self.summary = self.folder / memory.LESSONS_FILE, self.folder / memory.SUMMARY_FILE
        self.cwd.mkdir(parents=True)
        self.folder.mkdir(parents=True)
        self.put(lessons, summary)

    def put(self, lessons: bytes | None, summary: bytes | None = None) -> None:
        for path, content in ((self.lessons, lessons), (self.summary, summary)):
            path.unlink(missing_ok=True)
            if content is not None:
                path.write_bytes(content)

    def ask(self, op: str, args: Json | None = None, **config: object) -> Json:
        """In this process, whose dsh home is the user's own, so without the ledger."""
        return bridge.answer(self._request(op, args or {}, config | {"ledger": False}))

    @contextlib.contextmanager
    def start(
        self, op: str, args: Json, fault: Json | None = None, **config: object
    ) -> Iterator["subprocess.Popen[bytes]"]:
        """A process as the plugin starts it. `saboteur.py` describes `fault`."""
        command = bridge.command()
        if fault:
            command[-3:-1] = [str(_SABOTEUR)]
            command.append(json.dumps(fault | {"file": str(self.lessons.resolve())}))
        env = {"HOME": str(self.top), "DSH_HOME": str(self.dsh_home), "PATH": ""}
        pipe = subprocess.PIPE
        with subprocess.Popen(command, cwd=self.cwd, env=env, stdin=pipe, stdout=pipe, stderr=pipe) as child:
            try:
                assert child.stdin
                child.stdin.write(json.dumps(self._request(op, args, config)).encode())
                child.stdin.close()
                child.stdin = None
                yield child
            finally:
                child.kill()

    def run(self, op: str, args: Json, fault: Json | None = None, **config: object) -> Json:
        """The process's reply, with `struck` if the fault happened; only `killed` if it ended the process."""
        with self.start(op, args, fault, **config) as child:
            out, err = child.communicate(timeout=TIMEOUT)
        if fault and child.returncode == -9:
            return {"killed": err.decode().strip()}
        if child.returncode:
            raise Failure(f"the bridge's Python ended with status {child.returncode}", got=err)
        return dict(json.loads(out), struck=bool(err))

    def learn(self, lesson: str, fault: Json | None = None, **config: object) -> Json:
        return self.run("learn", {"memory": lesson}, fault, **config)

    def fingerprints(self) -> dict[str, object]:
        """Everything but dsh's home. A folder's own time changes with a temporary file, and is left out."""
        prints: dict[str, object] = {}
        for path in self.top.rglob("*"):
            if not path.is_relative_to(self.dsh_home):
                status = path.lstat()
                content = path.read_bytes() if path.is_file() and not path.is_symlink() else None
                facts = content is not None and (status.st_ino, status.st_mtime_ns, content)
                prints[str(path.relative_to(self.top))] = status.st_mode, facts
        return prints

    @contextlib.contextmanager
    def changing(self, *paths: Path) -> Iterator[None]:
        """Fails unless the block changes just these paths."""
        before = self.fingerprints()
        yield
        after = self.fingerprints()
        changed = sorted(name for name in before | after if before.get(name) != after.get(name))
        allowed = sorted(str(path.relative_to(self.top)) for path in paths)
        if changed != allowed:
            raise Failure("other files changed than should have", expected=allowed, got=changed)

    def _request(self, op: str, args: Json, config: Mapping[str, object]) -> Json:
        config = {"root": str(self.root), **config}
        fixed = {"format": bridge.FORMAT, "session": "check", "cwd": str(self.cwd)}
        return {"op": op, "args": args, "config": config, **fixed}
