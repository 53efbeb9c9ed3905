"""Which requests can an edit matter to? One run with a probe before each statement tells.

A set of statements is an integer, with a bit for each.
"""

import ast
import functools
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from omp_conformance.protocol import operations

from . import forks
from .questions import Asked

_PROBES = "probes_hit"


class Trace(NamedTuple):
    statements: int
    seconds: float
    agrees: bool


@dataclass(frozen=True)
class _Statement:
    module: str
    node: ast.stmt
    top: ast.stmt
    """The statement of the module itself that it is in."""
    runs_once: bool
    """It is in no function, or in one whose results are kept for good."""


class Probes:
    def __init__(self, sources: Mapping[str, str]) -> None:
        self._sources = sources
        self._statements = [one for module in sources for one in _statements(module, ast.parse(sources[module]))]
        self._mentions: dict[str, list[int]] = defaultdict(list)
        for number, one in enumerate(self._statements):
            for name in set(_names_in(one.node)):
                self._mentions[name].append(number)

    def trace(self, asked: Sequence[Asked], agrees: Callable[[Asked], bool]) -> tuple[int, list[Trace]]:
        """What importing runs, and what each request runs. It leaves the probes in, so call it in a fork."""
        count = len(self._statements)
        hit = bytearray(b"0" * count)

        def taken() -> int:
            statements, hit[:] = int(hit[::-1], 2), b"0" * count
            return statements

        numbers = iter(range(count))
        trees = {module: _probed(ast.parse(source), numbers) for module, source in self._sources.items()}
        forks.swap({module: compile(tree, module, "exec") for module, tree in trees.items()}, **{_PROBES: hit})
        for area in {one.request.area for one in asked}:
            operations.of_area(area)
        on_import, traces = taken(), []
        values = [value for module in trees if module in sys.modules for value in vars(sys.modules[module]).values()]
        caches = [one for one in values if isinstance(one, functools._lru_cache_wrapper) and one.cache_info().maxsize]
        for one in asked:
            for cache in caches:
                cache.cache_clear()
            started = time.process_time()
            agreed = agrees(one)
            traces.append(Trace(taken(), time.process_time() - started, agreed))
        return on_import, traces

    def affected(self, module: str, place: tuple[int, int], on_import: int) -> int:
        """The statement at this place. If it makes something that lasts, also those that name that, and so on."""
        around = [
            number
            for number, one in enumerate(self._statements)
            if one.module == module and (one.node.lineno, one.node.col_offset) <= place
            if place[0] <= (one.node.end_lineno or 0)
        ]
        waiting, found = around[-1:], 0
        while waiting:
            if not found >> (number := waiting.pop()) & 1:
                found |= 1 << number
                one = self._statements[number]
                if one.runs_once or on_import >> number & 1:
                    waiting += self._users(one)
        return found

    def _users(self, maker: _Statement) -> Iterator[int]:
        for name in _defined_by(maker.top):
            for user in self._mentions[name]:
                if not name.startswith("_") or self._statements[user].module == maker.module:
                    yield user


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for _, value in ast.iter_fields(node):
        if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
            yield value
        elif isinstance(value, list) and value and isinstance(value[0], ast.ExceptHandler | ast.match_case):
            yield from (one.body for one in value)


def _statements(module: str, node: ast.AST, top: ast.stmt | None = None, once: bool = True) -> Iterator[_Statement]:
    if isinstance(node, ast.FunctionDef):
        once = "functools.cache" in map(ast.unparse, node.decorator_list)
    for statement in (one for block in _blocks(node) for one in block):
        yield _Statement(module, statement, top or statement, once)
        yield from _statements(module, statement, top or statement, once)


def _probed(tree: ast.Module, numbers: Iterator[int]) -> ast.Module:
    """The numbers are given out in the order of `_statements`."""

    def insert(node: ast.AST) -> None:
        for block in _blocks(node):
            probed: list[ast.stmt] = []
            for statement in block:
                probe = ast.parse(f"{_PROBES}[{next(numbers)}] = {ord('1')}").body
                insert(statement)
                probed += [statement] if isinstance(statement, ast.ImportFrom) else [*probe, statement]
            block[:] = probed

    insert(tree)
    return tree


def _names_in(node: ast.AST) -> Iterator[str]:
    """That a statement reads itself, and not in the statements inside it or in annotations."""
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
        yield node.id if isinstance(node, ast.Name) else node.attr
    for field, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if (
                isinstance(child, ast.AST)
                and not isinstance(child, ast.stmt)
                and field not in ("annotation", "returns")
            ):
                yield from _names_in(child)


def _defined_by(top: ast.stmt) -> set[str]:
    if isinstance(top, ast.FunctionDef | ast.ClassDef):
        return {top.name}
    return {node.id for node in ast.walk(top) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
