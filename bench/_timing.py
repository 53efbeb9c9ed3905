"""Timing two things against each other, and saying whether the ratio meets its target."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def in_turns(*works: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each one's median. They take turns, so a passing load slows all alike; the first round only warms up."""
    times = [[seconds(work) for work in works] for _ in range(rounds + 1)]
    return [statistics.median(column) for column in zip(*times[1:], strict=True)]


def report(what: str, ratio: float, detail: str, *, at_most: float | None = None, at_least: float = 0) -> bool:
    met = at_least <= ratio <= (at_most or ratio)
    target = f"at most {at_most:g}" if at_most else f"at least {at_least:g}"
    print(f"{'ok    ' if met else 'MISSED'} {what}: {ratio:.2f}x ({target}; {detail})", flush=True)
    return met


def command(*words: str) -> None:
    """Run `omp-conformance`, which must agree."""
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run([sys.executable, "-m", "omp_conformance", *words], cwd=folder, capture_output=True)
    if done.returncode:
        raise RuntimeError(f"{words} ended with status {done.returncode}: {(done.stdout + done.stderr).decode()}")
