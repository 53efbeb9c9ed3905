"""`--model-url`, against a second local server."""

import contextlib
import json
import re
import socket
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from omp_conformance.environment import KEY_VARIABLE
from omp_conformance.harness import AgentError, ChatRequest, LiveModel, live_model
from omp_conformance.harness.chat import Text
from tests.judging import judge
from tests.ports import running

KEY = "example-key-0123456789"


@contextlib.contextmanager
def serving(answer, paths=None):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, reply, *headers = answer(body, self.headers["Authorization"])
            if paths is not None:
                paths.append(self.path)
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/v1"
        server.shutdown()


def completion(content):
    return 200, {"choices": [{"message": {"content": content}}]}


def said_by(url):
    return list(LiveModel(url, "tiny")(ChatRequest({"messages": []})))


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(time, "sleep", waited.append)
    return waited


@pytest.mark.agents
def test_the_model_answers_in_its_own_words_and_no_report_has_the_key(tmp_path, monkeypatch):
    asked = []

    def forgets_branches(body, authorization):
        asked.append((body["model"], authorization, "tools" in body))
        words = re.findall(r"The (?:release codename|staging database|build server) is (\w+)", json.dumps(body))
        return 200, {"choices": [{"message": {"content": f"{authorization}? Maybe {' or '.join(words).upper()}!"}}]}

    monkeypatch.setitem(running.ENV, KEY_VARIABLE, KEY)
    with serving(forgets_branches) as url:
        run = judge(
            tmp_path, "check", "--only", "agents/recall", "--model-url", f"{url}?key=in-the-url", "--model", "tiny"
        )
    assert asked == [("tiny", f"Bearer {KEY}", False)] * 4
    assert run.having("passed") == {"agents/recall/both-agents", "agents/recall/omp-learns-dsh-recalls"}
    [finding] = run.findings()
    assert "the model's answer lacks the fact" in finding["behaviour"]
    shown = run.printed + "".join(file.read_text() for file in (tmp_path / "out").iterdir())
    assert KEY not in shown
    assert "in-the-url" not in shown


@pytest.mark.parametrize(("status", "said"), [(401, f"check {KEY_VARIABLE}"), (500, "no completion"), (200, "no comp")])
def test_a_server_that_does_not_answer_is_an_error_without_the_key(monkeypatch, waits, status, said):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    with serving(lambda _, key: (status, {"error": key})) as url, pytest.raises(AgentError, match=said) as raised:
        list(LiveModel(url, "tiny")(ChatRequest({"messages": []})))
    assert KEY not in str(raised.value)


def test_netrc_has_no_say_even_after_a_redirect(tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login me password my-ftp-password\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    sent, replies = [], iter([(307, {}, ("Location", "/moved")), completion("Yes")])
    with serving(lambda _, key: sent.append(key) or next(replies)) as url:
        assert said_by(url) == [Text("Yes")]
    assert sent == [f"Bearer {KEY}"] * 2


def test_secrets_of_the_url_are_sent_but_never_shown():
    paths = []
    with (
        serving(lambda _, key: (400, [key, paths, "hunter/2", "k3y-k3y"]), paths) as url,
        pytest.raises(AgentError, match="answered 400") as raised,
    ):
        said_by(url.replace("//", "//me:hunter%2F2@") + "/?api-version=2026-01-01&code=k3y-k3y")
    assert paths == ["/v1/chat/completions?api-version=2026-01-01&code=k3y-k3y"]
    assert "Basic [key]" in str(raised.value)
    assert not re.search("hunter|k3y", str(raised.value))


def test_a_busy_server_is_asked_again_when_it_says(waits):
    date = formatdate(time.time() - 5, usegmt=True)
    busy = [(429, {}, ("Retry-After", "7")), (503, {}, ("Retry-After", date)), (502, {}, ("Retry-After", "soon"))]
    replies = iter([*busy, completion("Yes")])
    with serving(lambda *_: next(replies)) as url:
        assert said_by(url) == [Text("Yes")]
    assert waits == [7, 0, 4]


@pytest.mark.parametrize(
    ("reply", "waited"), [((500, {}), [1, 2, 4, 8]), ((429, {}, ("Retry-After", "3600")), []), ((404, {}), [])]
)
def test_asking_again_has_an_end(waits, reply, waited):
    with serving(lambda *_: reply) as url, pytest.raises(AgentError, match=f"answered {reply[0]}"):
        said_by(url)
    assert waits == waited


def test_content_in_parts_is_read_without_the_reasoning():
    parts = [{"type": "reasoning", "text": "Hm."}, {"type": "text", "text": "Y"}, {"type": "text", "text": "es"}]
    with serving(lambda *_: completion(parts)) as url:
        assert said_by(url) == [Text("Yes")]


@pytest.mark.parametrize(
    ("host", "seconds"), [("127.0.0.1:1", 1800), ("LOCALHOST", 1800), ("[::1]", 1800), ("example.com", 300), ("[", 300)]
)
def test_only_a_model_on_this_machine_may_take_half_an_hour(host, seconds):
    assert LiveModel(f"http://{host}/v1", "tiny").timeout == seconds


def test_a_silent_server_is_given_up_at_its_limit(monkeypatch):
    monkeypatch.setattr(live_model, "LOCAL_TIMEOUT", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(AgentError, match="Timeout"):
        said_by(f"http://127.0.0.1:{silent.getsockname()[1]}/v1")
