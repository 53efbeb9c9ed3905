"""Each moment at which omp's write can cross the bridge's, forced in turn, with omp's own writer."""

import os
from types import SimpleNamespace

import pytest

from omp_conformance.areas.bridge.project import Project
from omp_conformance.areas.bridge.races import omp_process
from omp_reference.bridge import _mending

OLD = b"# Notes\n- Old.\n"
ALL = ["# Notes", "- Old.", "- Ours.", "- Theirs."]


@pytest.fixture(scope="module")
def aside(context):
    """omp at work on a file of its own, which a test links to the project's or copies from it."""
    project = Project(context.scratch())
    with omp_process(context, project) as project.omp:
        yield project


@pytest.fixture
def project(tmp_path, home):
    return Project(tmp_path, OLD)


@pytest.fixture
def waits(monkeypatch):
    """Acts that take the place of the bridge's waits, one each."""
    acts = []
    clock = SimpleNamespace(sleep=lambda _: acts and acts.pop(0)(), monotonic=_mending.time.monotonic)
    monkeypatch.setattr(_mending, "time", clock)
    return acts


def before_the_first(monkeypatch, call, act):
    real, acts = getattr(os, call), [act]
    monkeypatch.setattr(os, call, lambda *paths: (acts and acts.pop()(), real(*paths)))


def opened_by_omp(aside, project):
    """omp now writes to this very file, whatever becomes of its name."""
    aside.put(None)
    os.link(project.lessons, aside.lessons)


def stale_write(aside, project, lesson="Theirs."):
    """omp reads now. The act that is returned is its write."""
    aside.put(project.lessons.read_bytes())
    assert aside.omp(lesson)
    written = aside.lessons.read_bytes()
    return lambda: project.lessons.write_bytes(written)


def saved(project):
    assert project.ask("learn", {"memory": "Ours."})["text"].startswith("Saved")
    assert os.listdir(project.folder) == ["learned.md"]
    return sorted(project.lessons.read_text().splitlines())


def test_omp_writes_between_the_last_check_and_the_replace(project, aside, waits, monkeypatch):
    opened_by_omp(aside, project)
    before_the_first(monkeypatch, "replace", lambda: aside.omp("Theirs."))
    assert saved(project) == ALL
    assert project.lessons.read_bytes() == b"# Notes\n- Theirs.\n- Ours.\n- Old.\n"


def test_omp_opened_the_old_file_before_and_writes_after(project, aside, waits):
    opened_by_omp(aside, project)
    waits.append(lambda: aside.omp("Theirs."))
    assert saved(project) == ALL


def test_omp_read_before_and_writes_after(project, aside, waits):
    waits.append(stale_write(aside, project))
    assert saved(project) == ALL


def test_omp_also_writes_over_the_mended_file(project, aside, waits):
    def first():
        write()
        waits.append(stale_write(aside, project, "Again."))

    write = stale_write(aside, project)
    waits.append(first)
    assert saved(project) == sorted([*ALL, "- Again."])


def test_omp_creates_the_file_at_the_same_moment(project, aside, waits, monkeypatch):
    project.put(None)
    aside.put(None)
    before_the_first(monkeypatch, "link", lambda: aside.omp("Theirs.") and aside.lessons.rename(project.lessons))
    assert saved(project) == ["- Ours.", "- Theirs."]


def test_the_rest_of_a_longer_text_that_omp_had_yet_to_cut_off_goes(project, waits):
    project.put(OLD + b"d of a longer line.\n")
    with project.lessons.open("r+b") as omp:
        waits.append(lambda: omp.truncate(len(OLD)))
        assert saved(project) == ALL[:3]


def test_an_edit_by_hand_is_kept_with_the_bom(project, waits):
    project.put(b"\xef\xbb\xbf- Old.\r\n")
    with project.lessons.open("ab", buffering=0) as editor:
        waits.append(lambda: editor.write(b"See the wiki.\r\n"))
        saved(project)
    assert project.lessons.read_bytes() == b"\xef\xbb\xbf- Ours.\n- Old.\r\nSee the wiki.\r\n"


def test_a_lesson_that_cannot_be_put_back_is_not_called_saved(project, aside, waits, monkeypatch):
    monkeypatch.setattr(_mending, "PATIENCE", -1)
    waits.append(stale_write(aside, project))
    assert project.ask("learn", {"memory": "Ours."})["kind"] == "conflict"
