"""A subject in another process may do anything; the client stays in charge."""

import contextlib
import os
import shlex
import subprocess
import sys

import pytest

from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.subjects.process import MAX_HANGS, STDERR_KEPT, ProcessSubject
from omp_oracle.errors import SetupError
from tests.ports.running import unruly

RIGHT = Answer({"key": "--a-b--"})


@contextlib.contextmanager
def started(*words, timeout=30):
    subject = ProcessSubject(shlex.split(unruly(*words)), timeout=timeout)
    with contextlib.closing(subject):
        yield lambda cwd: subject.ask(Request("memory.project_key", {"cwd": cwd, "platform": "linux"}))


@pytest.mark.parametrize(
    ("how", "kind", "said"),
    [
        ("crash", "crashed", "it ended with status 3"),
        ("abort", "crashed", "it ended with signal 15"),
        ("flood", "garbled", "a line of over 64 MiB"),
        ("flood-lines", "garbled", "which is not the answer"),
        ("noise", "garbled", "logs belong on stderr"),
        ("binary", "garbled", "which is not the answer"),
        ("wrong-id", "garbled", "its id must be 3"),
        ("no-ok", "garbled", "an object `ok`"),
        ("nan", "garbled", "NaN is not a finite number"),
        ("deep", "garbled", "nested more than 32 deep"),
    ],
)
def test_a_fault_costs_one_request(how, kind, said):
    with started(how, "bad") as ask:
        before, answer, after = ask("/a/b"), ask("/bad"), ask("/a/b")
    assert (before, answer.kind, after) == (RIGHT, kind, RIGHT)
    assert said in answer.message
    assert f"about to {how}" in answer.message


@pytest.mark.parametrize("how", ["hang", "spin", "flood-stderr"])
def test_a_hang_costs_one_request(how):
    with started(how, "bad", timeout=0.5) as ask:
        answer, after = ask("/bad"), ask("/a/b")
    assert (answer.kind, after) == ("hung", RIGHT)
    assert "no answer in 0.5 s" in answer.message
    assert len(answer.message) < STDERR_KEPT + 200


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells whether a process waits for the processor")
def test_a_starved_subject_is_not_hung():
    cores = os.sched_getaffinity(0)
    with contextlib.ExitStack() as stack:
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, {min(cores)})
        ask = stack.enter_context(started("work", "a", timeout=0.5))
        for _ in range(6):
            rival = subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True)
            stack.callback(stack.enter_context(rival).kill)
        assert ask("/a/b") == RIGHT


def test_logs_on_stderr_and_empty_lines_do_no_harm():
    with started("chatty", "a") as ask:
        assert [ask("/a/b"), ask("/a/b")] == [RIGHT, RIGHT]


def test_a_request_larger_than_a_pipe_arrives():
    with started("crash", "bad") as ask:
        assert ask("x" * 2**21).ok == {"key": f"--{'x' * 2**21}--"}


def test_an_operation_that_only_ever_hangs_is_given_up():
    with started("hang", "", timeout=1) as ask:
        answers = [ask("/a") for _ in range(MAX_HANGS + 1)]
    assert {answer.kind for answer in answers} == {"hung"}
    assert [answer.message.startswith("not sent") for answer in answers] == [False] * MAX_HANGS + [True]


def test_hangs_on_some_inputs_do_not_hide_the_answers_to_others():
    with started("hang", "bad", timeout=1) as ask:
        assert ask("/a/b") == RIGHT
        assert {ask("/bad").kind for _ in range(MAX_HANGS + 1)} == {"hung"}
        assert ask("/a/b") == RIGHT


@pytest.mark.parametrize(
    ("how", "said"),
    [("crash", "status 3"), ("noise", "debug: working"), ("hang", "no answer"), ("future", '"protocol": 1')],
)
def test_one_that_never_greets_cannot_be_judged(how, said):
    with (
        pytest.raises(SetupError, match="did not answer `hello`") as raised,
        started(how, "hello", timeout=1),
    ):
        pass
    assert said in str(raised.value)


def test_one_that_does_not_start_again_cannot_be_judged(tmp_path):
    with started("crash", "bad", tmp_path / "ids") as ask:
        assert ask("/bad").kind == "crashed"
        for _ in range(2):
            with pytest.raises(SetupError, match="FileExistsError"):
                ask("/a/b")


def test_closing_ends_its_children_too(tmp_path):
    with started("crash", "bad", tmp_path / "ids"):
        ids = (tmp_path / "ids").read_text().split()
    listed = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(ids)], capture_output=True, text=True)
    assert [state for state in listed.stdout.split() if state[0] not in "ZR"] == []  # R: on its way out.
