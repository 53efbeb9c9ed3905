"""The right answer to `bridge.learn` does not depend on the subject that is judged."""

import pytest

from omp_conformance.areas.bridge.expected import Expected
from omp_conformance.protocol.messages import Answer, Request
from omp_reference.bridge import _gates

REFUSED = Answer(kind="credential")


@pytest.mark.parametrize("check", ["search/writes", "case/stores/words-that-also-name-credentials"])
def test_a_bridge_that_takes_tests_pass_for_a_credential_fails(perform, monkeypatch, check):
    real = _gates.credential_in
    monkeypatch.setattr(_gates, "credential_in", lambda text: "tests pass" in text or real(text))
    (result,) = perform(f"bridge/{check}")
    assert {finding.got["error"]["kind"] for finding in result.findings} == {"credential"}


@pytest.mark.parametrize(
    ("text", "may_refuse"),
    [("The keys pass a token", False), ("Pass -v twice", False), ("token=a1a1a1", True), ("password hunter22", True)],
)
def test_a_refusal_stands_only_for_a_name_with_a_value(context, monkeypatch, text, may_refuse):
    monkeypatch.setattr(type(context), "subject", None)
    expected = Expected(context).ask(Request("bridge.learn", {"file": None, "content": text, "context": None}))
    assert expected.ok["stored"]
    assert REFUSED.agrees_with(expected) == may_refuse
    assert not Answer(kind="instruction").agrees_with(expected)
