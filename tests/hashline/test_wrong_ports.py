"""Ports with faults go red. Each is the reference with one part replaced."""

import dataclasses
import difflib
from random import Random

import pytest

from omp_conformance.areas.hashline import generators
from omp_conformance.areas.hashline.generators.dice import Dice
from omp_conformance.checks import definition
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Refusal, Request
from omp_conformance.subjects.reference import FunctionSubject, Reference
from omp_conformance.suite import catalogue
from omp_reference import _languages, hashline
from omp_reference.hashline import _diff, _echoes, _edges, _generated, _landing, _notebooks, _parser, _recovery, _text


def judged(context, *patterns):
    chosen = catalogue.select(context.settings, catalogue.Selection(["hashline"], patterns))
    results = [definition.perform(check, context) for check in chosen]
    assert results
    assert [result.message for result in results if result.status == "error"] == []
    return results


def failed(results):
    return {result.id for result in results if result.status == "failed"}


@pytest.fixture
def port(context, monkeypatch):
    """Under another name, the reference has no declared divergence to hide behind."""
    subject = Reference(context.upstream.version)
    subject.name = "a port"
    monkeypatch.setattr(context, "subject", subject)
    return context


@pytest.mark.parametrize("kind", ["stale", "unknown_op"])
def test_a_port_that_refuses_everything_passes_no_case(context, monkeypatch, kind):
    monkeypatch.setattr(context, "settings", dataclasses.replace(context.settings, no_shrink=True))

    def refuse(args):
        raise Refusal(kind, "no")

    ops = {case.request.op for case in cases.of_area("hashline")}
    monkeypatch.setattr(context, "subject", FunctionSubject("a port", dict.fromkeys(ops, refuse)))
    results = judged(context, "hashline/case")
    assert len(failed(results)) == len(cases.of_area("hashline"))


def test_a_port_without_registers_passes_no_refusal_about_them(port, monkeypatch):
    right = hashline.apply

    def apply(patch, files, seen, **options):
        if "@" in patch:
            raise hashline.Refusal("syntax", "unknown operation")
        return right(patch, files, seen, **options)

    monkeypatch.setattr(hashline, "apply", apply)
    (result,) = judged(port, "hashline/case/register/name_65")
    assert result.status == "failed"
    assert "near twin" in result.message


def test_a_port_is_not_excused_for_a_missing_grammar(port):
    assert failed(judged(port, "hashline/case/grammar/elisp/*"))


def test_a_port_with_one_grammar_too_few_fails_that_language_alone(port, monkeypatch):
    monkeypatch.delitem(_languages._FOR_EDITS, "swift")
    failures = failed(judged(port, "hashline/case/grammar/s*"))
    assert failures
    assert [name for name in failures if "swift" not in name] == []


def test_a_port_that_keeps_the_outputs_of_a_markdown_cell_fails(port, monkeypatch):
    monkeypatch.setattr(_notebooks, "_as_prose", dict)
    about_it = {f"hashline/case/notebook/{name}" for name in ("code-to-markdown", "keys-after-code-turns-to-prose")}
    assert failed(judged(port, "hashline/case/notebook")) == about_it
    dice = Dice(Random(0))
    requests = (Request("hashline.apply", generators.notebook(dice)) for _ in range(150))
    assert not all(port.subject.ask(request).agrees_with(port.oracle.ask(request)) for request in requests)


def with_difflib(old, new, budget):
    blocks = difflib.SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    return {a + step + 1: b - a for a, b, size in blocks for step in range(size)}


def with_splitlines(text):
    return "\n".join((text.removeprefix("\ufeff") + "x").splitlines())[:-1]


FAULTS = {
    "splitlines": (_text, "fold", with_splitlines, "tag", "tags", "other-line-breaks"),
    "difflib": (_diff, "surviving", with_difflib, "stale/diff_*", "plain/stale", "recovery"),
    "bare lines": (_recovery, "terminated", lambda s: s.lines, "stale/final_*", "plain/stale", "stale-tag"),
    "no echoes": (_echoes, "echoes", lambda *_: (0, 0), "repair/echo_*", "plain/fresh", "repeated-neighbour"),
    "no slides": (_landing, "landed", lambda e, _: e, "repair/txt_*", "plain/fresh", "insert-slides"),
    "overlaps": (_parser, "_without_overlaps", list, "reject/overlap_*", "plain/fresh", "several-hunks"),
    "no guard": (_generated, "looks_generated", lambda *_: False, "guard", "guard", "generated-file"),
    "no mending": (_edges, "mended", lambda *_: None, "repair/js_closer_*", "source", "syntax-repair"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_case_and_the_search_each_find_the_fault(port, monkeypatch, fault):
    module, name, wrong, group, search, trait = FAULTS[fault]
    ask = port.subject.ask

    def ask_broken(request):  # Traits consult the reference, so it is broken only while the port answers.
        with monkeypatch.context() as patched:
            patched.setattr(module, name, wrong)
            return ask(request)

    monkeypatch.setattr(port.subject, "ask", ask_broken)
    assert failed(judged(port, f"hashline/case/{group}"))
    (result,) = judged(port, f"hashline/search/{search}")
    assert trait in {finding.trait for finding in result.findings}


def test_the_black_box_sees_a_wrong_reference(context, monkeypatch):
    """omp runs once, and each fault is judged against that run."""

    def failures(*fault):
        with monkeypatch.context() as patched:
            patched.setattr(*fault)
            return {name.removeprefix("hashline/live/") for name in failed(judged(context, "hashline/live"))}

    assert failures(_text.Style, "restore", lambda _, text: text) == {"fresh/bom-and-crlf", "files/register"}
    assert failures(_edges, "mended", lambda *_: None) == {"fresh/repair"}
    assert failures(_generated, "looks_generated", lambda *_: False) == {"refused/generated"}
    assert failures(_recovery, "rebase", lambda hunks, *_: hunks) == {
        "stale/shifted",
        "refused/changed-inside",
        "session/earlier-version",
    }
    assert "fresh/replace" in failures(hashline, "view", lambda path, text: f"[{path}#0000]")
    assert "fresh/replace" in failures(hashline, "tag", lambda text: "0000")
