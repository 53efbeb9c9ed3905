"""The section has omp's own usage rules where omp is installed, and ours elsewhere."""

from omp_conformance.areas.bridge.project import Project
from omp_oracle.upstream import Upstream
from omp_reference.bridge._rules import OURS


def test_the_rules_come_from_an_installed_omp_but_never_from_the_project(tmp_path, monkeypatch):
    project, package = Project(tmp_path, b"- One.\n"), Upstream.named().folder
    first_line = (package / "src/prompts/memories/read-path.md").read_text("utf-8").partition("\n")[0]
    (project.cwd / "omp").symlink_to(package / "dist" / "cli.js")
    monkeypatch.chdir(project.cwd)
    monkeypatch.setenv("BUN_INSTALL", str(tmp_path))

    monkeypatch.setenv("PATH", ".")
    assert OURS in project.ask("section")["section"]

    monkeypatch.setenv("PATH", str(project.cwd))
    section = project.ask("section")["section"]
    assert first_line in section
    assert OURS not in section
    assert "{{" not in section
