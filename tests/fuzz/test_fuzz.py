"""`fuzz` finds, shrinks, separates, saves and repeats."""

import pytest

from tests.judging import judge
from tests.ports.running import faulty

pytestmark = pytest.mark.slow


def fuzz(folder, subject, *words):
    return judge(folder, "fuzz", "--area", "memory", "--only", "memory/search/writes", "--subject", subject, *words)


def test_two_faults_are_told_apart_saved_and_found_again_from_the_seed(tmp_path):
    port = faulty("crlf_rewritten", "keeps_brackets")
    first = fuzz(tmp_path, port, "--cases", 300, "--seed", 7, "-j", 1)
    assert first.status == 1
    assert len(first.traits()) == 2
    assert "carriage-return" in first.traits()
    assert all(len(str(finding["request"]["args"])) < 80 for finding in first.findings())

    saved = (tmp_path / "out" / "cases").rename(tmp_path / "saved")
    assert len(judge(tmp_path, "replay", saved, "--subject", port).having("failed")) == 2
    assert len(judge(tmp_path, "replay", saved).having("passed")) == 2

    again = fuzz(tmp_path, port, "--cases", 300, "--seed", 7, "-j", 2)
    assert again.findings() == first.findings()


def test_a_right_port_passes_after_at_least_the_inputs_asked_for(tmp_path):
    run = fuzz(tmp_path, faulty(), "--cases", 100, "-j", 1)
    assert run.status == 0
    assert run.results["memory/search/writes"]["inputs"] >= 100


def test_an_area_that_was_asked_for_cannot_be_left_out_whole(tmp_path):
    words = "--area=memory", "--area=hashline", "--only=memory/search/keys", "--only=hashline/search/tags"
    run = judge(tmp_path, "fuzz", *words, "--exclude=memory/*", "--cases", 10, "-j", 1)
    assert (run.status, run.having("passed")) == (2, {"hashline/search/tags"})
    assert "the area memory was asked for" in run.printed


def test_a_time_limit_ends_the_search_and_every_property_was_tried(tmp_path):
    run = judge(tmp_path, "fuzz", "--area", "memory", "--seconds", 0.1, "-j", 1)
    assert run.status == 0
    assert all(result["inputs"] for result in run.results.values())
