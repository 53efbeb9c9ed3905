"""`memory_read`: the summary and the lessons, another file of the memory, or a list of files; a page at a time."""

import os
import re
from typing import NamedTuple

from .. import _js, memory
from ..memory._injection import summary_text
from . import _files
from ._documents import SCHEME, documents, named
from ._gates import Refused
from ._options import Options
from ._places import Place
from ._screening import Screen
from ._splits import splits
from ._wrapper import wrap

PAGE_UNITS = 40_000
"""A page ends early rather than grow past this."""

_LONGEST = PAGE_UNITS // 2
_STRETCH = rf"(?s).{{1,{_LONGEST}}}(?:[.!?]\s|。|\Z)|.{{1,{_LONGEST}}}\s|.{{1,{_LONGEST}}}"
"""A longer line counts as several, divided between sentences or words, so that all of it can be reached."""


class _Listing(NamedTuple):
    prose: list[str]
    lessons: list[str]
    about: str


def page(place: Place, path: str | None, offset: int, limit: int, options: Options) -> str:
    """Offsets count filtered lines too, so a page costs no filtering of those before it."""
    if offset < 0 or limit < 1:
        raise Refused("bad_page", "`offset` must be 0 or more, and `limit` 1 or more.")
    screen = Screen(options)
    listing = _at_path(place, path, screen) if path else _summary_and_lessons(place, screen)
    lines = listing.prose + listing.lessons
    if offset >= len(lines):
        return f"There is nothing at offset {offset}: there are {len(lines)} lines. {listing.about}"

    shown: list[str] = []
    room, stop = PAGE_UNITS, offset
    for raw in lines[offset : offset + min(limit, options["maxPageLines"])]:
        if _js.length(raw) > room and stop > offset:
            break
        line = screen.passed(raw, lesson=stop >= len(listing.prose))
        stop += 1
        if line is not None:
            shown.append(_js.trim_end(line))
            room -= _js.length(line) + 1

    onward = f"Go on with offset {stop}." if stop < len(lines) else "That is the end."
    text = "\n".join(shown)
    return f"Lines {offset + 1} to {stop} of {len(lines)}. {listing.about} {onward}\n" + wrap(
        [text, *screen.notes(text)]
    )


def _summary_and_lessons(place: Place, screen: Screen) -> _Listing:
    summary, lessons = _lines(place.summary, screen), _lines(place.lessons, screen)
    about = [f"The first {len(summary)} are the summary."] if summary else []
    if others := len({*documents(place)} - {memory.SUMMARY_FILE, memory.LESSONS_FILE}):
        about.append(f'The path "{SCHEME}" lists the other files of this memory ({others}).')
    about += [f"Tell the user: {split.message}" for split in splits(place)]
    return _Listing(summary, lessons, " ".join(about) or "This is all of the project's memory.")


def _at_path(place: Place, path: str, screen: Screen) -> _Listing:
    found = named(place, path)
    if isinstance(found, list):
        return _Listing(found, [], "Each names a file, which `path` reads.")
    lines = _lines(os.path.join(place.folder, found), screen)
    if found == memory.LESSONS_FILE:
        return _Listing([], lines, "They are the lessons.")
    if any("\0" in line for line in lines):
        raise Refused("not_text", "That file is not text.")
    return _Listing(lines, [], "They are from the file that you named.")


def _lines(path: str, screen: Screen) -> list[str]:
    try:
        text = summary_text(_files.content(path))
    except OSError as error:
        raise Refused("io", f"Cannot read {path}: {error.strerror}. Tell the user.") from error
    divided = (re.findall(_STRETCH, line) if len(line) > _LONGEST else [line] for line in screen.lines(text))
    return [stretch for stretches in divided for stretch in stretches]
