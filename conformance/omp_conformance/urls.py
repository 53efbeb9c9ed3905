"""Keeping the passwords and keys in URLs out of what is printed or stored."""

import re
from urllib.parse import unquote

HIDDEN = "***"

_URL = re.compile(r"(?<=://)[^\s\"`]+")
# A password may hold a `/` that its user did not escape, and a path may hold an `@`.
_LOGIN = re.compile(r"\A(?:[^/:]*:(?!\d+/).*|[^/]*)(?=@)")
_VALUE = re.compile(r"(?<=[?&#])(?!api-version=)([^=&?#]*=)([^&']+)")


def hide(text: str) -> str:
    """The text without its URLs' logins and query values. A key can have any name, so only `api-version` stays."""
    return _URL.sub(lambda url: _VALUE.sub(rf"\1{HIDDEN}", _LOGIN.sub(HIDDEN, url[0])), text)


def secrets(url: str) -> set[str]:
    """What `hide` takes out of one URL, in each form in which a server may quote it."""
    rest = url.partition("://")[2]
    login = _LOGIN.match(rest)
    found = {*(login[0].split(":", 1) if login else ()), *(value for _, value in _VALUE.findall(rest))}
    return {form for one in found if one for form in (one, unquote(one))}
