"""A declared divergence allows the reference one stated answer, and no wrong one on the same input."""

import pytest

from omp_conformance.areas.ttsr.divergences import DIVERGENCES
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import INTERNAL, Answer, Request
from omp_conformance.subjects.reference import Reference
from omp_oracle.pinned import pins

FIRES, SILENT, REFUSES = Answer({"triggered": True}), Answer({"triggered": False}), Answer(kind="no_grammar")


def written(path, condition="astCondition: $A"):
    rule = f"---\n{condition}\n---\nObey.\n"
    return Request("ttsr.match", {"rule": rule, "source": "tool", "tool": "write", "path": path, "text": "(a)"})


def excuses(request, got, expected):
    return [name for name, excuse in DIVERGENCES.items() if excuse(request, got, expected)]


def test_each_has_its_reason():
    assert [entry["name"] for entry in data.read("ttsr", "divergences.yaml")] == list(DIVERGENCES)


def test_a_missing_grammar_allows_a_refusal_and_nothing_else():
    request = written("a.el")
    assert excuses(request, Reference(pins().omp).ask(request), FIRES) == ["missing-grammar"]
    for got, expected in [(SILENT, FIRES), (FIRES, SILENT), (Answer(kind=INTERNAL), FIRES)]:
        assert excuses(request, got, expected) == []


@pytest.mark.parametrize(
    "asked",
    [written("a.py"), written("a.txt"), written(None), written("a.el", "condition: a")],
    ids=["a grammar that is there", "no language", "no path", "no AST pattern"],
)
def test_a_refusal_is_not_excused_where_no_missing_grammar_is_needed(asked):
    assert excuses(asked, REFUSES, FIRES) == []
