import os

import pytest

from omp_conformance.harness import Dsh, Sandbox
from omp_oracle import toolchain
from omp_reference import memory
from tests.ports import running


@pytest.fixture
def home(tmp_path, monkeypatch):
    """For the bridge in this process: an empty home folder, and none of the variables that steer omp."""
    for name in list(os.environ):
        if name.startswith(("PI_", "XDG_STATE", "OMP_PROFILE", "NODE_ENV", "BUN_", "DSH_", "PWD")):
            monkeypatch.delenv(name)
    folder = tmp_path / "home"
    folder.mkdir()
    monkeypatch.setenv("HOME", str(folder))
    return folder


@pytest.fixture
def box(tmp_path, monkeypatch):
    """A sandbox with the real dsh, and a project with one lesson."""
    with Sandbox(tmp_path) as box:
        box.dsh = Dsh(box, toolchain.dsh_command())
        box.lessons = box.home / ".omp/agent/memories" / memory.project_key(str(box.project)) / "learned.md"
        box.lessons.parent.mkdir(parents=True)
        box.lessons.write_text("- The mascot is a heron.\n")
        monkeypatch.setitem(running.ENV, "DSH_HOME", str(box.dsh.home))
        yield box
