"""A scenario's projects and their memory, laid out in a sandbox."""

import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from omp_conformance.harness import Sandbox
from omp_reference import memory

from .facts import Facts
from .scenarios import Files, Scenario

T = TypeVar("T")

# Neither a new file's usual mode nor a temporary file's, so that losing it shows.
_MODE = 0o640


@dataclass(frozen=True)
class Memory:
    """A project's two files at one moment. None is no file."""

    summary: bytes | None
    lessons: bytes | None


class Fingerprint(NamedTuple):
    mode: str
    modified: int | None
    content: bytes | None


class Stage:
    def __init__(self, sandbox: Sandbox, scenario: Scenario) -> None:
        self.sandbox = sandbox
        self.facts = Facts()
        self._omp_home = sandbox.home / ".omp"
        self.root = sandbox.folder(scenario.root) if scenario.root else self._omp_home / "agent" / "memories"
        sandbox.environment |= self.located(scenario.environment)
        for project, files in scenario.projects.items():
            self.directory(project).mkdir(parents=True, exist_ok=True)
            if files is not None:
                self.write(project, files)
        for link, project in scenario.links.items():
            self.directory(link).symlink_to(self.directory(project))

    def located(self, values: Mapping[str, T]) -> dict[str, T | str]:
        """The values with the sandbox's path in place of `${sandbox}`."""
        return {
            name: value.replace("${sandbox}", str(self.sandbox.root)) if isinstance(value, str) else value
            for name, value in values.items()
        }

    def directory(self, project: str) -> Path:
        return self.sandbox.project / project

    def memory_folder(self, project: str) -> Path:
        return self.root / memory.project_key(str(self.directory(project).resolve()))

    def write(self, project: str, files: Files) -> None:
        folder = self.memory_folder(project)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(self.facts.fill(content).encode() if isinstance(content, str) else content)
            (folder / name).chmod(_MODE)

    def read(self, project: str) -> Memory:
        folder = self.memory_folder(project)
        return Memory(_content(folder / memory.SUMMARY_FILE), _content(folder / memory.LESSONS_FILE))

    def fingerprints(self) -> dict[Path, Fingerprint]:
        """Everything that belongs to omp or to the projects. A folder's own time is of no interest."""
        prints = {}
        for top in (self._omp_home, self.root, self.sandbox.project):
            for path in (top, *top.rglob("*")) if top.exists() else ():
                status = path.lstat()
                modified = None if path.is_dir() else status.st_mtime_ns
                prints[path] = Fingerprint(stat.filemode(status.st_mode), modified, _content(path))
        return prints


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
