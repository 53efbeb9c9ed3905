"""The examples in docs/hashline-format.md are what omp and the reference do."""

import re

import pytest

from omp_conformance.protocol.messages import Request
from tests.ports.running import CHECKOUT

PAGE = (CHECKOUT / "docs" / "hashline-format.md").read_text("utf-8")
VIEWS = re.findall(r"```text file\n(\[(.*?)#.*?\]\n(.*?))\n```", PAGE, re.DOTALL)
FILES = {path: re.sub(r"(?m)^\d+:", "", lines) + "\n" for _, path, lines in VIEWS}
EXAMPLES = re.findall(r"```text example\n(.*?)```", PAGE, re.DOTALL)


def test_the_files_are_shown_as_omp_shows_them(context):
    assert VIEWS
    for view, path, _ in VIEWS:
        assert context.oracle.ask(Request("hashline.view", {"path": path, "text": FILES[path]})).ok == {"text": view}


@pytest.mark.parametrize("example", EXAMPLES, ids=[example.split("\n")[1] for example in EXAMPLES])
def test_an_example_has_the_result_that_is_shown(context, example):
    patch, *outcomes = re.split(r"(?m)^=> ", example)
    expected = {"files": dict(FILES)}
    for outcome in outcomes:
        path, text = outcome.split("\n", 1)
        if path == "refused":
            expected = None
        elif path != "unchanged":
            expected["files"][path.removesuffix(" is removed")] = text or None
    request = Request("hashline.apply", {"files": FILES, "seen": FILES, "patch": patch})
    answers = [side.ask(request) for side in (context.oracle, context.subject)]
    assert [(answer.ok, answer.is_fault) for answer in answers] == [(expected, False)] * 2


def test_each_form_of_hunk_has_an_example():
    forms = {re.sub(r"\d+", "N", re.sub(r"(@|MV ).*", r"\1", row)) for one in EXAMPLES for row in one.split("\n")}
    assert forms >= {
        *("PUT N.=N:", "PUT N*:", "PUT <N:", "PUT >N:", "PUT >N*:", "PUT >$:", "PUT >N", "PUT <N @", "PUT N.=N @"),
        *("CUT N.=N", "CUT N*", "CUT N.=N @", "MV ", "REM"),
    }
