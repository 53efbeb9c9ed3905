"""The part of the user's npm configuration that says how to reach their registry.

npm gets copies of their files and of their environment that hold nothing else, so every other setting,
those of future npm releases included, has npm's own default. A project's .npmrc is never read.
"""

import os
import re
from pathlib import Path

_PREFIX = "npm_config_"
_KEPT = re.compile(
    r"""
      (@.+:)?registry | replace-registry-host | allow-remote | allow-git  # where packages come from
    | //.+ | _auth | _authtoken | _password | username                    # credentials
    | ca | cafile | cert | key | strict-ssl                               # certificates
    | proxy | https-proxy | noproxy | local-address | maxsockets | fetch-(timeout|retries|retry-.+)
    | cache | prefix | globalconfig                                       # where npm keeps its own files
    """,
    re.VERBOSE | re.IGNORECASE,
)


def user_file() -> Path:
    named = [value for name, value in os.environ.items() if _setting(name) == "userconfig" and value]
    return Path(os.path.expanduser(named[-1] if named else "~/.npmrc"))


def kept_lines(file: Path) -> str:
    """The lines are passed on as they stand, so quotes and `${VARIABLE}` mean what they mean to npm."""
    try:
        text = file.read_text("utf-8-sig", "replace")
    except OSError:  # npm, too, goes on without a file that it cannot read.
        return ""
    top = re.split(r"^\[[^]\n]*\]\s*$", text, maxsplit=1, flags=re.MULTILINE)[0]  # A section holds no settings.
    return "".join(f"{line}\n" for line in top.split("\n") if _KEPT.fullmatch(_key(line)))


def kept_environment(lines: str) -> dict[str, str]:
    """A variable that `lines` refer to stays, as in `_authToken=${NPM_CONFIG_TOKEN}`."""
    referred = re.findall(r"\$\{([^}?]+)", lines)
    return {
        name: value
        for name, value in os.environ.items()
        if (setting := _setting(name)) is None or _KEPT.fullmatch(setting) or name in referred
    }


def _key(line: str) -> str:
    key = line.partition("=")[0].strip().strip("\"'").removesuffix("[]")
    return os.path.expandvars(key)


def _setting(variable: str) -> str | None:
    """The setting that an environment variable gives, if it is one of npm's."""
    name = variable.lower()
    return re.sub("(?<=.)_", "-", name.removeprefix(_PREFIX)) if name.startswith(_PREFIX) else None
