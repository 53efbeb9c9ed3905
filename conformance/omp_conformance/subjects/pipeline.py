"""Sending many requests before the first is answered, so that a subject never waits for the next."""

from collections.abc import Generator, Sequence
from typing import Protocol, runtime_checkable

from omp_conformance.protocol.messages import Answer, Request, Subject


class OneAtATime(Exception):
    """The pipeline is given up, and none of its answers counts. Each request is to be asked again alone."""


@runtime_checkable
class Pipelined(Protocol):
    def pipeline(self, requests: Sequence[Request]) -> Generator[Answer, None, None]:
        """The answers to requests of one operation, in order. Nothing else may be asked until it ends or is closed."""


def answers(subject: Subject, requests: Sequence[Request]) -> Generator[Answer, None, None]:
    if isinstance(subject, Pipelined):
        return subject.pipeline(requests)
    return (subject.ask(request) for request in requests)
