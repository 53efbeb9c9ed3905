"""One of omp's settings, as an omp that is started in a given folder has it.

A setting's dotted name is a path through nested mappings. The last of these files that has it decides: the agent
folder's config.yml (or else config.yaml), the project's own files, and the files that `PI_CONFIG_FILES` lists. Among
the project's files are those of some other agents, which omp merges last. OpenCode's are not read here.

Upstream: `Settings.get`, `#readProjectSettings` and `#rebuildMerged` in src/config/settings.ts, and each
`loadSettings` in src/discovery/.
"""

import json
import os
import sys
from collections.abc import Mapping
from typing import Any

from ._dotenv import environment, folders_here
from ._injection import BUDGET_TOKENS

BUDGET_SETTING = "memories.summaryInjectionTokenLimit"

_PROJECT_FILES = (
    ".omp/settings.json",
    ".omp/config.yml",
    ".claude/settings.json",
    ".gemini/settings.json",
    ".cursor/settings.json",
)


class BadSetting(ValueError):
    """A file that mentions the setting cannot be understood."""


def find_budget(cwd: str) -> int:
    """The tokens that the summary and the lessons share. omp's arithmetic takes a quoted number too."""
    value = setting(BUDGET_SETTING, cwd)
    try:
        return BUDGET_TOKENS if value is None else int(max(min(float(value), sys.maxsize), 0))
    except (TypeError, ValueError):
        raise BadSetting(f"omp's setting {BUDGET_SETTING} is not a number") from None


def setting(name: str, cwd: str) -> Any:
    """None if no file sets it, so that omp's default holds."""
    return _decided(name, cwd)[1]


def file_for(name: str, cwd: str) -> str:
    """Where to change the setting: the file that decides it, or else the user's own."""
    return _decided(name, cwd)[0] or _own_file(environment(cwd), cwd)


def _decided(name: str, cwd: str) -> tuple[str | None, Any]:
    keys = name.split(".")
    for path in reversed(_layers(cwd)):
        branch = _tree(path, keys[-1])
        for key in keys[:-1]:
            branch = branch.get(key) if isinstance(branch, dict) else None
        if isinstance(branch, dict) and keys[-1] in branch:
            return path, branch[keys[-1]]
    return None, None


def _layers(cwd: str) -> list[str]:
    env = environment(cwd)
    overlays = map(os.path.expanduser, env.get("PI_CONFIG_FILES", "").split(os.pathsep))
    others = (os.path.join(cwd, name) for name in (*_PROJECT_FILES, *overlays))
    return list(filter(os.path.isfile, [_own_file(env, cwd), *others]))


def _own_file(env: Mapping[str, str], cwd: str) -> str:
    files = [os.path.join(folders_here(env, cwd).agent, name) for name in ("config.yml", "config.yaml")]
    return next(filter(os.path.isfile, files), files[0])


def _tree(path: str, word: str) -> Any:
    """Only a file that has the word is parsed: loading a YAML parser would double the time of the bridge's start."""
    try:
        with open(path, encoding="utf-8-sig", errors="replace") as file:
            text = file.read()
    except OSError as error:
        raise BadSetting(f"cannot read {path}: {error.strerror}") from None
    if word not in text:
        return None
    if sys.flags.no_site:
        import site

        site.main()
    import yaml

    try:
        return json.loads(text) if path.endswith(".json") else yaml.safe_load(text)
    except (ValueError, yaml.YAMLError):
        raise BadSetting(f"cannot parse {path}") from None
