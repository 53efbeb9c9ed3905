"""A declared divergence excuses the reference's right answer to omp's fault, and no other answer of either."""

import functools

import pytest

from omp_conformance.areas.isolation.divergences import DIVERGENCES
from omp_conformance.areas.isolation.results import is_answerable
from omp_conformance.areas.isolation.stated_merge import StatedMerge
from omp_conformance.protocol import cases, data, operations
from omp_conformance.protocol.messages import Answer, Request

EXAMPLES = {
    "merge/file-in-a-folders-place": "file-and-folder",
    "merge/edit-behind-a-new-link": "file-and-folder",
    "merge/quote-at-the-end-of-a-name": "quote-in-name",
    "merge/conflict-after-the-first-write": "quote-in-name",
    "merge/new-mode-of-a-name-with-a-space": "space-in-name",
    "merge/new-file-in-an-empty-folders-place": "file-and-folder",
    "merge/new-file-named-nul": "named-nul",
    "merge/commit-of-an-untracked-nul": "named-nul",
    "merge/new-latin-1-file": "text-not-utf-8",
    "merge/file-replaces-a-link": "replaced-link",
    "merge/copy-of-a-crlf-file-under-text-auto": "attributes",
    "yield/list-under-two-labels": "shared-section",
    "yield/list-under-a-label-that-is-trimmed": "shared-section",
    "yield/list-under-one-label-twice-after-an-empty-call": "shared-section",
    "yield/root-reference-ends-judging": "kept-reference",
    "yield/const-outside-its-enum": "const-outside-enum",
    "yield/jtd-reference-under-contains-leaves-judging-on": "dropped-reference",
    "yield/unused-reference-beside-the-roots-leaves-judging-on": "dropped-reference",
    "yield/section-named-proto": "proto-field",
    "yield/field-named-proto": "proto-field",
    "yield/reference-under-not-leaves-judging-on": "dropped-reference",
}
CASES = {case.name: case for case in cases.of_area("isolation")}


def excuses(request, got, expected):
    return [name for name, explains in DIVERGENCES.items() if explains(request, Answer(got), expected)]


@functools.cache
def reference(name):
    request = CASES[name].request
    return operations.find(request.op).reference(request.args, "")


def spoiled(answer):
    """Each with one thing wrong."""
    if "files" in answer:
        yield from (answer | {tree: answer[tree] | {"stray": ""}} for tree in ("copy", "files"))
        for path in answer["files"]:
            yield answer | {"files": answer["files"] | {path: "wrong\n"}}
            yield answer | {"files": {name: entry for name, entry in answer["files"].items() if name != path}}
        yield answer | {"outcome": "conflict" if answer["outcome"] == "applied" else "applied"}
    else:
        yield answer | {"accepted": [not taken for taken in answer["accepted"]]}
        yield answer | {"status": "failed" if answer["status"] == "completed" else "completed"}
        yield answer | {"valid": not answer["valid"]}
        yield from (answer | {"data": answer["data"] | {label: "wrong"}} for label in answer["data"] or ())


def test_every_divergence_has_a_reason_and_an_example():
    assert {one["name"] for one in data.read("isolation", "divergences.yaml")} == set(DIVERGENCES)
    assert set(EXAMPLES.values()) == set(DIVERGENCES)


@pytest.mark.parametrize("name", EXAMPLES)
def test_only_the_right_answer_is_excused(name):
    request, omps = CASES[name].request, CASES[name].answer
    assert not Answer(reference(name)).agrees_with(omps)
    assert EXAMPLES[name] in excuses(request, reference(name), omps)
    assert [wrong for wrong in spoiled(reference(name)) if excuses(request, wrong, omps)] == []


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name.startswith("merge")])
def test_a_difference_in_another_file_is_not_excused(name):
    """As if omp had changed in how it copies plain files."""
    omps = reference(name) | {"copy": reference(name)["copy"] | {"unrelated": ""}}
    assert excuses(CASES[name].request, reference(name), Answer(omps)) == []


def test_a_difference_in_another_section_is_not_excused():
    name = "yield/section-named-proto"
    omps = CASES[name].answer.ok | {"data": {"unrelated": 1}}
    assert excuses(CASES[name].request, reference(name), Answer(omps)) == []


def test_a_contested_file_must_have_the_work_of_both():
    stated = StatedMerge(copy={"a": "1\n2\n"}, child={"a": "x\n2\n"}, parent={"a": "1\ny\n"})
    results = "x\ny\n", "x\n2\n", "1\ny\n"
    answers = ({"copy": stated.copy, "outcome": "applied", "files": {"a": result}} for result in results)
    assert list(map(stated.admits, answers)) == [True, False, False]


def test_no_ordinary_merge_or_yield_is_excused():
    merge = {"committed": {"a": "1", "ab": ""}, "staged": {}, "unstaged": {}, "child": {"a": "2"}, "meanwhile": {}}
    calls = [{"type": ["a"], "data": []}, {"type": ["a"], "data": 1}]
    for request in (
        Request("isolation.merge", merge | {"child_commits": False}),
        Request("isolation.yield", {"schema": {"type": "object"}, "mode": "strict", "calls": calls, "text": ""}),
    ):
        assert excuses(request, operations.find(request.op).reference(request.args, ""), Answer(kind="refused")) == []


def test_a_schema_that_poisons_omp_changes_no_later_answer(context):
    plain = {"schema": {"type": "integer"}, "mode": "strict", "calls": [{"data": 1}], "text": ""}
    poison = plain | {"schema": {"nullable": False, "__proto__": {"const": 2, "toString": 1}}}
    before, _, after = (context.oracle.ask(Request("isolation.yield", args)) for args in (plain, poison, plain))
    assert before.ok["valid"]
    assert after == before
    assert (is_answerable(plain), is_answerable(poison)) == (True, False)
