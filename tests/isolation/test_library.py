"""What only a caller of the library can meet."""

import pytest

from omp_conformance.areas.isolation import folders
from omp_reference.isolation import Workspace, Yields


@pytest.fixture
def workspace(tmp_path):
    folders.make_repository(tmp_path / "project", {"k": "a\n", ".gitattributes": "* text=auto\n"}, {}, {})
    return Workspace(tmp_path / "project", tmp_path / "sandbox", "Kid", environment=folders.git_environment(tmp_path))


def test_a_second_merge_brings_only_what_is_new(workspace):
    (workspace.copy / "k").write_text("a\nb\n")
    assert (workspace.merge(), workspace.merge()) == ("applied", "unchanged")
    (workspace.copy / "k").write_text("a\nb\nc\n")
    assert workspace.merge() == "applied"
    assert (workspace.project / "k").read_text() == "a\nb\nc\n"


def test_attributes_convert_no_file(workspace):
    (workspace.copy / "run.bat").write_bytes(b"echo\r\n")
    assert workspace.merge() == "applied"
    assert (workspace.project / "run.bat").read_bytes() == b"echo\r\n"


@pytest.mark.parametrize("data", [10**400, 3])
def test_a_number_past_the_doubles_is_refused_like_any_other(data):
    assert not Yields({"type": "number", "multipleOf": 2}).submit({"data": data})


def test_a_long_list_is_checked_for_repeats_without_comparing_every_pair():
    assert Yields({"type": "array", "uniqueItems": True}).submit({"data": [{"a": n} for n in range(20_000)]})


def test_a_circle_of_references_that_forks_is_judged():
    yields = Yields({"type": "integer", "anyOf": [{"$ref": "#"}, {"$ref": "#"}]}, strict=True)
    yields.submit({"data": 1})
    assert yields.verdict().status == "failed"
