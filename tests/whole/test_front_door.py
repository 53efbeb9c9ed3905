"""The whole omp gives a request the answer of a new launch, or says that it cannot be put."""

import contextlib
import json
import subprocess
import sys

import pytest

from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import ANY_REFUSAL, INTERNAL, LEFT_OUT, Answer, Request, pack
from omp_conformance.subjects.whole.subject import MOST_FAILURES, WholeOmp
from omp_oracle.upstream import Upstream
from omp_reference import hashline

TEXT = "one\ntwo\nthree\n"
TAG = hashline.tag(TEXT)


def apply(patch, files, seen):
    return Request("hashline.apply", {"files": files, "seen": seen, "patch": patch})


def session(*events, rule="condition: fox"):
    rules = [{"name": "a", "text": f"---\n{rule}\n---\nObey.\n"}]
    replies = [{"resume": False, "events": list(events)}]
    return Request("ttsr.session", {"rules": rules, "settings": {}, "agent": "main", "cwd": "/p0", "replies": replies})


def tool_call(tool, arguments, code):
    return [{"call": "c", "tool": tool, "arguments": arguments, "code": code, "chunk": chunk} for chunk in ("x", None)]


def test_many_requests_share_one_launch(whole):
    chosen = [case for case in cases.of_area("memory") if case.request.op == "memory.learn"][:30]
    before = whole.launches
    assert list(whole.pipeline([case.request for case in chosen])) == [case.answer for case in chosen]
    assert whole.launches == before + 1


def test_a_budget_lasts_for_its_request_alone(whole):
    files = {"summary": pack(b"word " * 40), "file": None}
    within, plain = whole.ask_all(
        [Request("memory.inject_within", files | {"budget": 10}), Request("memory.inject", files)]
    )
    assert len(within.ok["summary"]) < 100
    assert plain.ok == {"summary": ("word " * 40).strip(), "lessons": ""}


@pytest.mark.slow
def test_nothing_that_omp_read_or_cut_sways_a_later_request(whole):
    files = {"a.txt": TEXT}
    stale, misplaced = f"[a.txt#{TAG}]\nPUT 2.=2:\n+2\n", f"[b/a.txt#{TAG}]\nPUT 2.=2:\n+2\n"
    idle = apply(f"[a.txt#{TAG}]\nPUT 1.=1:\n+one\n", files, files)
    cut, paste = f"[a.txt#{TAG}]\nCUT 1.=1 @r\n", f"[a.txt#{TAG}]\nPUT 2.=2 @r\n"
    moved = {"a.txt": f"zero\n{TEXT}"}
    pairs = [
        (apply(stale, moved, files), None),
        (apply(stale + "\n", moved, {}), ANY_REFUSAL),
        (apply(misplaced, files, files), None),
        *[(idle, None)] * 3,
        (apply(cut, files, files), None),
        (apply(paste, files, files), ANY_REFUSAL),
    ]
    assert [answer.kind for answer in whole.ask_all([one for one, _ in pairs])] == [kind for _, kind in pairs]


@pytest.mark.parametrize(
    "repeated",
    [
        Request("hashline.view", {"path": "a.txt", "text": TEXT}),
        Request("ttsr.parse", {"rule": "---\ncondition: fox\n---\nObey.\n"}),
    ],
    ids=lambda request: request.op,
)
def test_omps_remark_on_a_third_equal_read_is_no_part_of_an_answer(whole, repeated):
    first, _, third = whole.ask_all([repeated] * 3)
    assert first.ok
    assert third == first


def test_a_rule_fires_again_in_the_next_request(whole):
    request = session({"text": "red "}, {"text": "fox"}, {"text": " ran"})
    outcome = {"cut_at": 1, "kept": False, "injected": ["a"], "reminders": {}}
    assert whole.ask_all([request] * 3) == [Answer({"replies": [outcome]})] * 3


@pytest.mark.parametrize(
    "left_out",
    [
        Request("memory.project_key", {"cwd": "C:\\src", "platform": "win32"}),
        Request("memory.redact", {"text": "two\nlines"}),
        Request("isolation.write_marker", {"pid": 7, "id": "Kid", "platform": "linux", "processes": []}),
        *(apply(f"[{path}#{TAG}]\nREM\n", {}, {}) for path in ("../a", "/a", "~/a", "b/../../a", "local://a")),
        apply(f'[a#{TAG}]\nMV "../b"\n', {"a": TEXT}, {}),
        session(*tool_call("bash", {"command": "true"}, {})),
        session(*tool_call("write", {"path": "../a"}, {"../a": "fox"})),
    ],
    ids=lambda request: request.op,
)
def test_what_cannot_be_put_starts_nothing_and_agrees_with_nothing(left_out):
    with contextlib.closing(WholeOmp(Upstream.named(), ["false"])) as subject:
        answer = subject.ask(left_out)
        assert (answer.kind, subject.launches) == (LEFT_OUT, 0)
    assert answer.message
    assert not answer.agrees_with(Answer(kind=ANY_REFUSAL))


def test_an_omp_that_will_not_start_is_given_up_with_its_words():
    with contextlib.closing(WholeOmp(Upstream.named(), ["sh", "-c", "echo no such module >&2; exit 3"])) as subject:
        answers = subject.ask_all([Request("hashline.tag", {"text": TEXT})] * 10)
        assert subject.launches == MOST_FAILURES
    assert all(answer.kind == INTERNAL and "no such module" in answer.message for answer in answers)


@pytest.mark.agents
def test_the_command_serves_it():
    asked = [{"op": "hello"}, {"op": "hashline.tag", "args": {"text": TEXT}}]
    done = subprocess.run(
        [sys.executable, "-m", "omp_conformance", "oracle", "--whole"],
        input="".join(json.dumps(one) + "\n" for one in asked),
        capture_output=True,
        text=True,
        check=True,
    )
    hello, tag = (json.loads(line)["ok"] for line in done.stdout.splitlines())
    assert {op.partition(".")[0] for op in hello["ops"]} == {"memory", "hashline", "ttsr", "isolation"}
    assert "isolation.claim" not in hello["ops"]
    assert tag == {"tag": TAG}
