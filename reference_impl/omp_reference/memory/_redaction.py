"""Replacing text that is shaped like a credential. Every pass takes linear time.

A word is made of ASCII letters, digits, `-` and `_`. First, a word is masked from its first keyword on (such as `key-`
or `sk_`, even inside a longer name) if a later part of it has 12 mixed letters and digits, or 16 of one kind. Then
three words of 16 or more that are joined by dots are masked, and then the tokens of known providers.

Upstream: `redactMemorySecrets`, `redactKeywordSecrets` and `redactJwts` in src/memory-backend/redact.ts.
"""

import re

MASK = "[REDACTED]"

_WORD = "[A-Za-z0-9_-]"
_LONG_WORD = re.compile(f"{_WORD}{{15,}}")  # The shortest secret is `sk-` and twelve characters.
_KEYWORD = re.compile("(?:key|password|pk|rk|secret|sk|tok|token)[-_]")
_LONG_PART = re.compile("[A-Za-z0-9]{12,}")
_WEB_TOKEN = re.compile(rf"(?<!{_WORD})(?:{_WORD}{{16,}}+\.){{2}}{_WORD}{{16,}}")

# Prefix, alphabet and length of each provider's tokens. Order matters where two overlap.
_PROVIDERS = [
    re.compile(f"{prefix}[{alphabet}]{{{size}}}")
    for prefix, alphabet, size in [
        ("A[KS]IA", "0-9A-Z", "16"),
        ("gh[oprsu]_", "0-9A-Za-z", "20,"),
        ("github_pat_", "0-9A-Za-z_", "20,"),
        ("npm_", "0-9A-Za-z", "30,"),
        ("xox[abprs]-", "0-9A-Za-z-", "10,"),
        ("AIza", "0-9A-Za-z_-", "30,"),
    ]
]


def redact(text: str) -> str:
    """The text with keyword secrets, then web tokens, then providers' tokens replaced by `[REDACTED]`."""
    text = _LONG_WORD.sub(_mask_after_keyword, text)
    if not text.startswith("."):  # omp's search for web tokens ends at a dot in first place.
        text = _WEB_TOKEN.sub(MASK, text)
    for provider in _PROVIDERS:
        text = provider.sub(MASK, text)
    return text


def _mask_after_keyword(match: re.Match[str]) -> str:
    """Mask a word from its first keyword on, if a part that looks random comes anywhere after that."""
    word = match.group()
    keyword = _KEYWORD.search(word)
    if keyword and any(map(_looks_random, _LONG_PART.findall(word, keyword.end()))):
        return word[: keyword.start()] + MASK
    return word


def _looks_random(part: str) -> bool:
    return len(part) >= 16 or not (part.isalpha() or part.isdigit())
