"""`learn` says what it did."""

import pytest

from omp_conformance.areas.bridge.expected import omp_write
from omp_conformance.areas.bridge.learning import lessons
from omp_conformance.areas.bridge.project import Project
from omp_reference.bridge import _mending


@pytest.fixture
def project(tmp_path, home, monkeypatch):
    monkeypatch.setattr(_mending, "WAIT", 0)
    return Project(tmp_path)


def test_a_lesson_that_is_stored_as_given_needs_no_more_words(project):
    assert project.ask("learn", {"memory": "Use tabs.", "context": "in Go"})["text"] == "Saved: 1/100, room for 99."


@pytest.mark.parametrize(
    ("lesson", "note", "why"),
    [
        (
            "Use Vec<String>; see task-20260101abcdef",
            None,
            "are dropped; what looks like a token is redacted",
        ),
        ("word " * 500, None, "the lesson is cut at 2,000 characters"),
        ("Use tabs.", "word " * 100, "the context is cut at 400 characters"),
        ("One\ntwo", None, "blanks"),
    ],
)
def test_a_changed_lesson_is_shown_as_omp_stores_it(project, context, lesson, note, why):
    text = project.ask("learn", {"memory": lesson, "context": note})["text"]
    assert text.endswith("\n" + omp_write(context, None, lesson, note).decode().removesuffix("\n"))
    assert why in text


@pytest.mark.parametrize(("held", "said"), [(89, "is nearly full"), (99, "is full"), (100, "is full")])
def test_near_and_at_the_cap_the_user_learns_what_to_do_and_where(project, held, said):
    project.put(lessons(held))
    reply = project.ask("learn", {"memory": "Use tabs."})
    for words in (said, "delete or join lines", str(project.lessons)):
        assert words in reply.get("text", reply.get("error"))
