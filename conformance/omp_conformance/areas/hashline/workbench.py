"""A project in which a real omp reads and edits, as if it had just been started there.

omp keeps what it has read and cut for as long as it runs, and a new launch costs as much as 50 edits. So a project,
and a launch, are given up only when something that earlier requests left could sway the next.
"""

import json
import re
import shutil
import uuid
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from omp_conformance.protocol.messages import Json
from omp_conformance.subjects.whole.desk import CannotBePut, Returned
from omp_conformance.subjects.whole.door import Caller

PAGE = 300
"""The most lines that are read in one call."""
_FOLDED_FROM = 100
"""`read` folds source files of so many lines, unless it is given a range."""

_SETTINGS = ".omp/config.yml"

_SECTION = re.compile(r"^[^\w+]*?\[(.*)#(\w+)", re.MULTILINE)
_NAMES_A_PATH = re.compile(r"^[^\w+]*?(?:\[|MV)(.*)", re.MULTILINE)
_LEADS_OUT = re.compile(r"(?<![\w.])[/\\~]|(?<![\w.])\.\.(?!\w)")
_REGISTER = re.compile(r"^(?!\+)(.*)@([\w-]+)", re.MULTILINE)
_PLAIN_REGISTER = re.compile(r"^(?:CUT|PUT) [0-9.=*<>$]+ @[-A-Za-z0-9_]{1,32}$", re.MULTILINE)


@dataclass
class _Leftovers:
    texts: dict[str, set[tuple[Path, str]]] = field(default_factory=lambda: defaultdict(set))
    """By each tag that omp has shown: the files that it may stand for."""
    patches: set[tuple[Path, str]] = field(default_factory=set)
    """With their projects. omp counts how often a patch has changed nothing."""
    registers: set[str] = field(default_factory=set)
    settings: bool = False
    """Whether the project has some of its own."""

    def strangers(self, tag: str, project: Path, seen: Mapping[str, str]) -> list[Path]:
        """The files that omp may know by this tag, other than those that it is about to read again."""
        own = {(project / path, text) for path, text in seen.items()}
        return [file for file, _ in self.texts[tag.upper()] - own]

    def sway_project(self, patch: str, project: Path, seen: Mapping[str, str]) -> bool:
        known = [file for _, tag in _SECTION.findall(patch) for file in self.strangers(tag, project, seen)]
        return (project, patch) in self.patches or any(file.is_relative_to(project) for file in known)

    def sway_launch(self, patch: str, project: Path, seen: Mapping[str, str], files: Mapping[str, str]) -> bool:
        """A missing file is looked for by its name and tag, and a register may be pasted with no CUT before it."""
        sections = _SECTION.findall(patch)
        for path, tag in sections:
            if path not in files and any(file.name in path for file in self.strangers(tag, project, seen)):
                return True
        in_order = len(dict(sections)) == len(sections)
        first_uses = {name: row for row, name in reversed(_REGISTER.findall(patch))}
        filled = {name for name, row in first_uses.items() if in_order and re.fullmatch(r"CUT [\d.=*]+ ", row)}
        return bool(self.registers & first_uses.keys() - filled)


class Workbench:
    def __init__(
        self,
        caller: Caller,
        patches: Sequence[str],
        *,
        seen: Mapping[str, str],
        files: Mapping[str, str],
        settings: Json | None = None,
    ) -> None:
        """An empty project. `seen` are files that will be read before any patch, and `files` exist for all of them.

        `settings` are those of omp's group `edit`.
        """
        # Registers that are all plainly written get names that no earlier request had, which spares a launch.
        plain = all(len(_PLAIN_REGISTER.findall(patch)) == len(_REGISTER.findall(patch)) for patch in patches)
        self._suffix = f"-{uuid.uuid4().hex[:16]}" * plain
        patches = [self._renamed(patch) for patch in patches]
        _require_inside(*(path for patch in patches for path in _NAMES_A_PATH.findall(patch)))
        left, project = caller.notes(_Leftovers), caller.desk.project
        if settings or left.settings or any(left.sway_project(patch, project, seen) for patch in patches):
            project = caller.desk.new_folder()
        if any(left.sway_launch(patch, project, seen, files) for patch in patches):
            caller.close()
            project = caller.desk.new_folder() if settings else caller.desk.project
        self._desk, self._left = caller.desk, caller.notes(_Leftovers)
        for entry in project.iterdir():
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
        if settings:
            (project / _SETTINGS).parent.mkdir()
            (project / _SETTINGS).write_text(json.dumps({"edit": settings}))
        if project != self._desk.project:
            self._desk.move(project)
        self._left.settings = bool(settings)

    def lay(self, files: Mapping[str, str | None]) -> None:
        """Change files behind omp's back. None removes one."""
        _require_inside(*files)
        for name, text in files.items():
            file = self._desk.project / name
            try:
                file.unlink(missing_ok=True)
                if text is not None:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(text.encode())
            except (OSError, ValueError):
                raise CannotBePut("no real file has such a name or text") from None

    def read(self, files: Mapping[str, str]) -> list[Returned]:
        """Show the model all the lines of these files, which must have been laid. Gives what each call returned."""
        if any("\0" in text or text.startswith("\ufeff\ufeff") for text in files.values()):
            raise CannotBePut("`read` takes a file for binary, or for another text than the editor does")
        calls = [(path, lines) for path, text in files.items() for lines in _ranges(text)]
        returned = self._desk.use("read", *({"path": path + lines} for path, lines in calls)) if calls else []
        for (path, _), one in zip(calls, returned, strict=True):
            self._note(one.text.partition("\n")[0], {path: files[path]})
        return returned

    def read_part(self, path: str, lines: str) -> Returned:
        """`lines` is a range as `read` takes it, such as `3+2`."""
        files = self.files()
        if path not in files:
            raise CannotBePut("given the name of no file, `read` would search, list a folder or fetch")
        [returned] = self._desk.use("read", {"path": f"{path}:{lines}"})
        self._note(returned.text.partition("\n")[0], {path: files[path]})
        return returned

    def edit(self, patch: str) -> Returned:
        patch = self._renamed(patch)
        self._left.patches.add((self._desk.project, patch))
        self._left.registers |= {name for _, name in _REGISTER.findall(patch)}
        [returned] = self._desk.use("edit", {"input": patch})
        self._note(returned.text, self.files())
        return returned

    def files(self) -> dict[str, str]:
        project = self._desk.project
        found = sorted(file for file in project.rglob("*") if file.is_file() and file != project / _SETTINGS)
        return {file.relative_to(project).as_posix(): file.read_bytes().decode(errors="replace") for file in found}

    def _renamed(self, patch: str) -> str:
        return _PLAIN_REGISTER.sub(lambda row: row[0] + self._suffix, patch)

    def _note(self, said: str, files: Mapping[str, str]) -> None:
        for tag in re.findall(r"#(\w+)", said):
            self._left.texts[tag] |= {(self._desk.project / path, text) for path, text in files.items()}


def _ranges(text: str) -> list[str]:
    count = text.count("\n") + 1
    return [""] if count < _FOLDED_FROM else [f":{start}-{start + PAGE - 1}" for start in range(1, count, PAGE)]


def _require_inside(*paths: str) -> None:
    """The real omp follows a path wherever it leads."""
    if any(map(_LEADS_OUT.search, paths)):
        raise CannotBePut("a path in it may lead out of the project")
