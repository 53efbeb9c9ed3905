"""The one table of what differs between omp releases, from 18.2.3 on."""

import re

BASELINE = "18.2.3"
"""The release that the reference follows unless told otherwise. Earlier ones are treated as this one."""

_SINCE = {
    "an edit of a line that was never shown is refused": "18.2.5",
    "project key is lower-cased on Windows": "18.2.9",
    "a rule with a question never fires on the stream": "18.3.4",
    "lookahead-only conditions are tried at the start alone": "18.3.4",
}


def has(omp: str, change: str) -> bool:
    """Whether release `omp` has a change from the table."""
    return _numbers(omp) >= _numbers(_SINCE[change])


def _numbers(version: str) -> tuple[int, ...]:
    match = re.match(r"(\d+)\.(\d+)\.(\d+)", version)
    if not match:
        raise ValueError(f"{version!r} is not an omp version such as {BASELINE}")
    return tuple(map(int, match.groups()))
