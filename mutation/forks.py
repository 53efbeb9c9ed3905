"""Running changed code of the reference in a forked process, which has all else imported already."""

import importlib.abc
import importlib.machinery
import multiprocessing
import multiprocessing.connection
import os
import resource
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from types import CodeType, ModuleType
from typing import Any, TypeVar

from omp_conformance.protocol import operations

T = TypeVar("T")
R = TypeVar("R")

MEMORY = 3 * 2**30
_CHANGE_FILES = {"os.chmod", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree"}


def each(work: Callable[[T], R], items: Iterable[T], jobs: int = 1) -> Iterator[tuple[T, R | None]]:
    """Each item with its result, as they finish. The result is None if the process died."""
    context = multiprocessing.get_context("fork")
    waiting = list(items)[::-1]
    running: dict[Any, tuple[T, BaseProcess]] = {}
    with tempfile.TemporaryDirectory(prefix="omp-mutants-", ignore_cleanup_errors=True) as scratch:
        while waiting or running:
            while waiting and len(running) < jobs:
                item, (reader, writer) = waiting.pop(), context.Pipe(duplex=False)
                process = context.Process(target=_run, args=(work, item, writer, scratch), daemon=True)
                process.start()
                writer.close()
                running[reader] = item, process
            ready: Any = multiprocessing.connection.wait(running)[0]
            item, ended = running.pop(ready)
            with ready:
                try:
                    result = ready.recv()
                except EOFError:
                    result = None
            ended.join()
            yield item, result


def _run(work: Callable[[T], R], item: T, writer: Connection, scratch: str) -> None:
    os.chdir(scratch)
    tempfile.tempdir = os.getcwd()
    sys.dont_write_bytecode = True
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    writer.send(work(item))


def confine() -> None:
    """Keeps an edit that spoils a path or a signal from doing harm. It is no defence against hostile code."""
    inside = os.path.join(os.getcwd(), "")

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event == "os.kill" and args[1]:
            raise RuntimeError("a mutant may send no signal")
        if event in _CHANGE_FILES or (event == "open" and args[2] & (os.O_WRONLY | os.O_RDWR)):
            for path in args[: 2 if event == "os.rename" else 1]:
                name = os.devnull if isinstance(path, int) else os.path.abspath(os.fsdecode(path))
                if name != os.devnull and not os.path.join(name, "").startswith(inside):
                    raise RuntimeError(f"a mutant may not change {name}")

    sys.addaudithook(audit)


def swap(code: Mapping[str, CodeType], **given: object) -> None:
    """From now on the reference is imported anew, with this code for these modules, and these globals in them."""

    class Loader(importlib.machinery.SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            vars(module).update(given)
            exec(code[self.name], vars(module))

    class Finder(importlib.abc.MetaPathFinder):
        def find_spec(
            self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
        ) -> importlib.machinery.ModuleSpec | None:
            spec = importlib.machinery.PathFinder.find_spec(name, path) if name in code else None
            if spec:
                spec.loader = Loader(name, str(spec.origin))
            return spec

    for name in list(sys.modules):
        if name.startswith(("omp_reference", f"{operations.AREAS}.")):
            del sys.modules[name]
    operations.of_area.cache_clear()
    sys.meta_path.insert(0, Finder())
