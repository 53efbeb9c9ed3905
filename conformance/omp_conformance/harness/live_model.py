"""A real model behind the recording server."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from omp_conformance import environment, urls
from omp_conformance.environment import KEY_VARIABLE

from .chat import ChatRequest, Chunk, Text
from .launch import AgentError

TIMEOUT = 300.0
LOCAL_TIMEOUT = 1800.0
"""For a model on this machine, which may have only a busy processor to read omp's long prompt with."""
PATIENCE = {"PI_STREAM_FIRST_EVENT_TIMEOUT_MS": "0", "PI_STREAM_IDLE_TIMEOUT_MS": "0"}
"""Variables without which omp gives up on a silent model after five minutes, and asks again."""
RETRIES = 4
MOST_WAITED = 120.0
"""Seconds between the tries of one request, all told."""
SHORTEST_SECRET = 8
"""A shorter part of the URL, such as the 1 of `?v=1`, is left in the model's answer."""


@dataclass(frozen=True)
class LiveModel:
    """Forwards an agent's messages to an OpenAI-compatible server, whose base `url` usually ends in /v1.

    The agent's tools are withheld: no real model gets to run a command on this machine, or to search
    for a fact that its prompt lacks. The key is added here, so neither agents nor reports see it.
    """

    url: str
    name: str

    @property
    def timeout(self) -> float:
        """Seconds in which the server must answer."""
        with contextlib.suppress(ValueError):
            if urlsplit(self.url).hostname in ("localhost", "127.0.0.1", "::1"):
                return LOCAL_TIMEOUT
        return TIMEOUT

    def __call__(self, request: ChatRequest) -> Iterator[Chunk]:
        key = environment.key()
        if not (key.isascii() and key.isprintable()):
            raise AgentError(f"{KEY_VARIABLE} holds characters that cannot be sent in a header")
        try:
            parts = urlsplit(self.url)
            path = parts.path.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
            endpoint = parts._replace(path=path).geturl()
            response = _post(endpoint, key, {"model": self.name, "messages": request.body["messages"]}, self.timeout)
        except (requests.RequestException, ValueError) as error:
            raise AgentError(_without({key}, f"cannot reach {urls.hide(self.url)} ({type(error).__name__})")) from None
        answered = _without({key}, f"{urls.hide(endpoint)} answered {response.status_code}")
        if response.status_code in (401, 403):
            # Such replies often quote a part of the key.
            raise AgentError(f"{answered}: check {KEY_VARIABLE}")
        secrets = urls.secrets(self.url) | {str(response.request.headers.get("Authorization", "")).rpartition(" ")[2]}
        if not (answer := _completion(response)).strip():
            wait = response.headers.get("Retry-After")
            said = f"(Retry-After: {wait}) " * bool(wait) + response.text
            raise AgentError(f"{answered} with no completion: {_without(secrets | {key}, said)[:500]}")
        yield Text(_without({one for one in secrets if len(one) >= SHORTEST_SECRET} | {key}, answer))


def _post(endpoint: str, key: str, body: dict[str, object], timeout: float) -> requests.Response:
    """A server that is busy or failing is asked again. Its last response is returned."""
    with requests.Session() as session:
        # The user's proxies and certificates apply, but not their netrc: its password would replace the key.
        settings = session.merge_environment_settings(endpoint, {}, None, None, None)
        session.proxies, session.verify, session.trust_env = settings["proxies"], settings["verify"], False
        if key:
            session.headers["Authorization"] = f"Bearer {key}"
        tries, waited = 0, 0.0
        while True:
            response = session.post(endpoint, json=body, timeout=timeout)
            if (response.status_code != 429 and response.status_code < 500) or tries == RETRIES:
                return response
            try:
                wait = Retry().parse_retry_after(response.headers.get("Retry-After", ""))
            except InvalidHeader:
                wait = 2**tries
            tries, waited = tries + 1, waited + wait
            if waited > MOST_WAITED:
                return response
            time.sleep(wait)


def _completion(response: requests.Response) -> str:
    """Of content in parts, only the text is the answer; a part of another type may be the model's reasoning."""
    try:
        content = response.json()["choices"][0]["message"]["content"]
        if isinstance(content, str):
            return content
        return "".join(part["text"] for part in content if part["type"] in ("text", "output_text"))
    except (ValueError, LookupError, TypeError):
        return ""


def _without(secrets: set[str], text: str) -> str:
    for secret in sorted(filter(None, secrets), key=len, reverse=True):
        text = text.replace(secret, "[key]")
    return text
