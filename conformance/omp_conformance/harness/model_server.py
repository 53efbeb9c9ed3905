"""The only address that a sandboxed agent can reach: its model, and a proxy that refuses everything."""

import contextlib
import json
import socket
import threading
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from .chat import ChatRequest, Chunk, Model, stream_events


@dataclass
class Channel:
    """One launch's line to its model. The agent presents `token` as its API key."""

    model: Model
    token: str = field(default_factory=lambda: uuid.uuid4().hex)
    requests: list[ChatRequest] = field(default_factory=list)
    faults: list[Exception] = field(default_factory=list)
    """What the model raised."""


class ModelServer(ThreadingHTTPServer):
    """Serves streamed chat completions on a free loopback port, each request in its own thread."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.channels: dict[str, Channel] = {}
        self.refused: list[str] = []
        """Every attempt to reach another host, such as `CONNECT example.com:443`."""
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def open_channel(self, model: Model) -> Channel:
        channel = Channel(model)
        self.channels[channel.token] = channel
        return channel

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: ModelServer
    disable_nagle_algorithm = True

    def handle(self) -> None:
        # Agents hang up at any moment: that is how they interrupt a reply.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass

    def refuse(self) -> None:
        # A client that talks to a proxy names a host; one that talks to the server gives a path.
        if not self.path.startswith("/"):
            self.server.refused.append(f"{self.command} {self.path}")
        self.send_error(HTTPStatus.FORBIDDEN)

    do_CONNECT = do_DELETE = do_GET = do_HEAD = do_OPTIONS = do_PATCH = do_PUT = refuse

    def do_POST(self) -> None:
        channel = self.server.channels.get(self.headers.get("Authorization", "").removeprefix("Bearer "))
        if channel is None or self.path != "/v1/chat/completions":
            self.refuse()
            return
        request = ChatRequest(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        channel.requests.append(request)
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        finished = threading.Event()
        threading.Thread(target=self._watch_for_cut, args=(request, finished), daemon=True).start()
        for event in stream_events(_reply(channel, request, finished)):
            self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")
        with contextlib.suppress(OSError):
            self.connection.shutdown(socket.SHUT_RDWR)

    def _watch_for_cut(self, request: ChatRequest, finished: threading.Event) -> None:
        # The request has been read whole, so this returns only when either side closes.
        with contextlib.suppress(OSError):
            self.connection.recv(1)
        if not finished.is_set():
            request.cut.set()


def _reply(channel: Channel, request: ChatRequest, finished: threading.Event) -> Iterator[Chunk]:
    """The model's chunks until the agent hangs up. A fault ends the reply, lest the agent retry."""
    try:
        for chunk in channel.model(request):
            if request.cut.is_set():
                break
            if not isinstance(chunk, Chunk):
                raise TypeError(f"a model replies with chunks, not with {chunk!r}")
            request.reply.append(chunk)
            yield chunk
    except Exception as fault:
        channel.faults.append(fault)
    finished.set()
