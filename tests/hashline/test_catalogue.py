"""The area's data holds together, and a declared divergence excuses no more than it says."""

import pytest

from omp_conformance.areas.hashline.area import AREA
from omp_conformance.protocol import cases, data
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.suite import catalogue

CASES = {case.name: case for case in cases.of_area("hashline")}


def test_every_refusal_has_an_accepted_twin():
    refusals = [case for case in CASES.values() if case.answer.kind]
    assert refusals
    for case in refusals:
        assert CASES[case.twin].answer.ok, case.name
        assert CASES[case.twin].request.op == case.request.op


def test_every_finding_names_a_check():
    ids = {check.id for check in catalogue.checks_of(AREA, catalogue.Selection())}
    assert {finding["check"] for finding in data.read("hashline", "findings.yaml")} < ids


def test_every_divergence_has_a_reason():
    assert [entry["name"] for entry in data.read("hashline", "divergences.yaml")] == list(AREA.divergences)


@pytest.mark.parametrize(
    ("path", "hunk", "kind", "excuses"),
    [
        ("a.el", "CUT 1*", "no_grammar", ["missing-grammar"]),
        ("a.proto", "PUT 1.=2:\n+a", "no_grammar", ["missing-grammar"]),
        ("a.el", "PUT >1*:\n+a", None, []),
        ("a.el", "CUT 1*", "no_block", []),
        ("a.el", "CUT 1.=2", "no_grammar", []),
        ("a.cpp", "CUT 1*", "no_grammar", []),
        ("a.ipynb", "CUT 1", "notebook", []),
        ("a.txt", "CUT 1", "too_large", []),
        ("a.py", "PUT 1:\n" + "+a\n" * 50_000, "too_large", []),
        ("a.yml", "PUT 1:\n+" + "- " * 600, "too_large", ["limits"]),
        ("a.txt", "CUT 1 @a\n" + "PUT >$ @a\n" * 2000, "too_large", ["limits"]),
        ("a.txt", "CUT 1 @a\n" + "PUT >$ @a\n" * 2000, None, []),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_excused(path, hunk, kind, excuses):
    files = {path: "a\nb\n"}
    request = Request("hashline.apply", {"files": files, "seen": files, "patch": f"[{path}#9A46]\n{hunk}\n"})
    got, expected = Answer(kind=kind) if kind else Answer({"files": files}), Answer({"files": {path: ""}})
    assert [name for name, excuse in AREA.divergences.items() if excuse(request, got, expected)] == excuses
