"""The served protocol, its schema and its page."""

import io
import json

import jsonschema
import pytest

from omp_conformance.protocol import cases, messages, operations, schema
from omp_conformance.subjects import server
from omp_conformance.subjects.reference import Reference
from omp_oracle.pinned import pins
from tests.ports.running import CHECKOUT, command

REDACT = b'{"id": "last", "op": "memory.redact", "args": {"text": "\\ud800\xe2\x80\xa8"}}'
REDACTED = {"id": "last", "ok": {"text": "\ud800\u2028"}}


def served(text):
    answers = io.BytesIO()
    server.serve(Reference(pins().omp), lambda: ["memory.redact"], io.BytesIO(text), answers)
    return [json.loads(line) for line in answers.getvalue().decode("ascii").splitlines()]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        (b"{", "bad_request"),
        (b"\xff", "bad_request"),
        (b"[]", "bad_request"),
        (b"[" * 100_000, "bad_request"),
        (b'{"id": NaN, "op": "hello"}', "bad_request"),
        (b'{"id": 1, "op": 1}', "bad_request"),
        (b'{"id": 1, "op": "memory.redact", "args": {}}', "bad_request"),
        (b'{"op": "memory.learn", "args": {"file": "?", "content": "", "context": null}}', "bad_request"),
        (b'{"id": 1, "op": "memory.forget", "args": {}}', "unknown_op"),
        (b'{"id": 1, "op": "", "args": {}}', "unknown_op"),
    ],
    ids=range(10),
)
def test_a_bad_line_gets_an_error_and_the_next_is_served(line, kind):
    error, answer = served(line + b"\n" + REDACT)
    assert (error["error"]["kind"], answer) == (kind, REDACTED)


def test_a_line_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(messages, "MAX_LINE", 1000)
    error, answer = served(b"x" * 5000 + b"\n" + REDACT)
    assert (error["error"]["kind"], answer) == ("bad_request", REDACTED)


def test_requests_as_an_editor_saves_them():
    assert served(b"\xef\xbb\xbf" + REDACT + b"\r\n\r\n" + REDACT + b"\r\n") == [REDACTED] * 2


@pytest.mark.parametrize("side", ["subject", "oracle"])
def test_both_commands_answer_pipelined_requests_in_order(tmp_path, side):
    done = command(tmp_path, side, input='{"id": 1, "op": "hello", "args": {}}\n' + REDACT.decode() + "\n")
    greeting, answer = map(json.loads, done.stdout.splitlines())
    jsonschema.validate(greeting, schema.schema())
    assert (done.returncode, answer) == (0, REDACTED)
    assert "memory.redact" in greeting["ok"]["ops"]


def test_the_published_schema_is_current():
    published = (CHECKOUT / "docs" / "protocol.schema.json").read_text()
    assert published == schema.text(), "run: python -m omp_conformance.protocol.schema > docs/protocol.schema.json"


def test_the_page_names_every_operation():
    page = (CHECKOUT / "docs" / "protocol.md").read_text(encoding="utf-8")
    assert [op for op in operations.everything() if f"| `{op}` |" not in page] == []


def test_every_fixed_case_fits_the_schema():
    whole = schema.schema()
    jsonschema.Draft202012Validator.check_schema(whole)
    validator = jsonschema.Draft202012Validator(whole)
    for case in (case for area in operations.area_names() for case in cases.of_area(area)):
        op, ok = case.request.op, case.answer and case.answer.ok
        validator.evolve(schema=whole["$defs"][f"{op}.args"]).validate(case.request.args)
        if ok:
            validator.evolve(schema=whole["$defs"][f"{op}.ok"]).validate(ok)


@pytest.mark.parametrize(
    ("message", "fits"),
    [
        ({"id": 1, "op": "hashline.tag", "args": {"text": ""}}, True),
        ({"id": 1, "ok": {"tag": "5D05"}}, True),
        ({"id": 1, "error": {"kind": "stale", "message": ""}}, True),
        ({"id": 1, "op": "hashline.tag", "args": {}}, False),
        ({"id": 1, "op": "hashline.hash", "args": {}}, False),
        ({"id": 1, "ok": {"tag": 1}}, False),
        ({"id": 1, "error": "stale"}, False),
        ({"ok": {"tag": "5D05"}}, False),
    ],
)
def test_the_schema_tells_messages_apart(message, fits):
    assert jsonschema.Draft202012Validator(schema.schema()).is_valid(message) == fits


def test_a_number_is_the_same_however_it_is_spelt():
    omps = messages.Answer({"data": 111111111111111100})
    assert messages.Answer({"data": 1.111111111111111e17}).agrees_with(omps)
    assert not messages.Answer({"data": 111111111111111111}).agrees_with(omps)
