"""What the machine lacks is said once, before the run, and only to a run that needs it."""

import contextlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys

import pytest
from packaging import tags

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.results import Report
from omp_conformance.suite import run
from omp_conformance.suite.catalogue import Selection
from omp_oracle import areas, prerequisites, toolchain
from omp_oracle.errors import UnfitMachine
from omp_oracle.upstream import Upstream
from tests.judging import judge
from tests.oracle.registry import Registry
from tests.ports import running


def refusal(*only, **settings):
    report = Report("check")
    with contextlib.closing(Context(Settings(**settings))) as context, pytest.raises(UnfitMachine) as raised:
        run.check(report, context, Selection(only=only), jobs=1)
    assert (report.results, "\n" in str(raised.value)) == ([], False)
    return str(raised.value)


@pytest.fixture
def without_git(monkeypatch):
    areas.build(Upstream.named(), "isolation")  # Fetched while npm is in reach.
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    monkeypatch.setitem(running.ENV, "PATH", os.path.dirname(sys.executable))


@pytest.mark.parametrize("only", ["isolation/case", "isolation/live"])
def test_no_git(without_git, only):
    assert refusal(only, omp_command="false").startswith("git is not on PATH")


def test_no_git_stops_a_search_for_merges_and_no_other_work(without_git, tmp_path):
    merges = judge(tmp_path, "fuzz", "--area", "isolation", "--cases", 1, "-j", 1)
    assert (merges.status, merges.printed.count("git is not on PATH"), merges.having("passed")) == (2, 1, set())
    assert judge(tmp_path, "check", "--only", "isolation/oracle/manifest", "-j", 1).status == 0


def test_musl(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(platform, "libc_ver", lambda: ("", ""))
    assert "musl" in refusal("isolation/case")


@pytest.fixture
def without_dsh(tmp_path, monkeypatch):
    """A cache that holds omp, and not yet dsh."""
    pin = Upstream.named()
    monkeypatch.setattr(Upstream, "named", lambda name: pin)
    monkeypatch.setenv("OMP_CONFORMANCE_CACHE", str(tmp_path))


@pytest.mark.agents
def test_a_macos_too_old_for_dsh(without_dsh, monkeypatch):
    monkeypatch.setattr(tags, "platform_tags", lambda: tags.mac_platforms((15, 0), "arm64"))
    prerequisites.require_dsh_wheel()
    monkeypatch.setattr(tags, "platform_tags", lambda: tags.mac_platforms((13, 0), "arm64"))
    said = refusal("bridge/dsh", omp_command="false")
    assert "macosx_14_0_arm64" in said
    assert "this is macosx_13_0_arm64" in said


@pytest.mark.agents
def test_neither_pip_nor_ensurepip(without_dsh, monkeypatch):
    find = importlib.util.find_spec
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None if name in ("pip", "ensurepip") else find(name))
    assert "python3-venv" in refusal("bridge/dsh", omp_command="false")


def in_bun(script, home):
    command = [toolchain.bun(), "--no-install", "--eval", script]
    return subprocess.run(command, env=toolchain.bun_environment(home), capture_output=True, text=True).stdout.strip()


def test_upstream_s_code_cannot_download(tmp_path):
    with Registry() as site:
        said = in_bun(f"console.log(await fetch('{site.url}').then(() => 'reached', () => 'refused'))", tmp_path)
    assert (said, site.asked) == ("refused", [])


def test_upstream_s_code_finds_the_user_s_git(tmp_path, monkeypatch):
    (tmp_path / "git").symlink_to(shutil.which("git"))
    toolchain.bun()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert in_bun("console.log(Bun.which('git'))", tmp_path) == str(tmp_path / "git")


def test_a_command_under_make_quick_is_refused_an_agent(tmp_path, monkeypatch):
    monkeypatch.setitem(running.ENV, toolchain.NO_AGENTS, "1")
    refused = judge(tmp_path, "check", "--only", "isolation/live/clear", "-j", 1)
    assert refused.status == 2
    assert "omp is not started" in refused.printed
