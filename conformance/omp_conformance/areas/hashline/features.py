"""The parts of Hashline that a port may leave out.

Syntax that a port lacks may be misread in any way, so a patch uses it wherever it occurs. What a port may simply
refuse, such as a stale tag, is used only where omp accepts it: the refusals are still judged.
"""

import dataclasses
import functools
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import repeat

from omp_conformance.declarations import Feature, once_a_request
from omp_conformance.protocol.messages import Json, Request
from omp_conformance.subjects.reference import Reference
from omp_oracle.pinned import pins
from omp_reference.internal.hashline import Course, survey
from omp_reference.internal.languages import LANGUAGES, Language

from . import anatomy, conversation, languages
from .predicates import Test, applying, in_notebook, in_patch, names_in_vain

_has_an_odd_body = in_patch(r"^(?:PUT .*:|\[.*\])$(?!\n[+A-Z])|^PUT .*:\n[A-Z]|^CUT .*:$")
"""A hunk or a section lacks its rows, or a CUT announces some."""


@once_a_request
def courses(request: Request) -> list[Course]:
    args = request.args
    return survey(args["patch"], args["files"], args["seen"]) if request.op == "hashline.apply" else []


@once_a_request
def _rows(request: Request) -> list[str]:
    """Those of the patch that may be hunk headers."""
    rows = request.args["patch"].split("\n") if request.op == "hashline.apply" else []
    return [row.strip().strip("\x85") for row in rows if not row.startswith("+")]


def _written(pattern: str) -> Test:
    return lambda request: any(map(re.compile(pattern).match, _rows(request)))


def _in_a_section(test: Callable[[Course], object]) -> Test:
    return lambda request: any(map(test, courses(request)))


def _accepted(test: Test) -> Test:
    """A register that seems empty may have been filled earlier in a conversation."""
    return lambda request: test(request) and all(course.refusal in (None, "register") for course in courses(request))


def _is_repaired(course: Course) -> bool:
    if course.as_written is None:
        return False
    return course.repaired.text != course.as_written.text if course.repaired else course.refusal is not None


def _is_loose(request: Request) -> bool:
    def as_in_the_manual(row: str) -> bool:
        if header := anatomy.HEADER.fullmatch(row):
            return header[1] in request.args["files"]
        return row.startswith("+") or bool(anatomy.HUNK.fullmatch(row))

    rows = request.args["patch"].removesuffix("\n").split("\n") if request.op == "hashline.apply" else []
    return not all(map(as_in_the_manual, rows)) or _has_an_odd_body(request)


@once_a_request
def _consulted(request: Request) -> set[Language]:
    """Most edits of a source file are decided without its tree, and stay judged for a port that has no grammar."""
    args, needed = request.args, languages.needed(request)
    if request.op == conversation.OP:  # There the tree also decides which lines are shown.
        return needed
    ends = {one: survey(args["patch"], args["files"], args["seen"], one)[-1] for one in needed}
    return {language for language, course in ends.items() if course.refusal == "no_grammar"}


def _needs(language: Language, request: Request) -> bool:
    return language in _consulted(request)


@once_a_request
def _edits(request: Request) -> list[Request]:
    """Each patch of a conversation by itself, with the files as they are then and the versions that it names."""
    outcomes = (Reference(pins().omp).ask(request).ok or {}).get("steps", repeat({"files": {}}))
    files: dict[str, str] = {}
    by_tag: dict[str, dict[str, str]] = defaultdict(dict)

    def write(changes: Json) -> None:
        for path, text in changes.items():
            if text is None:
                files.pop(path, None)
            else:
                files[path] = by_tag[anatomy.tag_of(path, text)][path] = text

    write(request.args["files"])
    edits = []
    for step, outcome in zip(request.args["steps"], outcomes, strict=False):
        if "edit" in step:
            named = re.findall("#([0-9A-F]{4})", step["edit"].upper())
            seen = {path: text for one in named for path, text in by_tag[one].items()}
            edits.append(Request("hashline.apply", {"files": dict(files), "seen": seen, "patch": step["edit"]}))
        write({step["change"]: step["text"]} if "change" in step else outcome["files"])
    return edits


@once_a_request
def _used_in_turn(request: Request) -> set[str]:
    return {feature.name for edit in _edits(request) for feature in _OF_A_PATCH if feature.uses(edit)}


def _in_conversations_too(feature: Feature) -> Feature:
    def uses(request: Request) -> bool:
        return feature.name in _used_in_turn(request) if request.op == conversation.OP else feature.uses(request)

    return dataclasses.replace(feature, uses=uses)


_OF_A_PATCH = [
    Feature(
        "guard",
        "Files that look generated are refused",
        _in_a_section(lambda course: course.refusal == "protected_file"),
        ["case/guard/*", "search/guard", "live/refused/generated"],
    ),
    Feature(
        "blocks",
        "`N*` names the syntax node that starts on line N",
        _written(r"(?:PUT|CUT)\s[^@*]*\*"),
        ["case/block/*", "search/source", "live/fresh/first-method"],
    ),
    Feature(
        "registers",
        "Lines that were cut are pasted, with or without a `@name`",
        _written(r"PUT\s+[<>][^:]*\Z|(?:PUT|CUT)\s[^@]*@"),
        ["case/register/*", "live/files/register", "live/files/paste-*"],
    ),
    Feature(
        "file-operations",
        "`MV` moves a file, and `REM` removes it",
        _written(r"MV[\s:]|REM\Z"),
        ["case/fileops/*", "search/plain/files", "live/files/move-*", "live/files/swap"],
    ),
    Feature(
        "stale-recovery",
        "A patch for a file that has changed or moved since it was read is applied where that is safe",
        _accepted(_in_a_section(lambda course: not course.fresh or course.found_by_tag)),
        ["case/stale/*", "search/plain/stale", "live/stale/*", "live/refused/changed-inside"],
    ),
    Feature(
        "repairs",
        "Repeated neighbours, lost indentation, misplaced inserts and swallowed brackets are mended",
        _in_a_section(_is_repaired),
        ["case/repair/*", "live/fresh/repair"],
    ),
    Feature(
        "lenient-parsing",
        "Headers and rows that are not spelt as in omp's manual are understood",
        lambda request: _accepted(_is_loose)(request) or applying(names_in_vain)(request),
        ["case/lenient/*", "search/plain/sloppy", "live/fresh/sloppy"],
    ),
    Feature(
        "several-files",
        "One patch has several sections, for several files or for one",
        _accepted(lambda request: sum(map(anatomy.is_file_header, _rows(request))) > 1),
        ["live/refused/second-file"],
    ),
]

FEATURES = [
    Feature(
        "session",
        "Conversations: what reads and edits show, and what is remembered between them",
        lambda request: request.op == conversation.OP,
        ["case/session/*", "search/session", "live/session/*"],
    ),
    Feature(
        "notebooks",
        "An .ipynb file is shown, tagged and edited as the text of its cells",
        in_notebook,
        ["case/notebook/*", "search/notebooks/*"],
    ),
    *map(_in_conversations_too, _OF_A_PATCH),
    *(
        Feature(
            f"language-{language.name}",
            f"Blocks and repairs that need the grammar of {language.name}",
            functools.partial(_needs, language),
            [f"case/grammar/{language.name}[/-]*"],
        )
        for language in LANGUAGES
    ),
    Feature(
        "apply",
        "Any patch. Its row has the checks that use none of the features above",
        lambda request: request.op == "hashline.apply",
        ["live/fresh/*", "live/refused/*"],
    ),
]
