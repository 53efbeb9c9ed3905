"""Masking the credentials in omp's files on their way to the model, which may be another provider's than omp's."""

import re

from .. import memory
from ..memory._redaction import MASK as OMP_MASK
from ._credentials import as_searched, credential_in, credentials_in

MASK = "[MASKED]"
"""Not omp's own mark, so that what the bridge masked can be counted in whatever is shown."""

_KEY_BLOCK = (
    r"(PRIVATE KEY(?: BLOCK)?-----)"
    r"(?:(?=[^-]{0,200}?[A-Za-z0-9+/]{20}|\s*Proc-Type)(?:(?!-----).){1,20000}+(?=-----END)"
    r"|(?:(?:\s|\\n){0,9}[A-Za-z0-9+/=]{20,}+)+)"
)
_LONG_WORD = re.compile(r"[\w-][\w.-]{14,}", re.ASCII)
_END_OF_A_NAME = r"(?<=[a-z])[prs]k(?=[-_])"
"""omp finds its keyword `rk` in `work_internationalization`, which is no token."""
_STRETCH = 4000
_LONGEST_VALUE = 190
"""The guard stops reading a value at about this length, so more of it may follow."""


def without_key_blocks(text: str) -> str:
    """A private key spans lines, so it is masked before the text is taken apart."""
    return re.sub(_KEY_BLOCK, rf"\1{MASK}", text, flags=re.DOTALL) if "PRIVATE KEY" in text else text


def masked(line: str) -> str:
    """The line less the tokens that omp redacts in a lesson, and the values for which `learn` would refuse it."""
    line = _LONG_WORD.sub(_without_token, line)
    if len(line) > _STRETCH:
        # The time is that of the values times the text. The last pass finds just those that lay across two stretches.
        line = "".join(map(_without_values, re.findall(rf"(?s)\s*\S.{{0,{_STRETCH}}}\S*|\s+", line)))
    return _without_values(line)


def _without_values(line: str) -> str:
    values = {value for _, value in credentials_in(line)}
    if not values:
        return line
    pattern = "|".join(map(_occurrence, sorted(values, key=len, reverse=True)))
    # Markup or wide letters may break up a value in the line as it stands.
    for text in (line, as_searched(line)):
        if not credential_in(text := re.sub(pattern, MASK, text, flags=re.ASCII)):
            return text
    return MASK


def _without_token(match: re.Match[str]) -> str:
    word = match[0]
    if (redacted := memory.redact(word)) == word:
        return word
    other = re.sub(_END_OF_A_NAME, "zz", word)
    return word if memory.redact(other) == other else redacted.replace(OMP_MASK, MASK)


def _occurrence(value: str) -> str:
    """A short value, such as `test`, is not masked inside other words."""
    if len(value) >= _LONGEST_VALUE:
        return re.escape(value) + r"[^\s\"'`]*"
    return re.escape(value) if len(value) >= 8 else rf"(?:(?<![^\W_])|(?<=-p)){re.escape(value)}(?![^\W_])"
