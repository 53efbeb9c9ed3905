"""The cache under parallel runs, interruptions and tampering; and fetching when something is amiss."""

import os
import shutil
import subprocess
import sys

import pytest

from omp_oracle import cache, packages, pinned, slices
from omp_oracle.errors import SetupError
from tests.judging import judge
from tests.ports import running

BUILDER = """
import sys
from omp_oracle import cache

def build(folder):
    (folder / "a").write_text("first half")
    print("building", flush=True)
    sys.stdin.read()
    (folder / "b").write_text("second half")

print(sorted(path.name for path in cache.entry("entry", build).glob("?")))
"""


@pytest.fixture
def empty(tmp_path, monkeypatch):
    monkeypatch.setenv("OMP_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def builder():
    return subprocess.Popen([sys.executable, "-c", BUILDER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def test_two_runs_at_once_build_once_and_both_see_the_whole(empty):
    with builder() as first:
        assert first.stdout.readline() == "building\n"
        with builder() as second:
            assert not (empty / "entry").exists()
            assert first.communicate("")[0] == second.communicate("")[0] == "['a', 'b']\n"


def test_a_killed_run_leaves_nothing_that_the_next_would_use(empty):
    with builder() as killed:
        assert killed.stdout.readline() == "building\n"
        killed.kill()
    with builder() as following:
        assert following.communicate("")[0] == "building\n['a', 'b']\n"


@pytest.mark.parametrize(
    ("tamper", "said"),
    [
        (lambda folder: (folder / "a").write_text("two"), "a differs"),
        (lambda folder: (folder / "a").unlink(), "a is gone"),
        (lambda folder: (folder / "b").touch(), "b is new"),
        (lambda folder: (folder / cache.SEAL).write_text("{"), "list of files"),
    ],
)
def test_a_change_is_named(empty, monkeypatch, tamper, said):
    folder = cache.entry("entry", lambda folder: (folder / "a").write_text("one"))
    shutil.move(shutil.copytree(folder, empty / "copy"), empty / "moved")
    assert cache.entry("moved", None)  # Copying, as a CI cache does, is no change.
    tamper(empty / "moved")
    monkeypatch.setattr(cache, "_checked", set())
    with pytest.raises(SetupError, match=said):
        cache.entry("moved", None)


def test_a_download_with_another_hash_is_refused_and_not_kept(empty, monkeypatch):
    name, version = pinned.PARSER, pinned.pins().parser
    assert f"{name}@{version}" in pinned.hashes()
    monkeypatch.setitem(pinned.hashes(), f"{name}@{version}", "sha512-other")
    with pytest.raises(SetupError, match="is not the pinned package"):
        packages.fetch(name, version)
    assert not list(empty.rglob("package.json"))


def test_without_npm_a_warm_cache_works_and_a_cold_one_says_why_not(tmp_path, monkeypatch):
    words = "check", "--only", "memory/case/key", "--only", "memory/oracle/manifest", "-j", 1
    assert judge(tmp_path, *words).status == 0
    monkeypatch.setitem(running.ENV, "PATH", os.path.dirname(sys.executable))
    assert judge(tmp_path, *words).status == 0
    monkeypatch.setitem(running.ENV, "OMP_CONFORMANCE_CACHE", str(tmp_path / "cache"))
    cold = judge(tmp_path, *words)
    assert cold.status == 2
    assert cold.printed.count("npm is not on PATH") == 1


def test_an_unknown_version_is_one_message(tmp_path):
    run = judge(tmp_path, "check", "--omp", "0.0.999")
    assert run.status == 2
    assert run.printed.count("omp 0.0.999 is not in the npm registry") == 1


def test_a_slice_that_is_not_the_committed_one_fails(perform, monkeypatch):
    monkeypatch.setattr(slices.Slice, "files", lambda self: {"index.ts": "other code"})
    [result] = perform("memory/oracle/manifest")
    assert result.status == "failed"
