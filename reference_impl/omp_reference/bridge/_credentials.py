"""Recognising credentials that omp's redaction leaves in clear. This is a heuristic, like `_instructions`.

The name of a credential is ordinary, and so is a variable or a placeholder in its place. Only a literal counts.
"""

import re
import unicodedata
from collections.abc import Iterator

from .. import memory

_ACCOUNT = "db|sql|smtp|mail|ftp|redis|admin|user|root"
_PASSWORD = rf"pass(?:word|wd|phrase)|(?<![a-z])pwd|(?-i:_PASS)|(?:{_ACCOUNT})_pass|密[码碼]|口令"
_KEY = r"secret|token|(?:api|access|secret|private|signing|auth)[-_ ]?key|密[钥鑰]|令牌"
_VALUE = r"""(?:["'“](?P<quoted>[^"'”\n]{1,200})["'”]|(?P<bare>[!#-&(-+\--:<-~]{1,200}))"""
_SAYS = r"""(?:["']| (?:for|of|on|to)(?: [\w.@-]{1,40}){1,4}?)?(?P<link>=| ?(?::=?|=>?|是|[为為]) ?| is )"""

_PRIVATE_KEY = r"(?i)PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n){0,9}(?:Proc-Type|[a-z0-9+/]{20})"

# What is found, the pattern that finds its value, and the least length of a value that is no password.
_SHAPES = [
    ("a password in a URL", r"://[^\s/:@]{0,100}:(?P<bare>[^\s/@]{1,200})(?P<link>@)[\w\[]", 0),
    ("a password", rf"(?:{_PASSWORD}){_SAYS}{_VALUE}", 0),
    ("a password", rf"(?:pass(?:word|phrase)|storepass)(?: to| was| is now)?(?P<link> ){_VALUE}", 0),
    ("a password", rf"(?:密[码碼]|口令)(?:[^\s,。]{{0,4}}?[改设][成为為]|用)?(?P<link> ){_VALUE}", 0),
    ("a password", rf"\buse(?P<link> ){_VALUE} as the (?:\w+ )?password", 0),
    ("a password", rf"\b(?:login|credentials|account)(?: is| are|:) [\w.@-]{{1,100}}(?P<link> ?/ ?){_VALUE}", 0),
    ("a password", rf"\b(?:sshpass -p|redis-cli (?:.{{0,200}}? )?-a)(?P<link> ?){_VALUE}", 0),
    ("a password", rf"\bcurl .{{0,200}}?(?:-u|--user) [\w.@-]{{1,100}}(?P<link>:){_VALUE}", 0),
    ("a password", rf"\bmysql\w* (?:.{{0,200}}? )?(?P<link>(?-i:-p)){_VALUE}", 0),
    ("a bearer token", r"(?:bearer|authorization: ?(?:basic|token)) (?P<bare>[\w.~+/=-]{1,200})", 12),
    ("a key or token", rf"(?:{_KEY}){_SAYS}{_VALUE}", 12),
    ("a key or token", rf"(?:{_KEY})(?P<link> ){_VALUE}", 24),
    ("a key or token", r"(?-i:(?:TOKEN|SECRET|KEY|PASSWORD)[-_])(?P<bare>[a-z0-9]{1,200})", 12),
]

_STAND_IN = (
    r"[$%{(\[=*]|\.\.\.|~?/|\.{1,2}/|\w+://|(?:your|my|the|some)[-_][a-z_-]*$|.*(?:xxx|\*\*\*|redacted|placeholder)"
    r"|[a-z_][\w.]*[(\[]|[a-z_]+(?:\.[a-z_]\w*)+$|[a-z]+(?:_[a-z]+)+$"
    r"|(?-i:[A-Z]+(?:_[A-Z0-9]+)+$)"
    r"|(?:[a-z]+[-_]?)?(?:pass(?:word|wd|phrase)?|pwd?|secret|token)$"
    r"|(?:true|false|none|null|nil|undefined|required|optional|string|str|value|yes|no|on|off)$"
)
_TERM = r"(?:(?:base|sha|md|argon|pbkdf|aes|utf|rsa|oauth|pkcs)-?\d+[a-z]*|1password|\d+)(?:-[a-z]+)*$"
_FLAGS = re.IGNORECASE | re.ASCII


def credential_in(text: str) -> str | None:
    """The kind of credential that is left once omp has cleaned the text, never its value; else None."""
    return next((kind for kind, _ in credentials_in(text)), None)


def as_searched(text: str) -> str:
    # Cleaning drops the brackets that mark a placeholder.
    text = re.sub(r"(?<=[=: \"'])<[A-Za-z _-]{1,40}>", "$placeholder", text)
    text = re.sub(r"(?<!\*)\*\*(?!\*)", "", text)  # Markdown's bold.
    return unicodedata.normalize("NFKC", memory.clean(text))


def credentials_in(text: str) -> Iterator[tuple[str, str]]:
    """The kind and the value of each, as it stands in `as_searched(text)`. A private key's value is all the rest."""
    text = as_searched(text)
    if key := re.search(_PRIVATE_KEY, text):
        yield "a private key", text[key.start() :]
    for kind, pattern, least in _SHAPES:
        for match in re.finditer(pattern, text, _FLAGS):
            parts = match.groupdict()
            value = (parts.get("quoted") or parts["bare"]).rstrip(".)")
            if value.isascii() and not re.match(_STAND_IN, value, _FLAGS):
                # After a colon or "is" comes prose, more often than not.
                loose = parts.get("link") == " "
                assigned = (bool(parts.get("quoted")) and not loose) or parts.get("link") in ("=", "@", "-p")
                if loose and re.fullmatch(r"[\d.,-]+|[#@].*|[a-z]+\d?(?:[-_/.][a-z]+\d?)+|0x\w+", value):
                    continue  # After a mere space: a count, a selector, a name or an address.
                if _is_random(value, least) if least else _is_password(value, assigned):
                    yield kind, value


def _is_password(value: str, assigned: bool) -> bool:
    if assigned:
        return len(value) >= 4
    if value.isdigit():
        return len(value) >= 6
    return len(value) >= 6 and bool(re.search(r"[\d!@#]", value)) and not re.match(_TERM, value, _FLAGS)


def _is_random(value: str, least: int) -> bool:
    """A name is words with a number here and there. A key has a long run that mixes letters with digits, or cases."""
    runs = re.findall("[A-Za-z0-9]{8,}", value)
    mixed = any(len(re.findall(r"\d", run)) >= 2 and not run.isdigit() for run in runs)
    cased = any(0.25 < sum(map(str.isupper, run)) / len(run) < 0.8 for run in re.findall("[A-Za-z0-9+/]{16,}", value))
    return len(value) >= least and (mixed or cased)
