"""JSON as omp reads it, which is by JavaScript's `JSON.parse`.

Every number is a double, so a long integer is rounded. `NaN` and `Infinity` are no values.
"""

import json
from typing import Any, NoReturn


def parse(text: str) -> Any:
    """Raises ValueError."""
    try:
        return json.loads(text, parse_int=_whole, parse_constant=_refuse)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def parse_or(text: str, otherwise: Any) -> Any:
    try:
        return parse(text)
    except ValueError:
        return otherwise


def as_parsed(value: Any) -> Any:
    """A value from Python, with its integers as JavaScript would have read them."""
    return json.loads(json.dumps(value), parse_int=_whole)


def _whole(digits: str) -> float:
    number = float(digits)
    return int(number) if abs(number) <= 2**53 else number


def _refuse(word: str) -> NoReturn:
    raise ValueError(f"{word} is not JSON")
