"""A merge is all or nothing, whatever fails and whoever writes meanwhile."""

import contextlib
import errno
import itertools
import os
import resource
import signal
import threading

import pytest

from omp_conformance.areas.isolation import folders
from omp_reference.isolation import Workspace
from omp_reference.isolation._files import Conflict, WorkingTree
from omp_reference.isolation._transaction import Merges, Plan, Transaction

COMMITTED = {"a": "1", "folder/e/f": "2", "file": "3", "link": {"link": "a"}}
UNSTAGED = {"a": "mine", "notes": "mine too"}
CHILD = {"a": "x", "notes": "y", "folder": "z", "file/in/it": "w", "link": {"link": "notes"}}
CALLS = "mkdir", "rename", "link", "symlink", "unlink", "rmdir", "fsync", "fchmod", "chown"


def state(root):
    modes = {name: (root / name).lstat().st_mode for name in folders.paths(root) if not name.startswith(".git")}
    return folders.survey(root), modes


@contextlib.contextmanager
def before_call(number, happen):
    """Something happens before the nth call that changes the disk. Gives a list that says whether it did."""
    count, happened = itertools.count(), []

    def watched(real):
        def call(*args, **options):
            if next(count) == number:
                happened.append(True)
                happen()
            return real(*args, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in CALLS:
            patch.setattr(os, name, watched(getattr(os, name)))
        yield happened


@pytest.fixture
def trials(tmp_path):
    """One merge on ever new folders, without git: the project, its states before and after, and the way to merge."""

    def made():
        for number in itertools.count():
            project, copy = (tmp_path / f"{name}{number}" for name in ("project", "copy"))
            for folder, files in ((project, {".git": {"folder": True}}), (copy, CHILD)):
                folder.mkdir()
                folders.lay(folder, COMMITTED | UNSTAGED)
                folders.lay(folder, files)
            plan = Plan(*([*map(WorkingTree(root).read, folders.survey(root))] for root in (project, copy)))
            merges = Merges(project, project / ".git")

            def merge(merges=merges, plan=plan, copy=copy):
                with merges.turn():
                    merges.begin().carry_out(plan, copy)

            yield number, project, state(project), state(copy), merge

    return made()


@pytest.mark.parametrize("error", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()], ids=repr)
def test_an_error_at_any_step_leaves_all_or_nothing(trials, error):
    def fail():
        raise error

    undone = 0
    for number, project, before, after, merge in trials:
        with before_call(number, fail) as happened:
            try:
                merge()
                allowed = [after]
            except type(error):
                allowed = [before] if isinstance(error, OSError) else [before, after]
        assert state(project) in allowed, number
        undone += state(project) == before
        if not happened:
            break
    assert undone > 25


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_merge_that_is_killed_at_any_step_is_taken_back(trials, stop):
    half_done = 0
    for number, project, before, after, merge in trials:
        if not (pid := os.fork()):
            try:
                signal.signal(signal.SIGTERM, signal.SIG_DFL)
                with before_call(number, lambda: signal.raise_signal(stop)):
                    merge()
            finally:
                os._exit(0)
        killed = os.waitpid(pid, 0)[1]
        half_done += state(project) not in (before, after)
        Merges(project, project / ".git").settle()
        assert state(project) in (before, after), number
        if not killed:
            break
    assert number > 25
    assert bool(half_done) == (stop == signal.SIGKILL)


@pytest.mark.parametrize("name", ["a", "folder/new"])
def test_what_the_parent_writes_at_any_step_survives(trials, name):
    for number, project, _, _, merge in trials:
        written = []

        def write(path=project / name, written=written):
            with contextlib.suppress(FileNotFoundError, NotADirectoryError), path.open("a") as stream:
                written.append(stream.write("precious"))

        with before_call(number, write) as happened, contextlib.suppress(Conflict):
            merge()
        assert not written or (project / name).read_text().endswith("precious"), number
        if not happened:
            break


def test_a_disk_without_hard_links_serves_too(trials, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    _, project, _, after, merge = next(trials)
    merge()
    assert state(project) == after


def test_a_write_that_the_system_refuses_changes_nothing_and_can_be_tried_again(isolate, project):
    workspace = isolate(COMMITTED, UNSTAGED, CHILD | {"large": "x" * 200_000})
    before, limits = state(project), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(OSError, match="too large"):
            workspace.merge()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (state(project), workspace.displaced) == (before, None)
    assert (workspace.merge(), folders.survey(project)) == ("applied", folders.survey(workspace.copy))


def test_the_next_workspace_takes_back_a_merge_that_was_cut_off(isolate, project, monkeypatch):
    workspace = isolate(COMMITTED, UNSTAGED, CHILD)
    before = folders.survey(project)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Transaction, "_put_in", lambda *_: 1 / 0)
        patch.setattr(Transaction, "end", lambda _: None)
        workspace.merge()
    assert folders.survey(project) == {}
    assert folders.survey(isolate(name="next").copy) == folders.survey(project) == before


def test_merges_at_the_same_time_take_turns(isolate, project):
    text = [f"line {number}\n" for number in range(20)]
    edits = [{"a": "".join(text).replace(text[at], f"child {at}\n")} for at in (0, 5, 15)]
    workspaces = [isolate({"a": "".join(text)}, child=edit, name=f"s{n}") for n, edit in enumerate(edits)]
    threads = [threading.Thread(target=Workspace.merge, args=[one]) for one in workspaces]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (project / "a").read_text().count("child") == 3


def test_a_git_folder_that_cannot_be_written_to_is_not_needed(isolate, project, git, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_, **__: False)
    workspace = isolate({"a": "1"}, child={"a": "2"})
    assert (workspace.merge(), folders.survey(workspace.displaced)) == ("applied", {"a": "1"})
    assert ".git" not in workspace.displaced.parts
    assert git(project, "status", "--short") == b" M a\n"
