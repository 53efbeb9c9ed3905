"""No git that starts here inherits the caller's repository or obeys their settings."""

import os
import shutil

import pytest

from omp_conformance.areas.isolation import folders
from omp_reference.isolation import GitError


def everything(root):
    return {name: (root / name).read_bytes() for name in folders.paths(root) if (root / name).is_file()}


@pytest.fixture
def caller(tmp_path, monkeypatch):
    """As in a hook of another repository, whose user has settings that would break or redirect git."""
    other, home = tmp_path / "other", tmp_path / "home"
    folders.make_repository(other, {"theirs": "1"}, {"staged": "2"}, {})
    home.mkdir()
    folders.lay(home, {"hooks/post-index-change": {"executable": f"#!/bin/sh\ntouch {other}/hooked\n"}})
    (home / ".gitconfig").write_text(
        f"[safe]\nbareRepository = explicit\n[core]\nhooksPath = {home}/hooks\nautocrlf = true\n"
        '[protocol "file"]\nallow = never\n[commit]\ngpgSign = true\n[diff]\ncontext = 0\n'
    )
    variables = {
        "HOME": home,
        "GIT_DIR": other / ".git",
        "GIT_WORK_TREE": other,
        "GIT_INDEX_FILE": other / ".git/index",
        "GIT_OBJECT_DIRECTORY": other / ".git/objects",
        "GIT_CONFIG_GLOBAL": home / ".gitconfig",
        "GIT_CONFIG_COUNT": 1,
        "GIT_CONFIG_KEY_0": "protocol.allow",
        "GIT_CONFIG_VALUE_0": "never",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, str(value))
    before = everything(other)
    yield
    assert everything(other) == before


def test_a_workspace_keeps_to_its_project(caller, isolate, project):
    workspace = isolate({"a": "1\r\n"}, child={"a": "2\r\n"}, environment=None)
    index = (project / ".git/index").read_bytes()
    assert (workspace.merge(), folders.survey(project)) == ("applied", {"a": "2\r\n"})
    assert (project / ".git/index").read_bytes() == index


@pytest.mark.slow
def test_so_do_the_oracle_and_the_protocol_s_merge(caller, perform):
    results = perform("isolation/case/merge/child-commits")
    assert [result.status for result in results] == ["passed"]


def test_no_program_that_a_repository_names_is_run(isolate, project, git, tmp_path):
    folders.make_repository(project, {"a": "1"}, {}, {})
    folders.lay(tmp_path, {"monitor": {"executable": f"#!/bin/sh\ntouch {tmp_path}/ran\n"}})
    git(project, "config", "core.fsmonitor", str(tmp_path / "monitor"))
    workspace = isolate(child={"a": "2"})
    git(workspace.copy, "config", "core.fsmonitor", str(tmp_path / "monitor"))
    assert (workspace.merge(), (tmp_path / "ran").exists()) == ("applied", False)


@pytest.mark.parametrize(
    "rules",
    [
        {".config/git/ignore": "*.key\n"},
        {".gitconfig": "[core]\nexcludesFile = ~/mine\n", "mine": "*.key\n"},
        {"project/.git/info/exclude": "*.key\n"},
    ],
    ids=["default list", "named list", "the repository's list"],
)
def test_what_the_user_ignores_is_neither_copied_nor_merged(isolate, project, tmp_path, rules):
    folders.make_repository(project, {}, {}, {"a.key": "secret"})
    folders.lay(tmp_path, rules)
    workspace = isolate(child={"b.key": "x"})
    assert (folders.survey(workspace.copy), workspace.merge()) == ({"b.key": "x"}, "unchanged")


def test_a_copy_without_its_repository_does_not_fall_back_on_the_one_around_it(isolate, project):
    workspace = isolate({"a": "1", ".gitignore": "wt\n"}, name="project/wt", child={"a": "2"})
    shutil.rmtree(workspace.copy / ".git")
    with pytest.raises(GitError, match="not a git repository"):
        workspace.merge()
    assert (project / "a").read_text() == "1"


def test_a_linked_worktree_and_a_repository_without_commits_serve(isolate, project, git, tmp_path):
    folders.make_repository(tmp_path / "main", {"a": "1"}, {}, {})
    git(tmp_path / "main", "worktree", "add", str(project))
    assert isolate(child={"a": "2"}).merge() == "applied"
    os.unlink(project / ".git")
    git(project, "init")
    assert (isolate(child={"a": "3"}, name="next").merge(), folders.survey(project)) == ("applied", {"a": "3"})
