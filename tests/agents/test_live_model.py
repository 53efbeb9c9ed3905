"""`--model-url`, against a second local server."""

import contextlib
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from omp_conformance.environment import KEY_VARIABLE
from omp_conformance.harness import AgentError, ChatRequest, LiveModel
from tests.judging import judge
from tests.ports import running

KEY = "example-key-0123456789"


@contextlib.contextmanager
def serving(answer):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, reply = answer(body, self.headers["Authorization"])
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


@pytest.mark.agents
def test_the_model_answers_in_its_own_words_and_no_report_has_the_key(tmp_path, monkeypatch):
    asked = []

    def forgets_branches(body, authorization):
        asked.append((body["model"], authorization, "tools" in body))
        words = re.findall(r"The (?:release codename|staging database|build server) is (\w+)", json.dumps(body))
        return 200, {"choices": [{"message": {"content": f"{authorization}? Maybe {' or '.join(words).upper()}!"}}]}

    monkeypatch.setitem(running.ENV, KEY_VARIABLE, KEY)
    with serving(forgets_branches) as url:
        run = judge(tmp_path, "check", "--only", "agents/recall", "--model-url", url, "--model", "tiny")
    assert asked == [("tiny", f"Bearer {KEY}", False)] * 4
    assert run.having("passed") == {"agents/recall/both-agents", "agents/recall/omp-learns-dsh-recalls"}
    [finding] = run.findings()
    assert "the model's answer lacks the fact" in finding["behaviour"]
    assert KEY not in run.printed + "".join(file.read_text() for file in (tmp_path / "out").iterdir())


@pytest.mark.parametrize(("status", "said"), [(401, f"check {KEY_VARIABLE}"), (500, "no completion"), (200, "no comp")])
def test_a_server_that_does_not_answer_is_an_error_without_the_key(monkeypatch, status, said):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with serving(lambda _, key: (status, {"error": key})) as url, pytest.raises(AgentError, match=said) as raised:
        list(LiveModel(url, "tiny")(ChatRequest({"messages": []})))
    assert KEY not in str(raised.value)
