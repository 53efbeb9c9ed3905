"""A stranger's dsh plugin gets the right verdict from the real dsh."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from omp_conformance.harness import sandbox


def toy(folder, fault="none"):
    plugin = shutil.copytree(Path(__file__).with_name("toy_plugin"), folder / "toy")
    (plugin / "fault.js").write_text(f"export const fault = {json.dumps(fault)};\n")
    return plugin


def test_a_plugin_with_its_own_words_passes_as_a_tarball(tmp_path, perform):
    subprocess.run(["npm", "pack", "--silent", toy(tmp_path)], cwd=tmp_path, check=True, capture_output=True)
    checks = "agents/prompt/braces", "bridge/dsh/eviction", "bridge/dsh/no-folder", "bridge/dsh/line-window"
    results = perform(*checks, dsh_plugin=str(next(tmp_path.glob("*.tgz"))))
    assert [result.status for result in results] == ["passed", "passed", "passed", "unsupported"]


@pytest.mark.parametrize(
    ("fault", "check", "said"),
    [
        ("does nothing", "bridge/dsh/no-folder", "does not offer the tool `learn`"),
        ("does nothing", "agents/projects/neighbours", "dsh's prompt lacks a part of the memory"),
        ("interpolates", "agents/prompt/braces", "dsh's turn failed"),
        ("evicts in silence", "bridge/dsh/eviction", "changed learned.md for a lesson that it must refuse"),
        ("creates the folder", "bridge/dsh/no-folder", "dsh created"),
        ("leaks", "agents/recall/both-agents", "the control leaks"),
        ("leaves a lock", "bridge/dsh/only-lessons-change", "learned.md.lock"),
        ("phones home", "bridge/dsh/offline", "tried to reach another host"),
    ],
)
def test_a_fault_is_named(tmp_path, perform, fault, check, said):
    [result] = perform(check, dsh_plugin=str(toy(tmp_path, fault)))
    assert result.status == "failed", result.message
    assert said in result.findings[0].behaviour
    assert result.transcripts


@pytest.mark.parametrize(
    ("missing", "said"),
    [("fault.js", "a plugin failed to load"), ("patch.yml", "patch.yml is missing from the package")],
)
def test_a_file_that_is_not_published_is_an_error(tmp_path, perform, missing, said):
    manifest = toy(tmp_path) / "package.json"
    package = json.loads(manifest.read_text())
    package["files"].remove(missing)
    manifest.write_text(json.dumps(package))
    results = perform("bridge/dsh/eviction", "bridge/dsh/no-folder", dsh_plugin=str(manifest.parent))
    assert {result.status for result in results} == {"error"}
    [message] = {result.message for result in results}
    assert said in message
    assert missing in message


def test_the_users_own_dsh_is_run_and_its_hang_costs_one_wait(perform, monkeypatch):
    monkeypatch.setattr(sandbox, "TIMEOUT", 0.5)
    results = perform("bridge/dsh", dsh_command="sh -c 'exec sleep 600'")
    assert {result.status for result in results} == {"error"}
    assert all(result.message.startswith("dsh hung") for result in results)
    assert len({transcript for result in results for transcript in result.transcripts}) == 1
