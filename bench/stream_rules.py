"""Whether the stream monitor keeps up with a long reply that arrives in small chunks."""

import contextlib
import functools
import json
import random

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol.messages import Request

from ._timing import in_turns, report

_ORDINARY = [
    ".*TODO.*", r"[\s\S]*x", r"\w+\s*=", r"(?:.|\n)*y", r"(?=[\s\S]*dog)(?=[\s\S]*cat)", r"(?<=\bdog.*)(?<!a )cat\b",
    r"(?:(?!dog).)*cat", r"(?i)\b(?:the|a)\b.{0,200}\bcat$", r"(\w+\s?)+!",
]  # fmt: skip
_WORDS = ["the", "a", "quick", "brown", "dog", "jumps", "over", "it,", "again.", "done.\n"]


def _request(patterns: list[str], size: int) -> Request:
    """One reply in chunks of 16 characters, which no pattern matches."""
    text = " ".join(random.Random(0).choices(_WORDS, k=size))[:size]
    events = [{"text": text[start : start + 16]} for start in range(0, size, 16)]
    files = [f"---\ncondition: {json.dumps(pattern)}\n---\nObey.\n" for pattern in patterns]
    rules = [{"name": f"r{index}", "text": file} for index, file in enumerate(files)]
    replies = [{"resume": False, "events": events}]
    return Request("ttsr.session", {"rules": rules, "settings": {}, "agent": "main", "cwd": "/", "replies": replies})


def main() -> bool:
    words = [f"word{index}" for index in range(len(_ORDINARY))]
    doubled = [r"\b(\w+)\s+\1\1\b"]
    requests = [_request(patterns, size) for patterns in (_ORDINARY, doubled) for size in (5_000, 50_000)]
    requests.append(_request(words, 50_000))
    with contextlib.closing(Context(Settings())) as context:
        for request in requests:
            answer = context.subject.ask(request)
            assert answer.ok and answer.ok["replies"][0]["cut_at"] is None
        short, long, doubled_short, doubled_long, plain = in_turns(
            *(functools.partial(context.subject.ask, request) for request in requests)
        )
    comparisons = [
        ("nine ordinary patterns, 50 KB against 5 KB", long, short, 15),
        ("the same against nine plain words, on 50 KB", long, plain, 3),
        ("a backreference, 50 KB against 5 KB", doubled_long, doubled_short, 15),
    ]
    met = [
        report(what, one / other, f"{1000 * one:.0f} and {1000 * other:.0f} ms", at_most=limit)
        for what, one, other, limit in comparisons
    ]
    return all(met)
