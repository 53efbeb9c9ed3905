"""The isolation checks go red for a wrong reference."""

import os
import shutil

import pytest

from omp_conformance.areas.isolation.delegating import RepositoryStage
from omp_conformance.subjects.reference import FunctionSubject
from omp_reference.isolation import GitError, Processes, Workspace, _transaction, _yields
from tests.ports.in_process import checked


def failed(results):
    assert not [result.message for result in results if result.status == "error"]
    return {result.id.split("/", 1)[1] for result in results if result.status == "failed"}


def splits_at_spaces(self, pid, right=Processes.start_token):
    """Not for this process, to which pytest-xdist may give a name with a space."""
    return right(self, pid) if pid == os.getpid() else (self.report(pid) or "x " * 22).split(" ")[21]


@pytest.mark.parametrize(
    ("method", "wrong", "checks"),
    [
        ("start_token", splits_at_spaces, {"odd-name"}),
        ("start_token", lambda self, pid: None, {"tokens", "written-by-subject"}),
        ("exists", lambda self, pid: True, {"live-then-dead", "odd-name", "written-by-omp"}),
        ("exists", lambda self, pid: ") Z " not in (self.report(pid) or ") Z "), {"zombie"}),
    ],
    ids=["splits at spaces", "no token", "never dead", "a zombie is dead"],
)
def test_real_processes_show_a_wrong_owner(perform, monkeypatch, method, wrong, checks):
    monkeypatch.setattr(Processes, method, wrong)
    assert failed(perform("isolation/process")) == {f"process/{name}" for name in checks}


def test_a_number_is_no_verdict_on_an_owner():
    port = FunctionSubject("port", {"isolation.owner_live": lambda args: {"live": 1}})
    [result, *_] = checked(port, "isolation/process/zombie").results
    assert (result.status, result.findings[0].got) == ("failed", {"ok": {"live": 1}})


def test_the_search_names_the_fault(perform, monkeypatch):
    monkeypatch.setattr(_yields, "_REFUSALS", 4)
    [result] = perform("isolation/search/yields")
    assert "fourth-yield" in {finding.trait for finding in result.findings}


def test_the_real_omp_shows_a_wrong_merge(perform, monkeypatch):
    monkeypatch.setattr(_transaction.Transaction, "_put_in", lambda *_: None)
    results = perform("isolation/live/*yield*", "isolation/live/conflict")
    assert failed(results) == {"live/valid-yield", "live/bad-yield-default"}


def test_an_omp_that_does_not_isolate_fails(perform, monkeypatch):
    monkeypatch.setitem(RepositoryStage.settings, "task.isolation.enabled", False)
    assert len(failed(perform("isolation/live"))) == 5


def test_the_real_clear_shows_a_marker_that_omp_does_not_honour(perform, monkeypatch):
    monkeypatch.setattr(Processes, "start_token", lambda self, pid: "1" if pid == os.getpid() else None)
    [result] = perform("isolation/live/clear")
    assert "`worktree clear` kept other folders" in result.findings[0].behaviour


def test_a_folder_outside_git_is_refused_and_nothing_is_made(tmp_path):
    environment = {"PATH": os.path.dirname(shutil.which("git")), "GIT_CEILING_DIRECTORIES": str(tmp_path.parent)}
    with pytest.raises(GitError, match="not a git repository"):
        Workspace(tmp_path, tmp_path / "sandbox", "Kid", environment=environment)
    assert not list(tmp_path.iterdir())
