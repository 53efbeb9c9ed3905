"""The default merge loses nothing of the parent's."""

import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, given, seed, settings

from omp_conformance.areas.isolation import folders, repositories
from omp_reference.isolation import Workspace

TEXT = "".join(f"line {number}\n" for number in range(12))
IGNORING = {".gitignore": ".env\n"}
MOVE = {"a": None, "b": TEXT}

# What is committed, what is not, the sub-agent's changes and the parent's meanwhile.
CONFLICTS = {
    "a rename onto an ignored file": ({"a": TEXT, ".gitignore": "b"}, {"b": "key"}, MOVE | {".gitignore": ""}, {}),
    "a rename onto a new file": ({"a": TEXT}, {}, MOVE, {"b": "mine"}),
    "a new file on an ignored one": (IGNORING, {".env": "key"}, {".env": "x", ".gitignore": ""}, {}),
    "a binary file changed by both": ({"a": "\0"}, {}, {"a": "\0child"}, {"a": "\0parent"}),
    "a text made binary and edited": ({"a": TEXT}, {}, {"a": "\0"}, {"a": TEXT + "mine\n"}),
    "two new binary files": ({}, {}, {"a": "\0child"}, {"a": "\0parent"}),
    "deleted and lengthened": ({"a": TEXT}, {}, {"a": None}, {"a": TEXT + "mine\n"}),
    "an empty file deleted and filled": ({"a": ""}, {}, {"a": None}, {"a": "mine\n"}),
    "edited and deleted": ({"a": TEXT}, {}, {"a": "x"}, {"a": None}),
    "a file for a folder with an ignored file": ({"d/a": TEXT, **IGNORING}, {"d/.env": "key"}, {"d": "x"}, {}),
    "a folder for an edited file": ({"a": "1\n"}, {}, {"a/b": "x"}, {"a": "1\nmine\n"}),
    "a link for an edited file": ({"a": "1\n"}, {}, {"a": {"link": "b"}}, {"a": "1\nmine\n"}),
    "a file behind a new link": ({"d/a": "1", "e/b": "2"}, {}, {"d/c": "x"}, {"d": {"link": "e"}}),
    "a name that Windows takes for .git": ({"a": TEXT}, {}, {"GIT~1/config": "x"}, {}),
    "a link moved by both": ({"a": {"link": "b"}}, {}, {"a": {"link": "c"}}, {"a": {"link": "d"}}),
}

# The same, and how the project differs afterwards.
MERGES = {
    "an untracked file that the child ignores": ({}, {".env": "key"}, IGNORING, {}, IGNORING),
    "and edits too": ({}, {".env": "key"}, IGNORING | {".env": "new"}, {}, IGNORING | {".env": "new"}),
    "one line appended by both": ({"a": TEXT}, {}, {"a": TEXT + "x\n", "b": ""}, {"a": TEXT + "x\n"}, {"b": ""}),
    "lines shifted by the parent": ({"a": TEXT}, {}, {"a": TEXT + "x\n"}, {"a": "y\n" + TEXT}, {"a": f"y\n{TEXT}x\n"}),
    "renamed and edited": ({"a": TEXT}, {}, MOVE, {"a": TEXT + "y\n"}, {"a": None, "b": TEXT + "y\n"}),
    "an untracked file renamed": ({}, {"a": TEXT}, MOVE, {}, MOVE),
    "a file for a link": ({"a": "mine", "b": {"link": "a"}}, {}, {"b": "x"}, {}, {"b": "x"}),
    "a file for a folder": ({"d/e/a": TEXT}, {}, {"d": "x"}, {}, {"d/e/a": None, "d": "x"}),
    "a folder for a link": ({"d": {"link": "e"}, "e/a": "mine"}, {}, {"d/a": "x"}, {}, {"d": None, "d/a": "x"}),
    "a new file named nul": ({}, {}, {"nul": "x"}, {}, {"nul": "x"}),
    "another letter case": ({"a": TEXT}, {}, {"a": None, "A": TEXT}, {}, {"a": None, "A": TEXT}),
}


@pytest.mark.parametrize("trees", CONFLICTS.values(), ids=CONFLICTS)
def test_a_clash_is_a_conflict_and_changes_nothing(isolate, project, trees):
    workspace = isolate(*trees)
    before = folders.survey(project)
    assert workspace.merge() == "conflict"
    folders.lay(workspace.copy, {"harmless": "no clash here"})
    assert (workspace.merge(), folders.survey(project), workspace.displaced) == ("conflict", before, None)
    assert workspace.conflict.partition(": ")[0] in trees[0] | trees[2]


@pytest.mark.parametrize("trees", MERGES.values(), ids=MERGES)
def test_the_work_of_both_is_kept(isolate, project, trees):
    workspace = isolate(*trees[:4])
    wanted = {name: entry for name, entry in (folders.survey(project) | trees[4]).items() if entry is not None}
    assert (workspace.merge(), folders.survey(project)) == ("applied", wanted)


def test_omps_merge_brings_a_name_that_git_would_pass_over(isolate, project):
    assert isolate(child={"git~1": "x"}, omp_faults=True).merge() == "applied"
    assert folders.survey(project) == {"git~1": "x"}


@pytest.mark.parametrize("command", ["stash -u", "stash", "reset --hard", "checkout .", "clean -fd"])
def test_the_child_s_git_cannot_discard_uncommitted_work(isolate, project, git, command):
    workspace = isolate({"a": TEXT}, {"a": TEXT + "mine\n", "notes": "mine"})
    before = folders.survey(project)
    git(workspace.copy, *command.split())
    assert (workspace.merge(), folders.survey(project)) == ("conflict", before)
    assert "uncommitted" in workspace.conflict


def test_a_stash_hides_no_work_behind_an_edit_and_can_be_popped(isolate, project, git):
    workspace = isolate({"a": TEXT}, {"a": TEXT + "mine\n"})
    git(workspace.copy, "stash")
    folders.lay(workspace.copy, {"a": "child\n" + TEXT})
    assert workspace.merge() == "conflict"
    folders.commit(workspace.copy)
    git(workspace.copy, "stash", "pop")
    assert (workspace.merge(), workspace.conflict) == ("applied", None)
    assert folders.survey(project) == {"a": f"child\n{TEXT}mine\n"}


def test_an_untracked_file_that_both_have_removed_is_no_conflict(isolate):
    assert isolate({}, {"notes": "mine"}, {"notes": None}, {"notes": None}).merge() == "unchanged"


def test_what_is_replaced_outlives_the_sandbox(isolate, project, git):
    workspace = isolate({"gone": "1"}, {"d/notes": "mine"}, {"gone": None, "d/notes": "the child's"})
    assert workspace.merge() == "applied"
    shutil.rmtree(workspace.copy.parent)
    assert folders.survey(workspace.displaced) == {"gone": "1", "d/notes": "mine"}
    assert git(project, "status", "--short") == b" D gone\n?? d/\n"


def test_a_repository_that_the_child_starts_hides_no_file(isolate, project, git):
    workspace = isolate({}, {"d/notes": "mine"}, {"d/new": "x"})
    git(workspace.copy / "d", "init")
    assert (workspace.merge(), folders.survey(project)) == ("applied", {"d/notes": "mine", "d/new": "x"})
    assert not (project / "d" / ".git").exists()


@pytest.mark.parametrize("tracked", [False, True], ids=["nested", "submodule"])
def test_a_nested_repository_is_copied_and_merged_as_files(isolate, project, git, tracked):
    folders.make_repository(project, {}, {}, {})
    folders.make_repository(project / "lib", {"a": "1", **IGNORING}, {}, {".env": "key"})
    if tracked:
        folders.commit(project)
    workspace = isolate(child={"lib/a": "2", "lib/b": "3"})
    assert "lib/.env" not in folders.survey(workspace.copy)
    assert workspace.merge() == "applied"
    assert git(project / "lib", "status", "--short") == b" M a\n?? b\n"
    folders.lay(workspace.copy, {"lib": "a file in its place"})
    assert workspace.merge() == "conflict"


def test_private_files_stay_private(isolate, project):
    def modes(root, *names):
        return [(root / name).stat().st_mode & 0o777 for name in names]

    folders.make_repository(project, {"d/key": "1", "moved": TEXT, "run": "2", "open": "3"}, {}, {})
    for name, mode in {"d": 0o700, "d/key": 0o600, "moved": 0o600, "run": 0o640, "open": 0o664}.items():
        (project / name).chmod(mode)
    workspace = isolate()
    assert modes(workspace.copy, ".", "d", "d/key", "run") == [0o700, 0o700, 0o600, 0o640]
    folders.lay(workspace.copy, {"d/key": "saved as a new file", "moved": None, "there": TEXT, "e/new": "4"})
    for name, mode in {"run": 0o755, "open": 0o600, "e": 0o700, "e/new": 0o600}.items():
        (workspace.copy / name).chmod(mode)
    assert workspace.merge() == "applied"
    assert modes(project, "d/key", "there", "run", "open", "e", "e/new") == [0o600, 0o600, 0o750, 0o600, 0o700, 0o600]


def lines(entry):
    text = entry if isinstance(entry, str) else "".join(entry.values()) if entry else ""
    return set(text.split("\n"))


@seed(10)
@settings(max_examples=40, deadline=None, database=None, phases=[Phase.generate], suppress_health_check=HealthCheck)
@given(repositories.merges())
def test_no_generated_merge_loses_the_parent_s_bytes(case):
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        folders.make_repository(top / "project", case["committed"], case["staged"], case["unstaged"])
        workspace = Workspace(top / "project", top / "sandbox", "Kid", environment=folders.git_environment(top))
        seen = folders.survey(workspace.copy)
        folders.lay(workspace.copy, case["child"])
        left = folders.survey(workspace.copy)
        folders.lay(workspace.project, case["meanwhile"])
        before = folders.survey(workspace.project)
        outcome, after = workspace.merge(), folders.survey(workspace.project)
        kept = folders.survey(workspace.displaced) if workspace.displaced else {}
    assert (outcome == "applied") == (after != before)
    everywhere = set().union(*map(lines, after.values()))
    for name, entry in before.items():
        if after.get(name) != entry:
            assert seen.get(name) != left.get(name), "the sub-agent never touched it"
            assert kept.get(name) == entry
            assert lines(entry) - lines(seen.get(name)) <= everywhere, "the sub-agent never saw these lines"
