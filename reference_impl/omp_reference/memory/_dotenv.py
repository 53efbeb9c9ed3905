"""The variables that omp takes from `.env` files, and the root that follows from them.

Files are read in two rounds. First Bun, before omp runs, loads the working folder's `.env`, `.env.<mode>`,
`.env.local` and `.env.<mode>.local`. A later file wins, the real environment wins over all, and `$NAME` is expanded.
The profile is chosen now, and stays. Then omp fills each variable that is still unset or empty from the `.env` of the
working folder, the agent folder, the configuration folder and the home folder. Here the first file wins, nothing is
expanded, and `OMP_X` also sets `PI_X`.

Upstream: `parseEnvFile` and the top level of pi-utils/src/env.ts, and `refreshDirsFromEnv` in pi-utils/src/dirs.ts.
"""

import os
import re
import sys
from collections.abc import Mapping

from ._locations import Folders, folders

_ENTRY = (
    r"""(?m)^\s*+(?:export[ \t]+)?([\w.-]+)\s*(?:=|:(?=\s))"""
    r"""(?:\s*(["'`])((?:\\.|(?!\2)[^\\])*+)\2|([^#\n]*))"""
)
_REFERENCE = r"\\(\$)|\$(\w+)|\$\{(\w+)(?::-([^}]*))?\}"


def find_root(cwd: str | None = None) -> str:
    """This user's memory root, for an omp that is started in `cwd` or else in the working directory."""
    cwd = cwd or os.getcwd()
    return folders_here(environment(cwd), cwd).memories


def folders_here(env: Mapping[str, str], cwd: str) -> Folders:
    return folders(env, home=os.path.expanduser("~"), cwd=cwd, platform=sys.platform, exists=os.path.exists)


def environment(cwd: str) -> dict[str, str]:
    """This process's variables, with those that an omp started in `cwd` would add."""
    env = _loaded_by_bun(cwd, os.environ)
    first = folders_here(env, cwd)
    for folder in (cwd, first.agent, first.configuration, os.path.expanduser("~")):
        found = _entries(os.path.join(folder, ".env"))
        found |= {f"PI_{name[4:]}": value for name, value in found.items() if name.startswith("OMP_")}
        env |= {name: value for name, value in found.items() if not env.get(name)}
    return env | {"OMP_PROFILE": first.profile}


def _loaded_by_bun(cwd: str, given: Mapping[str, str]) -> dict[str, str]:
    mode = given.get("BUN_ENV") or given.get("NODE_ENV")
    mode = mode if mode in ("production", "test") else "development"
    found: dict[str, str] = {}
    for file in (".env", f".env.{mode}", ".env.local", f".env.{mode}.local"):
        if (file, mode) != (".env.local", "test"):
            found |= _entries(os.path.join(cwd, file))
    env = found | dict(given)

    def value_of(match: re.Match[str]) -> str:
        return match[1] or env.get(match[2] or match[3], match[4] or "")

    for name, value in found.items():
        if name not in given and "$" in value:
            env[name] = re.sub(_REFERENCE, value_of, value)
    return env


def _entries(path: str) -> dict[str, str]:
    """A file in Bun's grammar. Like omp, this takes one that cannot be read for empty."""
    if not os.path.isfile(path):
        return {}
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            text = file.read()
    except OSError:
        return {}
    entries = {}
    for name, quote, quoted, bare in re.findall(_ENTRY, text, re.DOTALL):
        if quote == '"':
            quoted = re.sub(r"\\(.)", lambda escape: {"n": "\n", "r": "\r"}.get(escape[1], escape[0]), quoted)
        entries[name] = quoted if quote else bare.strip()
    return entries
