"""Progress on standard error."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

PLAIN_PROGRESS_EVERY = 10.0


@contextlib.contextmanager
def progress(total: float) -> Iterator[Callable[[float, str], None]]:
    """Gives `update(done, words)`. A terminal gets a bar; a log gets a line now and then."""
    console = Console(stderr=True)
    if console.is_terminal:
        columns = BarColumn(), TextColumn("{task.description}", markup=False), TimeElapsedColumn()
        with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task("", total=total)
            yield lambda done, said: bar.update(task, completed=done, description=said)
        return
    last = time.monotonic()

    def update(done: float, said: str) -> None:
        nonlocal last
        if time.monotonic() - last >= PLAIN_PROGRESS_EVERY:
            last = time.monotonic()
            print(f"{done / total:4.0%} {said}", file=sys.stderr, flush=True)

    yield update
