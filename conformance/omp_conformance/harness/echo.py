"""How far omp has read each of the model's replies, from the events that `omp -p --mode json` prints.

A server alone cannot tell where a stream was cut: by the time the hang-up reaches it, it has sent more. So the model
sends a chunk only when omp has echoed the one before. omp tries its stream rules on a piece before it reads from the
network again, so the last piece that it echoes is the one that it cut at, however slow the machine is.
"""

import itertools
import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from .chat import Chunk, ToolCall
from .launch import Launch

FLAGS = ("--mode", "json")


@dataclass
class Heard:
    """One reply, as omp tells of it."""

    length: int = 0
    aborted: bool = False
    reason: str = ""

    def count(self, chunks: Sequence[Chunk]) -> int:
        """How many of the reply's chunks omp has read."""
        return sum(start < self.length for start in itertools.accumulate(map(_length, chunks[:-1]), initial=0))


class Echo:
    """Replies are numbered from 0 within a launch. Another thread must be in `launch.wait`, which reads the output."""

    def __init__(self, launch: Launch) -> None:
        self._lines = launch.lines()
        self._lock = threading.Lock()
        self._replies = [Heard()]
        """The last is not over yet."""

    def paced(self, number: int, chunks: Iterable[Chunk]) -> Iterator[Chunk]:
        """A reply's chunks, each once omp has heard the one before."""
        start = 0

        def reached() -> bool:
            # Any of the chunk will do: omp holds back an end that may begin a tag or a fence, such as `<`.
            return self._is_over(number) or self._replies[-1].length > start

        for chunk in chunks:
            yield chunk
            if _length(chunk):
                self._read_until(reached)
            start += _length(chunk)

    def heard(self, number: int) -> Heard:
        """Waits for the reply to be over."""
        self._read_until(lambda: self._is_over(number))
        return self._replies[min(number, len(self._replies) - 1)]

    def last(self) -> Heard:
        """Waits for omp to end."""
        self._read_until(lambda: False)
        return self._replies[-2:][0]

    def _is_over(self, number: int) -> bool:
        return number < len(self._replies) - 1

    def _read_until(self, enough: Callable[[], bool]) -> None:
        with self._lock:
            while not enough() and (line := next(self._lines, None)) is not None:
                match json.loads(line) if line.startswith('{"type":"message_') else None:
                    case {"type": "message_update", "assistantMessageEvent": {"delta": str(text)}}:
                        self._replies[-1].length += len(text)
                    case {"type": "message_end", "message": {"role": "assistant", **message}}:
                        self._replies[-1].aborted = message.get("stopReason") == "aborted"
                        self._replies[-1].reason = str(message.get("errorMessage", ""))
                        self._replies.append(Heard())


def _length(chunk: Chunk) -> int:
    return len(chunk.arguments if isinstance(chunk, ToolCall) else chunk.text)
