"""The plugin's options. `plugin/options.json` is their one table; the JavaScript reads it too."""

import functools
import json
import os
import re
from collections.abc import Mapping
from typing import Any

PLUGIN_FOLDER = os.path.join(os.path.dirname(__file__), "plugin")

Options = Mapping[str, Any]
"""Every option, by its name in dsh's configuration."""


class BadOptions(ValueError):
    """An option is unknown, or has a value that it cannot have."""


def settle(config: Mapping[str, object] | None = None) -> Options:
    """The options with their defaults."""
    config = config or {}
    if problems := [problem for name, value in config.items() if (problem := _problem(name, value))]:
        raise BadOptions("; ".join(problems))
    return {name: config.get(name, row["default"]) for name, row in table().items()}


def _problem(name: str, value: object) -> str | None:
    row = table().get(name)
    if row is None:
        return f"unknown option {name} (known: {', '.join(table())})"
    if isinstance(value, list):
        fits = all(isinstance(item, str) for item in value)
    else:
        fits = bool(re.fullmatch(row.get("pattern", ".*"), str(value)))
    if type(value) is not type(row["default"]) or not fits:
        return f"option {name} must be {row['must']}, not {json.dumps(value, default=str)}"
    return None


@functools.cache
def table() -> dict[str, Any]:
    with open(os.path.join(PLUGIN_FOLDER, "options.json"), "rb") as file:
        return dict(json.load(file))
