"""What our children inherit: never the model's key, and no module of the working folder."""

import contextlib
import os
from collections.abc import Iterator

KEY_VARIABLE = "OMP_CONFORMANCE_API_KEY"

_SAFE_PATH, _OURS = "PYTHONSAFEPATH", "omp-conformance"
_withheld = ""


def withhold_key(given: str | None = None) -> None:
    """Move the key out of the environment, so that no child gets it, whoever starts that child."""
    global _withheld
    _withheld = key() if given is None else given
    os.environ.pop(KEY_VARIABLE, None)


def key() -> str:
    return os.environ.get(KEY_VARIABLE, _withheld).strip()


@contextlib.contextmanager
def for_workers() -> Iterator[None]:
    """Libraries start our workers with `python -c`, which would import a `random.py` of the working folder."""
    os.environ[_SAFE_PATH] = os.environ.get(_SAFE_PATH) or _OURS
    try:
        yield
    finally:
        if os.environ.get(_SAFE_PATH) == _OURS:
            del os.environ[_SAFE_PATH]


def for_subject() -> dict[str, str]:
    """The user's environment. A port in Python may well import from its own folder."""
    ours = {(KEY_VARIABLE, os.environ.get(KEY_VARIABLE)), (_SAFE_PATH, _OURS)}
    return dict(item for item in os.environ.items() if item not in ours)
