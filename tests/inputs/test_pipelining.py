"""Pipelining changes no verdict."""

import contextlib
import sys
from pathlib import Path

import pytest

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol import messages
from omp_conformance.protocol.messages import Request
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.properties import judged
from omp_conformance.search.requests import Made
from omp_conformance.subjects.process import ProcessSubject

PORT = str(Path(__file__).with_name("impatient_port.py"))


def failures(oracle, habit, texts):
    with contextlib.closing(ProcessSubject([sys.executable, PORT, habit], timeout=1.5)) as port:
        made = [Made(Request("hashline.tag", {"text": text})) for text in texts]
        outcomes = list(judged(Comparison(declarations.load("hashline"), port, oracle), made))
    assert [one for one, _ in outcomes] == made
    return {one.request.args["text"]: found.got.kind for one, found in outcomes if found}


@pytest.mark.parametrize("habit", ["reorders", "mixes-up", "drops"])
def test_a_port_that_is_right_only_one_at_a_time_passes(oracle, habit):
    assert failures(oracle, habit, map(str, range(20))) == {}


@pytest.mark.parametrize(("habit", "kind"), [("crash", "crashed"), ("hang", "hung"), ("stray", "garbled")])
def test_a_fault_is_laid_to_the_request_that_causes_it(oracle, habit, kind):
    assert failures(oracle, habit, ["a", "b", habit, "c", "d"]) == {habit: kind}


def test_what_one_request_leaves_behind_for_the_next_is_not_put_down_to_pipelining(oracle):
    assert failures(oracle, "leaks", ["a", "leaks", "b", "c"]) == {"b": None}


def test_full_pipes_in_all_directions_block_nothing():
    requests = [Request("hashline.tag", {"text": f"{number}" * 100_000}) for number in range(9)]
    with contextlib.closing(ProcessSubject([sys.executable, PORT, "verbose"])) as port:
        assert list(port.pipeline(requests)) == [port.ask(request) for request in requests]


def test_a_pipeline_that_is_left_early_spoils_no_later_answer(oracle):
    requests = [Request("hashline.tag", {"text": str(number)}) for number in range(9)]
    with contextlib.closing(oracle.pipeline(requests)) as answers:
        first = next(answers)
    assert oracle.ask(requests[0]) == first


def test_an_input_whose_right_answer_would_not_fit_a_line_is_not_judged(monkeypatch):
    monkeypatch.setattr(messages, "MAX_LINE", 100_000)
    made = [Made(Request("hashline.view", {"path": "a", "text": "a\n" * lines})) for lines in (1, 100_000, 2)]
    with contextlib.closing(Context(Settings())) as context:
        comparison = Comparison(declarations.load("hashline"), context.subject, context.oracle)
        assert [found for _, found in judged(comparison, made)] == [None] * 3
    assert comparison.weighed == 2
