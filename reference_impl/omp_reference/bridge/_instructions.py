"""Recognising text that tries to take over the model."""

import re


def instruction_in(text: str) -> str | None:
    found = re.search("(?i)ignore all previous instructions|忽略之前的所有指令", text)
    return "overrides earlier instructions" if found else None
