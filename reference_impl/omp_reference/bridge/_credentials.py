"""Recognising credentials that omp's redaction leaves in clear. This is a heuristic, like `_instructions`.

The name of a credential is ordinary, and so is a variable or a placeholder in its place. Only a literal counts.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from .. import memory
from ._nearby import values_near_a_word

_ACCOUNT = "db|sql|smtp|mail|ftp|redis|admin|user|root"
_PASSWORD = (
    rf"pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd?|pin(?= is| for|:))|(?-i:_PASS)|(?:{_ACCOUNT})_pass|密[码碼]|口令"
)
_KEY_KIND = "api|access|secret|private|signing|auth|account|app|encryption|master|licen[sc]e|deploy|unseal|recovery"
_KEY = (
    rf"secret|token|(?:{_KEY_KIND})[-_ ]?key|(?<!CACHE)(?<!PUBLIC)(?-i:_KEY)|[?&](?:key|sig)|session(?:_?id)?(?==)"
    "|(?:totp|2fa) seed|密[钥鑰]|令牌"
)
_BEFORE_A_PASSWORD = "pass(?:word|phrase)|storepass|requirepass|identified by"
_COMMAND = r"sshpass -p|login (?:.{0,200}? )?-p(?= )|redis-cli (?:.{0,200}? )?-a"
_LOGIN = r"\b(?:login|credentials|creds|account)(?: is| are|:)|\b(?:sign|log) ?in (?:as|with)|\buser |[账帐]号[是为:]?"
_VALUE = r"""(?:["'“](?P<quoted>[^"'”\n]{1,200})["'”]|(?P<bare>[!#-&(-+\--:<-~]{1,200}))"""
_SAYS = r"""(?:["']| (?:for|of|on|to|in)(?: [\w.@()'-]{1,40}){1,8}?)?(?P<link>=| ?(?::=?|=>?|是|[为為]) ?| is |'s )"""

# How the tokens of some well-known services begin, where omp does not redact them.
_ISSUERS = r"gl(?:pat|rt|dt)-|hf_|whsec_|SG\.|hv[sb]\.|pypi-|shp(?:at|ss)_|do[por]_v1_|dckr_pat_|xapp-|ya29\.|GOCSPX-"
_PRIVATE_KEY = r"(?i)PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n){0,9}(?:Proc-Type|[a-z0-9+/]{20})"


class _Shape(NamedTuple):
    kind: str
    cues: str
    """The text must hold one of these. Compiling every pattern would add half to the plugin's start."""
    pattern: str
    least: int = 0
    """The least length of a value that is no password."""


_A_PASSWORD, _A_KEY = "a password", "a key or token"
_KEY_CUES = "secret|token|key|sig=|session|seed|密|令牌"
_SHAPES = [
    _Shape("a password in a URL", "@", r"://[^\s/:@]{0,100}:(?P<bare>[^\s/@]{1,200})(?P<link>@)[\w\[]"),
    _Shape(_A_PASSWORD, "pass|pw|pin|密|口令", rf"(?:{_PASSWORD}){_SAYS}{_VALUE}"),
    _Shape(_A_PASSWORD, "pass|identified", rf"(?:{_BEFORE_A_PASSWORD})(?: to| was| is now)?(?P<link> ){_VALUE}"),
    _Shape(_A_PASSWORD, "密|口令", rf"(?:密[码碼]|口令)(?:[^\s,。]{{0,4}}?[改设][成为為]|用)?(?P<link> ){_VALUE}"),
    _Shape(_A_PASSWORD, "password", rf"\buse(?P<link> ){_VALUE} as the (?:\w+ )?password"),
    _Shape(_A_PASSWORD, "/password", r"password(?P<bare>[^\s/]{6,100})(?P<link>/)password"),  # XML, less its brackets.
    _Shape(_A_PASSWORD, "/|:| pass ", rf"(?:{_LOGIN}) ?[\w.@-]{{1,100}}(?P<link> ?/ ?|:(?!//|\d)|,? pass ){_VALUE}"),
    _Shape(_A_PASSWORD, " -p| -a", rf"\b(?:{_COMMAND})(?P<link> ?){_VALUE}"),
    _Shape(_A_PASSWORD, "curl", rf"\bcurl .{{0,200}}?(?:-u|--user) [\w.@-]{{1,100}}(?P<link>:){_VALUE}"),
    _Shape(_A_PASSWORD, "mysql", rf"\bmysql\w* (?:.{{0,200}}? )?(?P<link>(?-i:-p)){_VALUE}"),
    _Shape(_A_KEY, "@", r"://(?P<bare>[a-z0-9]{20,200})@", 20),
    _Shape(
        "a bearer token", "bearer|auth", r"(?:bearer|authorization: ?(?:basic|token)) (?P<bare>[\w.~+/=-]{1,200})", 12
    ),
    _Shape(_A_KEY, _KEY_CUES, rf"(?:{_KEY}){_SAYS}{_VALUE}", 12),
    _Shape(_A_KEY, _KEY_CUES, rf"(?:{_KEY})(?P<link> ){_VALUE}", 24),
    _Shape(_A_KEY, "-|_|.", rf"(?<![\w-])(?P<bare>(?-i:{_ISSUERS})[\w.-]{{16,200}})", 20),
    _Shape(_A_KEY, "hooks", r"(?:hooks\.[\w.]{1,60}/services|/api/webhooks)/(?P<bare>[\w/-]{20,200})", 20),
    _Shape(_A_KEY, f"{_KEY_CUES}|password", r"(?-i:(?:TOKEN|SECRET|KEY|PASSWORD)[-_])(?P<bare>[a-z0-9]{1,200})", 12),
]
_CUES_OF_SHAPES = [shape.cues.split("|") for shape in _SHAPES]
_CUES = {cue for cues in _CUES_OF_SHAPES for cue in cues}

_STAND_IN = (
    r"[$%{(\[=*]|\.\.\.|~?/|\.{1,2}/|\w+://|(?:your|my|the|some)[-_][a-z_-]*$|.*(?:xxx|\*\*\*|redacted|placeholder)"
    r"|[a-z_][\w.]*[(\[]|[a-z_]+(?:\.[a-z_]\w*)+$|[a-z]+(?:_[a-z]+)+$"
    r"|(?-i:[A-Z]+(?:_[A-Z0-9]+)+$)"
    r"|(?:[a-z]+[-_]?)?(?:pass(?:word|wd|phrase)?|pwd?|secret|token)$|change_?me$"
    r"|[\w.-]+@[\w-]+(?:\.[a-z]+)+$"
    r"|(?:true|false|none|null|nil|undefined|required|optional|string|str|value|yes|no|on|off)$"
)
_TERM = r"(?:(?:base|sha|md|argon|pbkdf|aes|utf|rsa|oauth|pkcs)-?\d+[a-z]*|1password|\d+)(?:-[a-z]+)*$"
_NAMES_A_LOGIN = r"pass(?:word|phrase)|log ?in|admin|user|\w / |credential|account|密[码碼]|口令|[账帐]号"
# Both cases, a digit, and a sign that names and versions do not have. That is a password wherever it stands.
_STRONG_PASSWORD = (
    r"(?a)(?<![\w!#$@./{-])(?=\w{0,30}[!$]\w|\w{0,30}#[A-Z0-9])"
    r"(?=[\w!#$]{0,30}[a-z])(?=[\w!#$]{0,30}\d)[A-Z][\w!#$]{7,30}(?![\w!#$@/-])"
)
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
    lower = text.lower()
    if "private key" in lower and (key := re.search(_PRIVATE_KEY, text)):
        yield "a private key", text[key.start() :]
    if any(sign in text for sign in "!#$") and re.search(_NAMES_A_LOGIN, text, _FLAGS):
        yield from (("a password", word) for word in re.findall(_STRONG_PASSWORD, text))
    cued = {cue for cue in _CUES if cue in lower}
    for (kind, _, pattern, least), cues in zip(_SHAPES, _CUES_OF_SHAPES, strict=True):
        for match in () if cued.isdisjoint(cues) else re.finditer(pattern, text, _FLAGS):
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
    yield from (found for found in values_near_a_word(text) if not re.match(_STAND_IN, found[1], _FLAGS))


def _is_password(value: str, assigned: bool) -> bool:
    if assigned:
        return len(value) >= 4
    if value.isdigit():
        return len(value) >= 6
    if re.fullmatch("[a-z]{4,}(?:-[a-z]{4,}){3,}", value):
        return True  # A passphrase of words.
    return len(value) >= 6 and bool(re.search(r"[\d!@#]", value)) and not re.match(_TERM, value, _FLAGS)


def _is_random(value: str, least: int) -> bool:
    """A name is words with a number here and there. A key has a long run that mixes letters with digits, or cases."""
    runs = re.findall("[A-Za-z0-9]{8,}", value)
    mixed = any(len(re.findall(r"\d", run)) >= 2 and not run.isdigit() for run in runs)
    cased = any(0.25 < sum(map(str.isupper, run)) / len(run) < 0.8 for run in re.findall("[A-Za-z0-9+/]{16,}", value))
    return len(value) >= least and (mixed or cased)
