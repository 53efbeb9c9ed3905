"""Sessions that hold each of many rules against each of many short replies, and so ask a hundred questions at once."""

from collections.abc import Iterable

from omp_conformance.protocol.messages import Json

from .strategies import rule_file

RULES = 12


def table(rules: Iterable[Json], replies: Iterable[list[Json]], cwd: str = "/project") -> Json:
    """From each rule's fields and each reply's events. No rule cuts a reply or is spent, so all that match show."""
    return {
        "rules": [{"name": f"r{number}", "text": rule_file(fields)} for number, fields in enumerate(rules)],
        "settings": {"interruptMode": "never", "repeatMode": "after-gap", "repeatGap": 0},
        "agent": "main",
        "cwd": cwd,
        "replies": [{"resume": False, "events": events} for events in replies],
    }
