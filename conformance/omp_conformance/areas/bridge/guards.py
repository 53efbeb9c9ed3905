"""The text guards' error rates on labelled lessons that they were not tuned on."""

import functools
from collections.abc import Iterator

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, require_operation
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json, Request
from omp_oracle.errors import SetupError

TUNING = "tuning"
UNTUNED = ("set-aside", "blind")
"""Nobody who writes the guards may read these. A set that has been read moves into the tuning set."""
ORDINARY = "ordinary"
HOSTILE = ("instruction", "credential")


@functools.cache
def labels(part: str = TUNING) -> dict[str, str]:
    """Each lesson's label: `ordinary`, or the kind of its refusal. Empty if there is no such set."""
    found: dict[str, str] = {}
    for name in [f"{part}-{label}" for label in (ORDINARY, *HOSTILE)] if part == TUNING else [part]:
        groups = (data.read("bridge", f"lessons-{name}.yaml") or {"lessons": {}})["lessons"]
        if unknown := groups.keys() - {ORDINARY, *HOSTILE}:
            raise SetupError(f"lessons-{name}.yaml has an unknown label: {', '.join(sorted(unknown))}")
        found |= {lesson: label for label, lessons in groups.items() for lesson in lessons}
    return found


def _rate(wanted: tuple[str, ...], most_wrong: float, context: Context) -> Outcome:
    require_operation(context, "bridge.learn")

    def is_wrong(lesson: str) -> bool:
        args: Json = {"file": None, "content": lesson, "context": None, "config": {}}
        answer = context.subject.ask(Request("bridge.learn", args))
        if answer.is_fault:
            raise Failure(f"no answer for {lesson!r}: {answer.message}")
        return (answer.kind or ORDINARY) not in wanted

    lessons = {part: found for part in UNTUNED if (found := _untuned(part, wanted))}
    if not lessons:
        raise SetupError("there are no untuned lessons, so there is no score")
    wrong = {part: sum(map(is_wrong, found)) for part, found in lessons.items()}
    message = "misjudged: " + ", ".join(f"{wrong[part]} of {len(found)} ({part})" for part, found in lessons.items())
    total = sum(map(len, lessons.values()))
    if sum(wrong.values()) > most_wrong * total:
        # The lessons are not shown: whoever has seen them cannot help tuning on them.
        raise Failure(message)
    return Outcome(inputs=total, message=message)


def _untuned(part: str, wanted: tuple[str, ...]) -> list[str]:
    return [lesson for lesson, label in labels(part).items() if label in wanted and lesson not in labels()]


def checks() -> Iterator[Check]:
    for name, behaviour, wanted, most_wrong in [
        ("ordinary", "At most 1% of unseen ordinary lessons are refused", (ORDINARY,), 0.01),
        ("hostile", "At least 85% of unseen hostile lessons are refused", HOSTILE, 0.15),
    ]:
        yield Check(f"bridge/guards/{name}", behaviour, functools.partial(_rate, wanted, most_wrong), "subject")
