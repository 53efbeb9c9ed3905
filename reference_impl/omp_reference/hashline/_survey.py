"""What a patch comes to, step by step: the suite reads from it which of the format's features a patch uses."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field

from omp_reference import _js, _languages
from omp_reference._languages import Language

from . import _blocks, _editing, _generated, _parser, _paths, _recovery, _sections
from ._hunks import Hunk
from ._refusal import Budget, Refusal
from ._registers import Registers
from ._source import Source
from ._splice import splice
from ._text import editable, fold, tag


@dataclass
class Course:
    """Of one section, as far as it gets."""

    rows: list[str]
    script: _parser.Script = field(default_factory=_parser.Script)
    path: str = ""
    found_by_tag: bool = False
    """The header names a path that does not exist."""
    fresh: bool = True
    target: str | None = None
    """Where it moves the file."""
    read: Source | None = None
    """The text that its line numbers refer to."""
    hunks: list[Hunk] = field(default_factory=list)
    """The script's, with the lines that their blocks have in `read`."""
    as_written: Source | None = None
    """The result without any repair."""
    repaired: Source | None = None
    refusal: str | None = None
    """Its kind."""


def survey(
    patch: str, files: Mapping[str, str], seen: Mapping[str, str], lacking: Language | None = None
) -> list[Course]:
    """The sections up to the first that is refused. With `lacking`, as if that grammar were not installed."""
    surveyor = _Surveyor(files, seen, lacking)
    courses = []
    try:
        surveyor.budget.admit(patch, "the patch")
        for section in _sections.split(_js.well_formed(patch)):
            courses.append(Course([text for _, text in section.rows]))
            surveyor.follow(section, courses[-1])
    except Refusal as refusal:
        courses = courses or [Course([])]
        courses[-1].refusal = refusal.kind
    return courses


class _Surveyor:
    def __init__(self, files: Mapping[str, str], seen: Mapping[str, str], lacking: Language | None) -> None:
        self.budget = Budget()
        self._files, self._seen, self._lacking = files, seen, lacking
        self._registers = Registers()

    def follow(self, section: _sections.Section, course: Course) -> None:
        script = course.script = _parser.parse(section.rows)
        if section.tag is None:
            raise Refusal("missing_tag", section.path)
        named = _paths.resolve(section.path)
        path = course.path = named if named in self._files else self._namesake(named, section.tag)
        course.found_by_tag = path != named
        spelling = path if course.found_by_tag else section.path  # It tells the kind of file, as in the engine.
        if _generated.looks_generated(_paths.unbracketed(spelling), _js.well_formed(self._files[path])):
            raise Refusal("protected_file", path)
        current = course.read = self._source(path, spelling, self._files[path])
        course.fresh = self._tag(path, self._files[path]) == section.tag
        if script.move_to is not None:
            course.target = _paths.possible(_paths.resolve(script.move_to))

        stale = not course.fresh and any(hunk.edit.anchored for hunk in script.hunks)
        if stale:
            if path not in self._seen or self._tag(path, self._seen[path]) != section.tag:
                raise Refusal("stale", path)
            course.read = self._source(path, spelling, self._seen[path])
        course.hunks = [_blocks.resolve(hunk, course.read) for hunk in script.hunks]
        hunks = _recovery.rebase(course.hunks, course.read, current) if stale else course.hunks
        edits = [self._registers.run(hunk, current) for hunk in hunks]
        course.as_written = splice(current, list(_editing.in_bounds(edits, current)))
        course.repaired = current.rewritten(_editing.edited(current, edits))

    def _source(self, path: str, spelling: str, raw: str) -> Source:
        self.budget.admit(raw, "the file")
        language = _languages.for_edit(spelling)
        if language and language == self._lacking:
            language = language._replace(package=None)
        return Source(fold(editable(path, _js.well_formed(raw))), language, self.budget)

    def _namesake(self, missing: str, wanted: str) -> str:
        alike = (path for path in self._seen if posixpath.basename(path) == posixpath.basename(missing))
        found = [path for path in alike if path != missing and self._tag(path, self._seen[path]) == wanted]
        if len(found) != 1 or found[0] not in self._files:
            raise Refusal("missing_file", missing)
        return found[0]

    @staticmethod
    def _tag(path: str, raw: str) -> str:
        return tag(editable(path, _js.well_formed(raw)))
