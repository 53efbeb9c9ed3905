import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests

from omp_conformance.harness import ChatRequest, MoreArguments, Text, Thinking, ToolCall, call, in_turn
from omp_conformance.harness.model_server import ModelServer


@pytest.fixture
def server():
    server = ModelServer()
    yield server
    server.close()


def client():
    session = requests.Session()
    session.trust_env = False
    return session


def post(server, token, text="hello"):
    return client().post(
        f"{server.url}/v1/chat/completions",
        json={"messages": [{"role": "user", "content": text}]},
        headers={"Authorization": f"Bearer {token}"},
        stream=True,
        timeout=10,
    )


def choices(response):
    *events, last = response.text.strip().split("\n\n")
    assert last == "data: [DONE]"
    return [json.loads(event.removeprefix("data: "))["choices"][0] for event in events]


def test_each_chunk_is_one_event(server):
    reply = [Thinking("hm"), Text("so"), ToolCall("a", '{"x":'), MoreArguments("1}"), call("b")]
    channel = server.open_channel(in_turn(reply))
    thinking, text, *calls, end = choices(post(server, channel.token))
    assert (thinking["delta"]["reasoning_content"], text["delta"]["content"]) == ("hm", "so")
    pieces = [choice["delta"]["tool_calls"][0] for choice in calls]
    assert [(p["index"], p["function"]["arguments"]) for p in pieces] == [(0, '{"x":'), (0, "1}"), (1, "{}")]
    assert end["finish_reason"] == "tool_calls"
    assert channel.requests[0].reply == reply
    assert not channel.requests[0].cut.is_set()


def test_a_waiting_model_learns_of_a_cut(server):
    def model(request):
        yield Text("red fox")
        request.cut.wait(10)
        yield Text("too late")

    channel = server.open_channel(model)
    with post(server, channel.token) as response:
        assert b"red fox" in response.raw.readline()
    assert channel.requests[0].cut.wait(10)
    assert channel.requests[0].reply == [Text("red fox")]


def test_requests_are_served_at_once(server):
    both_here = threading.Barrier(2, timeout=10)

    def model(request):
        both_here.wait()
        yield Text(request.text)

    channel = server.open_channel(model)
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda text: choices(post(server, channel.token, text))[0], "ab")
    assert [answer["delta"]["content"] for answer in answers] == ["a", "b"]


def test_the_proxy_refuses_and_records(server):
    proxies = {"http": server.url, "https": server.url}
    assert client().get("http://host.invalid/a", proxies=proxies).status_code == 403
    with pytest.raises(requests.exceptions.ProxyError):
        client().get("https://host.invalid/", proxies=proxies)
    assert server.refused == ["GET http://host.invalid/a", "CONNECT host.invalid:443"]


def test_an_unknown_token_reaches_no_model(server):
    channel = server.open_channel(in_turn())
    assert post(server, "other").status_code == 403
    assert channel.requests == []


def test_results_are_those_of_the_latest_reply_in_the_order_of_its_calls():
    roles = ["developer", "user", "assistant", "tool", "assistant", "tool", "tool"]
    messages = [{"role": r, "content": [{"type": "text", "text": str(n)}]} for n, r in enumerate(roles)]
    messages[4]["tool_calls"] = [{"id": name, "function": {"name": "read", "arguments": ""}} for name in "bc"]
    for number, name in ((3, "a"), (5, "c"), (6, "b")):
        messages[number]["tool_call_id"] = name
    request = ChatRequest({"messages": messages})
    assert (request.system, request.results) == ("0", ["6", "5"])
