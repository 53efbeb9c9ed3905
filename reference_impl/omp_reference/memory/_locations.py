"""Where a project's memory lives."""

import ntpath
import os
import posixpath
import re
import sys
from collections.abc import Callable, Mapping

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


def find_root() -> str:
    """This user's memory root on this machine. Variables that omp takes from `.env` files are not read."""
    home = os.path.expanduser("~")
    return root(os.environ, home=home, cwd=os.getcwd(), platform=sys.platform, exists=os.path.exists)


def root(env: Mapping[str, str], *, home: str, cwd: str, platform: str, exists: Callable[[str], bool]) -> str:
    """The folder that holds every project's memory, for a described machine."""
    paths = _Paths(platform)
    base = paths.join(home, env.get("PI_CONFIG_DIR") or ".omp")
    profile = _profile_folders(env.get("OMP_PROFILE", env.get("PI_PROFILE")))
    agent = paths.join(base, *profile, "agent")

    # A parent omp exports its profile's folder in this variable; that is no choice of the user's.
    chosen = env.get("PI_CODING_AGENT_DIR")
    parent = _profile_folders(env.get("PI_PROFILE"))
    inherited = bool(parent) and chosen == paths.join(base, *parent, "agent")
    if chosen and not profile and not inherited and paths.resolve(cwd, chosen) != agent:
        return paths.join(paths.resolve(cwd, chosen), "memories")

    if platform in ("linux", "darwin") and env.get("XDG_STATE_HOME"):
        state = paths.join(env["XDG_STATE_HOME"], "omp", *profile)
        if exists(state):
            return paths.join(state, "memories")
    return paths.join(agent, "memories")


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
