"""Stream rules: releases, and checks that go red."""

import pytest

from omp_conformance.areas.ttsr import bundled, script
from omp_reference.ttsr import Monitor, Rule
from omp_reference.ttsr._syntax import has_structure
from tests.judging import judge


@pytest.mark.slow
def test_drift_finds_both_changes_of_18_3_4_and_the_reference_follows(tmp_path):
    run = judge(tmp_path, "drift", "--area", "ttsr", "--to", "18.3.4", "--cases", 300, "-j", 1, "--depth", "slices")
    assert run.status == 1
    rules = [str(finding["request"]["args"]) for finding in run.findings()]
    assert any("question" in rule for rule in rules)
    assert any("(?=" in rule for rule in rules)
    assert judge(tmp_path, "check", "--only", "ttsr/case", "--omp", "18.3.4", "-j", 1).status == 0


def test_the_real_omp_shows_a_monitor_that_forgets_on_resume(perform, monkeypatch):
    monkeypatch.setattr(Monitor, "sent", frozenset())
    [result] = perform("ttsr/live/resume-and-compaction")
    assert result.status == "failed"
    assert "launch 2, reply 1: the reference predicts" in result.findings[0].behaviour


def test_an_omp_without_stream_rules_fails(perform, monkeypatch):
    monkeypatch.setitem(script.RuleStage.settings, "ttsr.enabled", False)
    monkeypatch.setattr(script, "PATIENCE", 0.2)
    assert [result.status for result in perform("ttsr/live/interrupt", "ttsr/live/ast")] == ["failed", "failed"]


def test_the_bundled_rules_show_a_port_without_ast_conditions(perform, context, monkeypatch):
    monkeypatch.setattr(Rule, "matches_syntax", lambda *_: False)
    [result] = perform("ttsr/bundled")
    assert result.status == "failed"
    assert result.inputs == len(list(bundled._requests(context))), "it goes on after a disagreement"


@pytest.mark.parametrize(
    ("path", "code"),
    [("a.py", "".join(" " * n + "if a:\n" for n in range(600))), ("a.yml", "- " * 600 + "a")],
    ids=["python", "lists"],
)
def test_code_that_would_crash_a_grammar_is_no_match(path, code):
    assert has_structure(code[:21], [path], ["$A"])
    assert not has_structure(code, [path], ["$A"])
