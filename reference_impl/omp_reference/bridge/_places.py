"""Where a conversation's memory is, and where the bridge keeps its own records."""

import os
import sys
from typing import NamedTuple

from .. import memory


class Place(NamedTuple):
    project: str
    folder: str

    @property
    def root(self) -> str:
        return os.path.dirname(self.folder)

    @property
    def lessons(self) -> str:
        return os.path.join(self.folder, memory.LESSONS_FILE)

    @property
    def summary(self) -> str:
        return os.path.join(self.folder, memory.SUMMARY_FILE)

    @property
    def why_no_folder(self) -> str:
        if not os.path.isdir(self.root):
            return f"The memory root {self.root} does not exist; omp makes its own when it first saves a lesson."
        if self.project == os.path.realpath(os.path.expanduser("~")):
            return "omp leaves the home folder unless it is given --allow-home; start in a project's folder."
        return "omp makes it when it first saves a lesson here."


def locate(cwd: str, root: str = "") -> Place:
    """The project that omp sees when it works in `cwd`, and its folder below `root` or else omp's own root."""
    project = os.path.realpath(cwd)
    # omp prefers the short names of /private/tmp and its like.
    if sys.platform == "darwin" and os.path.realpath(project.removeprefix("/private") or "/") == project:
        project = project.removeprefix("/private")
    root = os.path.expanduser(root) or memory.find_root(project)
    return Place(project, os.path.join(root, memory.project_key(project)))


def dsh_home() -> str:
    return os.path.abspath(os.path.expanduser(os.environ.get("DSH_HOME", "").strip() or "~/.dsh"))


def own_folder() -> str:
    return os.path.join(dsh_home(), "omp-memory")
