import subprocess

import pytest

from omp_conformance.areas.isolation import folders
from omp_reference.isolation import Workspace


@pytest.fixture
def project(tmp_path):
    return tmp_path / "project"


@pytest.fixture
def git(tmp_path):
    """Runs git as a parent or a sub-agent would."""

    def run(folder, *words):
        environment = folders.git_environment(tmp_path)
        return subprocess.run(["git", *words], cwd=folder, env=environment, capture_output=True, check=True).stdout

    return run


@pytest.fixture
def isolate(tmp_path, project):
    """Makes the project, unless a test has, and gives a workspace with the sub-agent's changes in it."""

    def make(committed=(), unstaged=(), child=(), meanwhile=(), *, name="sandbox", **options):
        if not project.exists():
            folders.make_repository(project, dict(committed), {}, dict(unstaged))
        options.setdefault("environment", folders.git_environment(tmp_path))
        workspace = Workspace(project, tmp_path / name, "Kid", **options)
        folders.lay(workspace.copy, dict(child))
        folders.lay(project, dict(meanwhile))
        return workspace

    return make
