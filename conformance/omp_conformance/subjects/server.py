"""Serving a subject over the protocol."""

import codecs
from collections.abc import Callable
from typing import BinaryIO

from omp_conformance.protocol import messages, operations
from omp_conformance.protocol.messages import BAD_REQUEST, INTERNAL, UNKNOWN_OP, Answer, Request, Subject
from omp_oracle.errors import SetupError


def serve(subject: Subject, offered: Callable[[], list[str]], requests: BinaryIO, answers: BinaryIO) -> None:
    """Answer each line until the input ends. A bad line gets an error, and the next one is served."""
    while text := requests.readline(messages.MAX_LINE):
        if len(text) == messages.MAX_LINE and not text.endswith(b"\n"):
            while (rest := requests.readline(2**20)) and not rest.endswith(b"\n"):
                pass
            number, answer = None, _bad(f"the line is over {messages.MAX_LINE >> 20} MiB")
        elif text.strip():
            number, answer = _answer(subject, offered, text)
        else:
            continue
        answers.write(messages.line({"id": number, **answer.to_json()}))
        answers.flush()


def _answer(subject: Subject, offered: Callable[[], list[str]], text: bytes) -> tuple[object, Answer]:
    try:
        message = messages.parse(text.removeprefix(codecs.BOM_UTF8))
    except ValueError as error:
        return None, _bad(f"the line is not JSON: {error}")
    if not isinstance(message, dict):
        return None, _bad("a request is an object with `id`, `op` and `args`")
    number, op, args = message.get("id"), message.get("op"), message.get("args", {})
    if not isinstance(op, str):
        return number, _bad("`op` must be a string")
    if op == "hello":
        return number, Answer({"protocol": messages.VERSION, "name": subject.name, "ops": offered()})
    operation = operations.find(op)
    if operation is None:
        return number, Answer(kind=UNKNOWN_OP, message=f"there is no operation {op}")
    if problem := operation.problem(args):
        return number, _bad(problem)
    try:
        return number, subject.ask(Request(op, args))
    except SetupError as error:
        return number, Answer(kind=INTERNAL, message=str(error))


def _bad(message: str) -> Answer:
    return Answer(kind=BAD_REQUEST, message=message)
