"""`pipx install` and `uv tool install` give a command and a bridge that last.

Each downloads every dependency, so this file is not named test_*.py: `make installs` runs it.
"""

import os
import shutil
import subprocess
import sys

import pytest

from omp_conformance.harness import Dsh, Sandbox, call, in_turn
from omp_oracle import toolchain
from omp_reference import memory
from tests.ports.running import CHECKOUT

INSTALLERS = {
    "pipx": ["pipx", "install", "--force", "--backend=pip", f"--pip-args=--constraint={CHECKOUT / 'constraints.txt'}"],
    "uv": ["uv", "tool", "install", "--reinstall", f"--constraints={CHECKOUT / 'constraints.txt'}"],
}


@pytest.mark.parametrize("installer", INSTALLERS)
def test_the_bridge_outlives_the_clone_the_installer_s_cache_and_an_upgrade(tmp_path, installer):
    places = {"PIPX_HOME": "pipx", "PIPX_MAN_DIR": "man", "UV_TOOL_DIR": "uv", "UV_CACHE_DIR": "cache"}
    places |= {"PIPX_BIN_DIR": "bin", "UV_TOOL_BIN_DIR": "bin"}
    environment = os.environ | {name: str(tmp_path / folder) for name, folder in places.items()}

    def run(*words):
        done = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def install():
        clone = shutil.copytree(CHECKOUT, tmp_path / "clone", ignore=shutil.ignore_patterns(".*", "__pycache__"))
        run(sys.executable, "-m", *INSTALLERS[installer], "--python", os.path.realpath(sys.executable), clone)
        shutil.rmtree(clone)
        shutil.rmtree(tmp_path / "cache", ignore_errors=True)

    command = tmp_path / "bin" / "omp-conformance"
    install()
    run(command, "check", "--only", "*/oracle/manifest", "--only", "memory/case/key", "-j", "2")
    with Sandbox(tmp_path) as box:
        dsh = Dsh(box, toolchain.dsh_command())
        dsh.subcommand("--profile", "headless", "--dump-config")
        environment |= {"DSH_HOME": str(dsh.home), "HOME": str(box.home)}
        run(command, "bridge", "install", "--profile", "headless")
        environment["HOME"] = os.environ["HOME"]
        install()

        lessons = box.home / ".omp/agent/memories" / memory.project_key(str(box.project)) / "learned.md"
        lessons.parent.mkdir(parents=True)
        lessons.write_text("- The mascot is a heron.\n")
        turn = dsh.ask("Carry on.", in_turn(call("learn", memory="Feed it fish.")))
        assert "The mascot is a heron." in turn.requests[0].system
        assert "Feed it fish." in lessons.read_text()
