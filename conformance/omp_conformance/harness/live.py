"""A real model behind the recording server."""

from collections.abc import Iterator
from dataclasses import dataclass

import requests

from omp_conformance import environment
from omp_conformance.environment import KEY_VARIABLE

from .chat import ChatRequest, Chunk, Text
from .launch import AgentError

TIMEOUT = 300.0


@dataclass(frozen=True)
class LiveModel:
    """Forwards an agent's messages to an OpenAI-compatible server, whose base `url` usually ends in /v1.

    The agent's tools are withheld: no real model gets to run a command on this machine, or to search
    for a fact that its prompt lacks. The key is added here, so neither agents nor reports see it.
    """

    url: str
    name: str

    def __call__(self, request: ChatRequest) -> Iterator[Chunk]:
        key = environment.key()
        if not (key.isascii() and key.isprintable()):
            raise AgentError(f"{KEY_VARIABLE} holds characters that cannot be sent in a header")

        def hide(text: str) -> str:
            return text.replace(key, "[key]") if key else text

        endpoint = self.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        try:
            response = requests.post(
                endpoint,
                json={"model": self.name, "messages": request.body["messages"]},
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=TIMEOUT,
            )
        except requests.RequestException as error:
            raise AgentError(hide(f"cannot reach {endpoint} ({type(error).__name__})")) from None
        if response.status_code in (401, 403):
            # Such replies often quote a part of the key.
            raise AgentError(hide(f"{endpoint} answered {response.status_code}: check {KEY_VARIABLE}"))
        try:
            answer = response.json()["choices"][0]["message"]["content"]
        except (ValueError, LookupError, TypeError):
            answer = None
        if not isinstance(answer, str) or not answer.strip():
            said = hide(f"{endpoint} answered {response.status_code} with no completion: {response.text}")
            raise AgentError(said[:600]) from None
        yield Text(hide(answer))
