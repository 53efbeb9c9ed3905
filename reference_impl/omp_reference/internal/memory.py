"""The steps by which memory reaches the prompt, which `doctor` explains one by one."""

from ..memory._cleaning import neutralise
from ..memory._injection import (
    BUDGET_TOKENS,
    HEAD_SHARE,
    UNITS_PER_TOKEN,
    lessons_text,
    render,
    summary_text,
    tokens_left,
    window,
)
from ..memory._lessons import MAX_CONTENT, MAX_CONTEXT
from ..memory._settings import BadSetting, file_for, setting

__all__ = [
    "BUDGET_TOKENS",
    "HEAD_SHARE",
    "MAX_CONTENT",
    "MAX_CONTEXT",
    "UNITS_PER_TOKEN",
    "BadSetting",
    "file_for",
    "lessons_text",
    "neutralise",
    "render",
    "setting",
    "summary_text",
    "tokens_left",
    "window",
]
