"""Where omp and dsh would use different memories, the user is told which folder has omp's."""

import pytest

from omp_conformance.areas.bridge.project import Project
from omp_conformance.harness import Omp, Plugin, call, in_turn, tool_results
from omp_oracle import toolchain
from omp_reference import memory
from omp_reference.bridge import export_plugin
from omp_reference.internal.bridge import locate, splits


@pytest.fixture
def project(tmp_path, home):
    return Project(tmp_path, b"- Heron.\n")


def found(project, directory):
    directory.mkdir(parents=True, exist_ok=True)
    return [(split.kind, split.other.folder) for split in splits(locate(str(directory), str(project.root)))]


def remember(project, directory):
    folder = project.root / memory.project_key(str(directory))
    folder.mkdir()
    (folder / "learned.md").write_text("- Egret.\n")
    return str(folder)


def test_a_subfolder_is_told_until_it_has_memory_of_its_own(project):
    assert found(project, project.cwd) == []
    assert found(project, project.cwd / "src/deep") == [("subfolder", str(project.folder))]
    remember(project, project.cwd / "src/deep")
    assert found(project, project.cwd / "src/deep") == []


def test_a_new_project_is_no_split(project, home):
    (project.cwd / "cloned/.git").mkdir(parents=True)
    for folder in (home, "/tmp"):
        remember(project, folder)
    for folder in (project.cwd / "cloned/src", home / "new", project.top / "neighbour"):
        assert found(project, folder) == []


def test_a_symlink_is_told_even_when_both_names_have_memory(project, monkeypatch):
    link = project.top / "link"
    link.symlink_to(project.cwd)
    monkeypatch.setenv("PWD", str(link))
    assert found(project, link) == []
    folder = remember(project, link)
    assert found(project, link) == [("symlink", folder)]


@pytest.mark.parametrize("kind", ["symlink", "home"])
def test_the_folder_that_is_named_is_the_one_that_the_real_omp_wrote(box, monkeypatch, kind):
    agent = Omp(box, toolchain.omp_command(), {"memory.backend": "local", "autolearn.enabled": True})
    box.lessons.unlink()
    link = box.root / "my-short--cut"
    link.symlink_to(box.project)
    box.folder("home/tmp")
    flags, project = (["--cwd", str(link)], box.project) if kind == "symlink" else ([], box.home)
    agent.ask("Carry on.", in_turn(call("learn", i="Save", memory="Egret.")), flags=flags, cwd=box.home)
    (written,) = agent.folder.glob("memories/*/learned.md")
    monkeypatch.setenv("HOME", str(box.home))
    (split,) = splits(locate(str(project), str(written.parent.parent)))
    assert split.kind == kind
    assert str(written.parent) in split.message


def test_the_real_dsh_tells_the_user_and_the_model_in_a_subfolder(box):
    export_plugin(box.root / "plugin")
    box.dsh.install(Plugin.read(box.root / "plugin"))
    calls = in_turn(call("learn", memory="Feed it fish."), call("memory_read"))
    run = box.dsh.ask("Carry on.", calls, cwd=box.folder("project/src"))
    for said in (run.stderr, run.requests[0].system, *(result.text for result in tool_results(run))):
        assert f"{box.project} above it has, in {box.lessons.parent}" in said
        assert "heron" not in said
