"""`memory_read`: the summary's lines and then the lessons', a page at a time."""

from .. import _js, memory
from ..memory._cleaning import capped
from ..memory._injection import summary_text
from . import _files
from ._gates import Refused
from ._instructions import hidden
from ._options import Options
from ._places import Place
from ._wrapper import filter_note, wrap

PAGE_UNITS = 40_000
"""A page ends early rather than grow past this, and a single longer line is cut."""


def page(place: Place, offset: int, limit: int, options: Options) -> str:
    """Offsets count filtered lines too, so a page costs no filtering of those before it."""
    if offset < 0 or limit < 1:
        raise Refused("bad_page", "`offset` must be 0 or more, and `limit` 1 or more.")
    summary = _lines(place.summary)
    lines = summary + _lines(place.lessons)
    if offset >= len(lines):
        return f"There is nothing at offset {offset}: this project's memory has {len(lines)} lines."

    shown: list[str] = []
    room, stop = PAGE_UNITS, offset
    for raw in lines[offset : offset + min(limit, options["maxPageLines"])]:
        line = _js.trim_end(raw) if stop < len(summary) else memory.clean(raw)
        if _js.length(line) > room and stop > offset:
            break
        stop += 1
        if _js.length(line) > room:
            raw = line = capped(line, room) + " [The rest of this line is too long to show.]"
        if not hidden(raw, line):
            shown.append(line)
            room -= _js.length(line) + 1

    heading = f"Lines {offset + 1} to {stop} of {len(lines)}; the first {len(summary)} are the summary."
    onward = f"Go on with offset {stop}." if stop < len(lines) else "That is the end."
    return f"{heading} {onward}\n" + wrap(["\n".join(shown), filter_note(stop - offset - len(shown))])


def _lines(path: str) -> list[str]:
    try:
        text = summary_text(_files.content(path))
    except OSError as error:
        raise Refused("io", f"Cannot read {path}: {error.strerror}. Tell the user.") from error
    return text.split("\n") if text else []
