"""Running checks through pytest and pytest-xdist.

This module is a pytest plugin that collects checks from a plan. The plan reaches the workers
as a pickle, and each result comes back as a property of its test report.
"""

import contextlib
import io
import json
import os
import pickle
import signal
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest import mock

import pytest

from omp_conformance import environment, interrupts
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.checks.settings import Settings
from omp_conformance.results import Result
from omp_oracle.errors import SetupError

from . import catalogue, judgement
from .catalogue import Selection

_CONTEXT = pytest.StashKey[Context]()


@dataclass(frozen=True)
class Plan:
    settings: Settings
    selection: Selection
    fail_fast: bool = False


def run(plan: Plan, checks: list[Check], *, jobs: int, on_result: Callable[[Result], None]) -> list[Result]:
    """One result for each check, in their order. A check that never reported is an error.

    With `fail_fast`, those that were not reached after a failure are left out.
    """
    collector = _Collector(on_result)
    output = io.StringIO()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "plan.checks")
        file.write_bytes(pickle.dumps(plan))
        Path(folder, "pytest.ini").touch()
        arguments = [
            str(file),
            "-c",
            f"{folder}/pytest.ini",
            f"--confcutdir={folder}",
            f"--basetemp={folder}/workers",
            "--assert=plain",
            "-q",
            "-s",
        ]
        arguments += ["-p", __name__, "-p", "no:cacheprovider", "-p", "xdist.plugin", *["-x"] * plan.fail_fast]
        if jobs > 1:
            arguments += [f"--numprocesses={jobs}", "--dist=loadgroup", "--no-loadscope-reorder"]
        # The user's own pytest plugins and options have no say here.
        isolated = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
        with mock.patch.dict(os.environ, isolated), environment.for_workers(), contextlib.redirect_stdout(output):
            status = pytest.main(arguments, plugins=[collector])
    if not collector.results and status != pytest.ExitCode.INTERRUPTED:
        raise SetupError(f"pytest ran no check:\n{output.getvalue()[-2000:]}")
    if plan.fail_fast and any(map(_stops, collector.results.values())):
        return [collector.results[check.id] for check in checks if check.id in collector.results]
    why = "the run was interrupted" if status == pytest.ExitCode.INTERRUPTED else "its worker process died"
    return [
        collector.results.get(check.id) or Result(check.id, check.area, "error", check.behaviour, why)
        for check in checks
    ]


def batch(check: Check) -> str:
    """Checks of one batch go to one worker. An area's cases share what is learnt of a fault."""
    return check.group or (check.area if check.kind == "case" else check.id)


def _stops(result: Result) -> bool:
    return result.status in ("failed", "error")


class _Collector:
    def __init__(self, on_result: Callable[[Result], None]) -> None:
        self.results: dict[str, Result] = {}
        self._on_result = on_result
        self._workers: dict[object, int] = {}

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["key"] = environment.key()
        self._workers[node] = node.gateway.remote_exec("import os; channel.send(os.getpid())").receive()

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._workers.pop(node, None)

    def pytest_keyboard_interrupt(self) -> None:
        """A signal may have come to this process alone. xdist would wait for the workers, and then kill them."""
        for pid in self._workers.values():
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call":
            for _, stored in report.user_properties:
                result = Result.from_json(json.loads(str(stored)))
                self.results[result.id] = result
                self._on_result(result)


def pytest_configure(config: pytest.Config) -> None:
    if given := getattr(config, "workerinput", None):
        environment.withhold_key(given["key"])
        interrupts.raise_on_signals()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return _Checks.from_parent(parent, path=file_path) if file_path.suffix == ".checks" else None


class _Checks(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        plan: Plan = pickle.loads(self.path.read_bytes())
        self.config.stash[_CONTEXT] = context = Context(plan.settings)
        self.config.add_cleanup(context.close)
        checks = catalogue.select(plan.settings, plan.selection)
        # Fixed cases tell the most soonest. Then the slow checks, so that the quick ones fill the gaps at the end.
        for number, check in enumerate(sorted(checks, key=lambda check: (check.kind != "case", not check.needs))):
            item = _Item.from_parent(self, name=str(number), check=check, plan=plan)
            item.add_marker(pytest.mark.xdist_group(batch(check)))
            yield item


class _Item(pytest.Item):
    def __init__(self, *, check: Check, plan: Plan, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._check, self._plan = check, plan

    def runtest(self) -> None:
        result = judgement.of(self._check, self.config.stash[_CONTEXT], self._plan.selection.known)
        self.user_properties.append(("result", json.dumps(result.to_json())))
        if self._plan.fail_fast and _stops(result):
            pytest.fail(result.status, pytrace=False)
