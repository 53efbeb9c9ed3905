"""All of `edits.py`. It takes too long for `make test`, which runs the few in `test_wiring.py`."""

from pathlib import Path

import pytest

from tests.drift import edits
from tests.judging import judge

pytestmark = [pytest.mark.slow, pytest.mark.agents]


@pytest.mark.parametrize("name", edits.REAL)
def test_a_real_change_exits_1(tmp_path, name):
    edits.require_caught(tmp_path, name)


@pytest.mark.parametrize("name", edits.UNWATCHED)
def test_what_is_not_watched_passes_even_if_strict(tmp_path, name):
    edits.require_unwatched(tmp_path, name)


@pytest.mark.parametrize("name", edits.HARMLESS)
def test_a_harmless_change_passes(tmp_path, name):
    edits.require_passed(tmp_path, edits.HARMLESS[name])


@pytest.mark.parametrize("name", edits.REFACTORINGS)
def test_a_refactoring_passes(tmp_path, name):
    edits.require_passed(tmp_path, edits.REFACTORINGS[name][0])


@pytest.mark.parametrize("name", edits.REFACTORINGS)
def test_a_refactoring_hides_no_real_change(tmp_path, name):
    edits.require_caught_beside(tmp_path, name)


def test_an_accepted_file_of_the_first_release_holds_at_every_depth(tmp_path):
    accepted = Path(__file__).parents[1] / "stored" / "first-release" / "accepted.yaml"
    words = "--area", "memory", "--from", "18.2.3", "--to", "18.3.4", "--cases", 0, "--whole-cases", 4
    run = judge(tmp_path, "drift", *words, "--accepted", accepted)
    assert run.status == 0, run.printed
    assert "depths: source, slices, whole" in run.printed
