"""The real `omp worktree clear`, on a running sub-agent's sandbox and on folders that the reference marked."""

import contextlib
import threading
from collections.abc import Iterator

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, require_equal
from omp_conformance.harness import ChatRequest, Chunk, Omp, Sandbox, Text
from omp_reference.isolation import claim, reclaimable

from . import folders, processes
from .live import SETTINGS, delegation, sandboxes


def _check(context: Context) -> None:
    working = threading.Event()

    def model(request: ChatRequest) -> Iterator[Chunk]:
        if "yield" in request.tools:
            working.set()
            request.cut.wait(10 * box.timeout)
        yield delegation("Kid") if request.tools and not request.results else Text("Done.")

    def require_clear(when: str, kept: set[str]) -> None:
        before = {path.name for path in root.iterdir()}
        predicted = before - {path.name for path in reclaimable(root)}
        require_equal(f"{when}, the reference would keep other folders", expected=sorted(kept), got=sorted(predicted))
        omp.subcommand("worktree", "clear")
        left = sorted(path.name for path in root.iterdir())
        require_equal(f"{when}, `worktree clear` kept other folders", expected=sorted(kept), got=left)

    with Sandbox(context.scratch()) as box, contextlib.ExitStack() as stack:
        stack.callback(lambda: context.transcripts.append(box.transcript()))
        folders.make_repository(box.project, {"a.txt": "one\n"}, {}, {})
        omp, root = Omp(box, context.omp_command, SETTINGS), sandboxes(box)
        launch = omp.start("Carry on.", model)
        while not working.wait(0.1):
            if launch.is_over:
                launch.wait()
                raise Failure("omp started no sub-agent")
        theirs = {path.name for path in root.glob("*")}
        require_equal("omp's sandboxes for one sub-agent", expected=1, got=len(theirs))
        claim(root / "ours-live", "Live")
        with processes.running() as short_lived:
            claim(root / "ours-dead", "Dead", pid=short_lived.pid)
        require_clear("while the sub-agent works", theirs | {"ours-live"})
        launch.kill()
        require_clear("once its omp is killed", {"ours-live"})


CHECK = Check(
    "isolation/live/clear",
    "`omp worktree clear` keeps a sandbox whose owner lives, omp or the reference, and reclaims a dead one's",
    _check,
    needs=("omp",),
)
