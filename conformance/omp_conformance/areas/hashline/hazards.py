"""The patches by which omp loses or damages text. The titles are those of findings.yaml."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise

from omp_conformance.declarations import Hazard
from omp_conformance.protocol.messages import Answer, Json, Request
from omp_reference.hashline import Refusal
from omp_reference.internal import javascript
from omp_reference.internal.hashline import Action, Course, Place, looks_generated

from . import anatomy
from .features import courses

_BODIES = {"block", "statement_list", "statements", "body_statement", "block_mapping", "block_sequence"}
"""Nodes that hold statements or entries. Where no bracket opens one, it starts with its first."""
_MEANT_AS_HEADER = re.compile(r"\s*(?:PUT|CUT|MV|REM)\b")
_MEANT_AS_PROSE = re.compile(r"\s*(?:#|```)")


def declines(request: Request, answer: Answer) -> bool:
    """A refusal that does not say what it leaves is taken at its word."""
    if not answer.kind or answer.files is None or "files" not in request.args:
        return bool(answer.kind)
    return _as_saved(answer.files) == _as_saved(request.args["files"])


def _as_saved(files: Json) -> Json:
    return {path: javascript.to_bytes(text) if isinstance(text, str) else text for path, text in files.items()}


def _applied(test: Callable[[Request], object]) -> Callable[[Request, Answer], bool]:
    def shows(request: Request, omp: Answer) -> bool:
        try:
            return request.op == "hashline.apply" and not omp.kind and bool(test(request))
        except Refusal:  # The file's syntax cannot be checked.
            return False

    return shows


def _in_a_section(test: Callable[[Course, Json], object]) -> Callable[[Request, Answer], bool]:
    return _applied(lambda request: any(test(course, request.args) for course in courses(request)))


def _overwritten(request: Request) -> Iterator[str]:
    """The targets that exist when their move is carried out."""
    present = set(request.args["files"])
    for course in courses(request):
        if course.target and course.target in present:
            yield course.target
        if course.target or course.script.remove:
            present.discard(course.path)
        if course.target:
            present.add(course.target)


def _swaps(request: Request) -> bool:
    moved = {course.path for course in courses(request) if course.target}
    return not moved.isdisjoint(_overwritten(request))


def _pastes_early(request: Request) -> bool:
    cut: set[str | None] = set()
    pasted_empty = set()
    for hunk in (hunk for course in courses(request) for hunk in course.hunks):
        if hunk.action is Action.CUT:
            cut.add(hunk.register)
        elif hunk.action is Action.PASTE and hunk.register not in cut:
            pasted_empty.add(hunk.register)
    return bool(cut & pasted_empty)


def _takes_siblings(course: Course, _: Json) -> bool:
    starts = {hunk.edit.first for hunk in course.script.hunks if hunk.block and hunk.edit.place is Place.RANGE}
    return any(
        body.kind in _BODIES and body.first == statement.first == line and statement.last < body.last
        for line in starts
        for body, statement in pairwise(course.read.enclosing(line) if course.read else ())
    )


def _overlaps(course: Course, _: Json) -> bool:
    """Ranges that overlap are refused, so in a patch that was applied one of the two is a block."""
    ranges = sorted((hunk.edit.first, hunk.edit.last) for hunk in course.hunks if hunk.edit.place is Place.RANGE)
    return any(lower[0] <= upper[1] for upper, lower in pairwise(ranges))


def _collides(course: Course, args: Json) -> bool:
    def lines(text: str) -> list[str]:
        shown = anatomy.shown(course.path, text).removeprefix("\ufeff")
        return [line.rstrip(" \t") for line in re.split("\r\n?|\n", shown)]

    if not (course.path and course.fresh and (course.script.remove or any(h.edit.anchored for h in course.hunks))):
        return False
    read, now = anatomy.as_read(args, course.path), args["files"][course.path]
    same_tag = anatomy.tag_of(course.path, read) == anatomy.tag_of(course.path, now)
    return same_tag and lines(read) != lines(now)


def _writes_a_header(course: Course, _: Json) -> bool:
    unmarked = Counter(row for hunk in course.hunks for row in hunk.edit.rows)
    unmarked -= Counter(row[1:] for row in course.rows if row.startswith("+"))
    return any(
        row in unmarked and (_MEANT_AS_HEADER.match(row) or (above.startswith("+") and _MEANT_AS_PROSE.match(row)))
        for above, row in pairwise(course.rows)
    )


def _breaks_by_repair(course: Course, _: Json) -> bool:
    written, repaired = course.as_written, course.repaired
    return bool(written and repaired and written.text != repaired.text and written.parses and not repaired.parses)


def _counts_past_a_lone_cr(course: Course, args: Json) -> bool:
    read = anatomy.as_read(args, course.path)
    lone = re.search("\r(?!\n)", read)
    return bool(lone and any(hunk.edit.last > read.count("\n", 0, lone.start()) for hunk in course.hunks))


def _evades_the_guard(course: Course, args: Json) -> bool:
    return bool(course.path) and looks_generated(course.path, javascript.well_formed(args["files"][course.path]))


def _is_half_applied(request: Request, omp: Answer) -> bool:
    return request.op == "hashline.apply" and bool(omp.kind) and not declines(request, omp)


HAZARDS = [
    Hazard("Swapping two files loses one", _applied(_swaps)),
    Hazard("MV overwrites its target", _applied(lambda request: any(_overwritten(request)))),
    Hazard("A refused patch can be half applied", _is_half_applied),
    Hazard("A paste above its CUT loses the lines", _applied(_pastes_early)),
    Hazard("A block may overlap another hunk", _in_a_section(_overlaps)),
    Hazard("`N*` on a first statement takes its later siblings", _in_a_section(_takes_siblings)),
    Hazard("REM ignores the tag", _in_a_section(lambda course, _: course.script.remove and not course.fresh)),
    Hazard("A changed file with the same tag is edited unchecked", _in_a_section(_collides)),
    Hazard("A mistyped hunk header is written into the file", _in_a_section(_writes_a_header)),
    Hazard("A repair can break a correct patch", _in_a_section(_breaks_by_repair)),
    Hazard("`read` and the editor count lines differently after a lone CR", _in_a_section(_counts_past_a_lone_cr)),
    Hazard("A slash after its name gets a generated file past the guard", _in_a_section(_evades_the_guard)),
]
