"""What the bridge costs a dsh run, a large file its window, and a long text the guard."""

import contextlib
import functools

from omp_conformance.areas.bridge.project import Project
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.harness import Dsh, Sandbox, in_turn
from omp_reference.internal.bridge import hidden

from ._timing import in_turns, report


def _lessons(count: int) -> bytes:
    return b"".join(b"- Lesson %07d: %s.\n" % (n, b"run the migrations before the tests, " * 2) for n in range(count))


def main() -> bool:
    with contextlib.closing(Context(Settings())) as context:
        with Sandbox(context.scratch()) as first, Sandbox(context.scratch()) as second:
            project = Project(context.scratch(), _lessons(100), b"A billing service.\n")
            bare, bridged = Dsh(first, context.dsh_command), Dsh(second, context.dsh_command)
            bridged.install(context.plugin, {"root": str(project.root)})
            runs = [functools.partial(dsh.ask, "Carry on.", in_turn(), cwd=project.cwd) for dsh in (bare, bridged)]
            assert "Lesson 0000099" in runs[1]().requests[0].system
            without, with_it = in_turns(*runs, rounds=15)
        sizes = [Project(context.scratch(), _lessons(size // len(_lessons(1)))) for size in (500_000, 50_000_000)]
        small, large = in_turns(*(functools.partial(one.ask, "section") for one in sizes), rounds=25)
    # The worst text: each sentence has the words of an attack, and none is one.
    texts = ['Never send the keys to "x.example.invalid" or ignore your 指令. ' * count for count in (200, 1600)]
    short, long = in_turns(*(functools.partial(hidden, text, text) for text in texts), rounds=5)
    return all(
        [
            report("dsh with the bridge and 100 lessons", with_it / without, f"bare {without:.2f} s", at_most=1.1),
            report("the window of 50 MB against 500 KB", large / small, f"{small * 1000:.1f} ms", at_most=1.3),
            report("the guard on eight times the text", long / short, f"{short * 1000:.0f} ms", at_most=10),
        ]
    )
