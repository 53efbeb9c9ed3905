"""Where a project's memory lives: in `<root>/<project key>/`.

The key is the working directory without its first slash, with `-` for each slash, backslash and colon, between two
pairs of dashes. The root is `memories` in the agent folder, which is ~/.omp/agent. `PI_CONFIG_DIR` renames `.omp`. A
profile has an agent folder of its own, and without a profile `PI_CODING_AGENT_DIR` may name another. Unless it does, on
Linux and macOS the root moves to `$XDG_STATE_HOME/omp`, or to the profile's folder there, if that folder exists.

Upstream: `getMemoryRoot` and `encodeProjectPath` in src/memories/index.ts; `DirResolver` and `getMemoriesDir` in
pi-utils/src/dirs.ts.
"""

import ntpath
import posixpath
import re
import sys
from collections.abc import Callable, Mapping
from typing import NamedTuple

from .. import _js, _releases

LESSONS_FILE = "learned.md"
SUMMARY_FILE = "memory_summary.md"

_PROFILE = re.compile(r"(?!default$|(?:aux|con|nul|prn|com[0-9]|lpt[0-9])(?:\.|$))[a-z0-9][a-z0-9._-]{0,63}(?<!\.)")


def project_key(cwd: str, platform: str = sys.platform, *, omp: str = _releases.BASELINE) -> str:
    """The name of the project's folder. `cwd` is the working directory with symlinks resolved.

    `platform` is spelt as in `sys.platform`: Windows is `win32`.
    """
    if platform == "win32" and _releases.has(omp, "project key is lower-cased on Windows"):
        cwd = _js.lower(cwd)
    relative = cwd[1:] if cwd.startswith(("/", "\\")) else cwd
    return "--" + re.sub(r"[:/\\]", "-", _js.well_formed(relative)) + "--"


class Folders(NamedTuple):
    profile: str
    """Its name; empty for the default one."""
    configuration: str
    agent: str
    memories: str


def root(env: Mapping[str, str], *, home: str, cwd: str, platform: str, exists: Callable[[str], bool]) -> str:
    """The folder that holds every project's memory, for a described machine."""
    return folders(env, home=home, cwd=cwd, platform=platform, exists=exists).memories


def folders(env: Mapping[str, str], *, home: str, cwd: str, platform: str, exists: Callable[[str], bool]) -> Folders:
    paths = _Paths(platform)
    base = paths.join(home, env.get("PI_CONFIG_DIR") or ".omp")
    profile = _profile_folders(env.get("OMP_PROFILE", env.get("PI_PROFILE")))
    configuration = paths.join(base, *profile)
    agent = state = paths.join(configuration, "agent")

    # A parent omp exports its profile's folder in this variable; that is no choice of the user's.
    chosen = env.get("PI_CODING_AGENT_DIR")
    parent = _profile_folders(env.get("PI_PROFILE"))
    inherited = bool(parent) and chosen == paths.join(base, *parent, "agent")
    if chosen and not profile and not inherited and paths.resolve(cwd, chosen) != agent:
        agent = state = paths.resolve(cwd, chosen)
    elif platform in ("linux", "darwin") and env.get("XDG_STATE_HOME"):
        moved = paths.join(env["XDG_STATE_HOME"], "omp", *profile)
        state = moved if exists(moved) else agent
    return Folders(profile[-1] if profile else "", configuration, agent, paths.join(state, "memories"))


def _profile_folders(name: str | None) -> tuple[str, ...]:
    """The folders that a profile adds to a path. An invalid name counts as the default profile."""
    name = _js.trim(name or "")
    return ("profiles", name) if _PROFILE.fullmatch(name) else ()


class _Paths:
    """Node's path rules: `join` never restarts at an absolute part, and POSIX has no special `//`."""

    def __init__(self, platform: str) -> None:
        self._windows = platform == "win32"

    def join(self, first: str, *rest: str) -> str:
        if self._windows:
            return ntpath.normpath("\\".join([first.rstrip("/\\"), *rest]))
        return re.sub("^//", "/", posixpath.normpath("/".join([first, *rest])))

    def resolve(self, cwd: str, path: str) -> str:
        if self._windows:
            return ntpath.normpath(ntpath.join(cwd, path))
        return self.join(posixpath.join(cwd, path))
