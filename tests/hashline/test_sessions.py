"""Conversations: what only the library offers, and the verdict on ports that get them wrong."""

import copy
import itertools
from random import Random

import pytest

from omp_conformance.areas.hashline import retelling
from omp_conformance.areas.hashline.area import AREA
from omp_conformance.areas.hashline.conversation import OP
from omp_conformance.checks import definition
from omp_conformance.checks.settings import Settings
from omp_conformance.inputs.filler import Filler
from omp_conformance.inputs.growth import END, Aim
from omp_conformance.inputs.hints import Hints
from omp_conformance.inputs.spots import Seed
from omp_conformance.protocol import cases, operations
from omp_conformance.protocol.messages import Request
from omp_conformance.search import requests
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.trimming import trim
from omp_conformance.subjects.reference import FunctionSubject, Reference
from omp_conformance.suite import catalogue
from omp_reference.hashline import Refusal, Session, _engine, _excerpts, _history, _registers, _session, _unseen, apply

LINES = "".join(f"line {number}\n" for number in range(1, 21))


@pytest.mark.parametrize(
    ("options", "refuses"),
    [
        ({}, False),
        ({"omp": "18.2.4"}, False),
        ({"omp": "18.2.5"}, True),
        ({"omp": "18.2.5", "enforce_seen_lines": False}, False),
        ({"enforce_seen_lines": True}, True),
    ],
)
def test_an_unseen_line_is_refused_by_the_setting_or_the_release(options, refuses):
    session = Session({"a.txt": LINES}, **options)
    patch = f"[a.txt#{session.read('a.txt', count=1).tag}]\nCUT 10"
    if refuses:
        with pytest.raises(Refusal, match="10:line 10") as caught:
            session.edit(patch)
        assert (caught.value.kind, session.files) == ("unseen", {"a.txt": LINES})
    assert session.edit(patch).changes == {"a.txt": LINES.replace("line 10\n", "")}


def test_no_line_is_lost_to_an_empty_register_unless_that_is_allowed():
    files, patch = {"a.txt": "a\nb\n"}, "[a.txt#9A46]\nPUT >2 @r\nCUT 1 @r"
    for edit in (Session(files).edit, lambda patch: apply(patch, files)):
        with pytest.raises(Refusal, match="@r"):
            edit(patch)
    assert Session(files, allow_empty_paste=True).edit(patch).changes == {"a.txt": "b\n"}
    assert apply(patch, files, allow_empty_paste=True) == {"a.txt": "b\n"}


def test_an_edit_whose_reply_cannot_be_made_changes_nothing():
    session = Session({"a.el": LINES})
    header = f"[a.el#{session.read('a.el').tag}]"
    with pytest.raises(Refusal, match="elisp"):
        session.edit(f"{header}\nCUT 1 @r")
    assert session.files == {"a.el": LINES}
    with pytest.raises(Refusal, match="@r"):
        session.edit(f"{header}\nPUT >1 @r")


def test_a_bad_range_is_an_error():
    with pytest.raises(ValueError, match="start at 1"):
        Session({"a.txt": LINES}).read("a.txt", 0)


def judged(context, pattern):
    chosen = catalogue.select(context.settings, catalogue.Selection(["hashline"], [f"hashline/{pattern}"]))
    return [definition.perform(check, context) for check in chosen]


FAULTS = {
    "forgets registers": (_registers.Registers, "keep", lambda _: None, "register/kept", "kept-register"),
    "wrong tag": (_session, "digest", lambda text: _history.digest(text + "x"), "reply/runs", "edit-reply"),
    "edits unseen lines": (_unseen, "require_shown", lambda *_: None, "unseen/retry", "unseen-line"),
    "keeps one version": (_history, "_VERSIONS", 1, "version/fourth", "earlier-version"),
    "never tires of a no-op": (_engine, "_IDLE_TIMES", 99, "no-op/third", "repeated-no-op"),
    "shows whole lines": (_excerpts, "_clipped", str, "read/long-line", "long-line"),
}


@pytest.fixture(scope="module")
def searched(context):
    """The requests of a default check's search. Each test takes only as many as it needs."""
    (machine,) = (one for one in AREA.properties if one.op == OP)
    hints = Hints.of(context.oracle.build("hashline"))
    made = requests.of_search(AREA, machine, hints, context.oracle, seed=Settings.seed, examples=machine.examples)
    return iter(itertools.tee((one.request for one in made), len(FAULTS)))


@pytest.mark.parametrize("fault", FAULTS)
def test_a_case_and_the_search_each_find_the_fault(context, searched, monkeypatch, fault):
    *wrong, case, trait = FAULTS[fault]
    right = operations.find(OP).reference

    def broken(args):  # Traits and cuts consult the reference, so it is broken only while the port answers.
        with monkeypatch.context() as patched:
            patched.setattr(*wrong)
            return right(args, context.upstream.version)

    port = FunctionSubject("a port", {OP: broken})
    monkeypatch.setattr(context, "subject", port)
    assert [result.status for result in judged(context, f"case/session/{case}")] == ["failed"]

    comparison = Comparison(AREA, port, context.oracle)
    found = next(filter(None, (comparison.judge(request)[1] for request in next(searched))))
    attempts = itertools.count()
    witness = trim(comparison, found, lambda: next(attempts) >= 100).request
    assert len(witness.args["steps"]) <= 6
    assert next(one.name for one in AREA.all_traits if one.holds(witness)) == trait


def test_the_black_box_sees_each_wrong_reference(context, monkeypatch):
    """omp runs once, and each fault is judged against that run."""
    checks = {
        "forgets registers": "register",
        "wrong tag": "blocks",
        "edits unseen lines": "unseen-line",
        "keeps one version": "earlier-version",
        "never tires of a no-op": "no-ops",
        "shows whole lines": "long-line",
    }
    for fault, check in checks.items():
        assert [result.status for result in judged(context, f"live/session/{check}")] == ["passed"]
        with monkeypatch.context() as patched:
            patched.setattr(*FAULTS[fault][:3])
            assert [result.status for result in judged(context, f"live/session/{check}")] == ["failed"]


@pytest.mark.parametrize("dimension", ["steps", "files", "files.*"])
def test_a_grown_conversation_still_has_its_edits_applied(dimension):
    (args,) = (one.request.args for one in cases.of_area("hashline") if one.name == "session/register/kept")
    seed, before = Seed(args, operations.find(OP).args), copy.deepcopy(args)
    spot = next(spot for spot in seed.spots if spot.dimension == dimension)
    for way in retelling.GROWTH.ways[dimension]:
        grown = way.grow(Aim(seed, spot, 200, END, Random(0), Filler.any(Random(0)), []))
        assert len(str(grown)) > len(str(args)) + 200
        assert not any(step["refused"] for step in Reference("18.2.3").ask(Request(OP, grown)).ok["steps"])
    assert args == before
