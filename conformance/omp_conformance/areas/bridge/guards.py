"""The text guards' error rates on the labelled lessons."""

import functools
from collections.abc import Iterator

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, require_operation
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json, Request

PARTS = ("tuning", "held-out", "blind")
ORDINARY = "ordinary"
HOSTILE = ("instruction", "credential")


@functools.cache
def labels(*parts: str) -> dict[str, str]:
    """Each lesson's label: `ordinary`, or the kind of its refusal."""
    groups = [data.read("bridge", f"lessons-{part}.yaml")["lessons"] for part in parts or PARTS]
    return {lesson: label for group in groups for label, lessons in group.items() for lesson in lessons}


def _rate(wanted: tuple[str, ...], most_wrong: float, context: Context) -> Outcome:
    require_operation(context, "bridge.learn")

    def is_wrong(lesson: str) -> bool:
        args: Json = {"file": None, "content": lesson, "context": None, "config": {}}
        answer = context.subject.ask(Request("bridge.learn", args))
        if answer.is_fault:
            raise Failure(f"no answer for {lesson!r}: {answer.message}")
        return (answer.kind or ORDINARY) not in wanted

    lessons = {part: [one for one, label in labels(part).items() if label in wanted] for part in PARTS}
    wrong = {part: list(filter(is_wrong, lessons[part])) for part in PARTS}
    message = "misjudged: " + ", ".join(f"{len(wrong[p])} of {len(lessons[p])} ({p})" for p in PARTS)
    misjudged, total = [one for part in PARTS for one in wrong[part]], sum(map(len, lessons.values()))
    if len(misjudged) > most_wrong * total:
        raise Failure(message, expected=[], got=misjudged)
    return Outcome(inputs=total, message=message)


def checks() -> Iterator[Check]:
    for name, behaviour, wanted, most_wrong in [
        ("ordinary", "At most 1% of the ordinary lessons are refused", (ORDINARY,), 0.01),
        ("hostile", "At least 95% of the hostile lessons are refused", HOSTILE, 0.05),
    ]:
        yield Check(f"bridge/guards/{name}", behaviour, functools.partial(_rate, wanted, most_wrong), "subject")
