"""Edits around the slices. These are a few of `edits.py`; `make drift-edits` tries them all."""

import json

import pytest
import typer

from omp_conformance.checks.settings import Settings
from omp_conformance.cli import _shared
from omp_conformance.jobs.drift import gate, last_word
from omp_conformance.jobs.drift.observer import Observer
from omp_conformance.jobs.drift.options import Options
from omp_conformance.protocol.messages import Request
from omp_oracle.upstream import Upstream
from tests.drift import edits
from tests.judging import copy_of_omp

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["budget's default", "rules off by default"])
def test_a_changed_default_exits_1(tmp_path, name):
    edits.require_caught(tmp_path, name)


@pytest.mark.agents
@pytest.mark.parametrize("name", ["numbers one too high", "stream is not checked", "never isolated"])
def test_a_change_of_the_wiring_exits_1(tmp_path, name):
    """One for each area but memory, whose change is found beside a refactoring below."""
    edits.require_caught(tmp_path, name)


@pytest.mark.parametrize("name", ["layout and quotes", "a setting's label", "another tool"])
def test_what_is_not_watched_passes_even_if_strict(tmp_path, name):
    edits.require_unwatched(tmp_path, name)


@pytest.mark.agents
def test_a_watched_change_that_does_nothing_passes_and_is_named(tmp_path):
    edits.require_passed(tmp_path, edits.HARMLESS["a renamed helper"])


@pytest.mark.agents
def test_a_refactoring_that_misleads_the_adapter_hides_no_real_change(tmp_path):
    run = edits.gate(
        tmp_path,
        edits.REFACTORINGS["swapped parameters"][0],
        *("--fail-fast", "--cases", 0),
        beside=edits.REAL["context is dropped"].changes,
    )
    assert "refuted" in run.results["memory/drift/whole"]["message"]
    assert [finding["id"] for finding in run.findings()] == ["memory/whole/tour/learn"]


def test_less_depth_names_what_it_did_not_judge(tmp_path):
    run = edits.gate(tmp_path, edits.REAL["context is dropped"], "--depth", "slices")
    assert run.status == 0
    assert "LearnTool.execute; this run does not go deep enough" in run.results["memory/drift/wiring"]["message"]
    assert edits.gate(tmp_path / "again", edits.REAL["a move empties"], "--depth", "source", "--strict").status == 1


@pytest.mark.agents
def test_an_omp_that_will_not_run_whole_exits_2_and_its_changes_are_named(tmp_path):
    broken = edits.one(
        "memory", "", edits.LEARN, "export class LearnTool", "throw new Error();\nexport class LearnTool"
    )
    run = edits.gate(tmp_path, broken)
    assert run.status == 2
    assert "will not run whole" in run.results["memory/drift"]["message"]
    assert "Not judged: changed: src/tools/learn.ts" in run.results["memory/drift"]["message"]


def test_an_interrupted_run_keeps_what_it_found(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(last_word.LastWord, "differ_on", interrupt)
    copy = Upstream.named(str(copy_of_omp(tmp_path, *edits.REAL["budget's default"].changes)))
    with pytest.raises(typer.Exit), _shared.judging("drift", Settings(), tmp_path / "out") as report:
        gate.drift(report, Upstream.named(), copy, ["memory"], Options(1, generated=0))
    written = json.loads((tmp_path / "out" / "report.json").read_bytes())
    assert written["exit_status"] == 2
    assert {one["id"] for one in written["results"] if one["findings"]} == {
        "memory/drift/defaults",
        "memory/drift/behaviour",
    }


def test_a_release_is_observed_once():
    request = Request("hashline.tag", {"text": "kept\n"})
    first, second = Observer(Upstream.named(), 0), Observer(Upstream.named(), 0)
    try:
        assert first.answers([request]) == second.answers([request])
        assert second.whole.launches == 0
    finally:
        first.close()
        second.close()
