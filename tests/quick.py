"""`pytest --quick`: the tests that start no agent and are not marked `slow`. See docs/contributing.md."""

import os

import pytest

from omp_oracle import toolchain

SLOW = 5
"""CPU seconds, children included, above which a test ought to be marked `slow`."""


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out slow tests and those that start omp or dsh")


def pytest_configure(config):
    if config.getoption("quick"):
        # A test that asks for an agent in this process leaves by itself. A command that it runs is refused one.
        toolchain.admit_agent = lambda name: pytest.skip(f"--quick starts no {name}")
        os.environ[toolchain.NO_AGENTS] = "1"


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        left_out = {item for item in items if item.get_closest_marker("slow") or item.get_closest_marker("agents")}
        config.hook.pytest_deselected(items=list(left_out))
        items[:] = [item for item in items if item not in left_out]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    before = sum(os.times()[:4])
    try:
        return (yield)
    finally:
        item.user_properties.append(("cpu", sum(os.times()[:4]) - before))


def pytest_terminal_summary(terminalreporter, config):
    costs = [(dict(one.user_properties).get("cpu", 0), one.nodeid) for one in terminalreporter.getreports("passed")]
    if config.getoption("quick") and (costly := sorted((one for one in costs if one[0] > SLOW), reverse=True)):
        terminalreporter.section(f"over {SLOW} CPU seconds: make these cheaper, or mark them `slow`", yellow=True)
        for seconds, name in costly:
            terminalreporter.line(f"{seconds:5.1f} s  {name}")
