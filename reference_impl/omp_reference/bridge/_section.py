"""The prompt section."""

import os

from ..memory._injection import summary_text
from . import _files
from ._files import Ends
from ._options import Options
from ._places import Place
from ._rules import usage_rules
from ._window import show
from ._wrapper import filter_note, wrap

SUMMARY_HEADING = "Summary of the project:"
LESSONS_HEADING = "Lessons, newest first:"


def section(place: Place, options: Options) -> tuple[str, list[str]]:
    """The text, which is empty if there is no memory, and the files that could not be read."""
    problems = []
    if options["root"] and not os.path.isdir(os.path.dirname(place.folder)):
        problems.append(f"option root names no folder: {options['root']}")

    def read(path: str) -> Ends:
        try:
            if options["window"] == "lines":
                return _files.ends(path)
            return Ends(summary_text(_files.content(path)))
        except OSError as error:
            problems.append(f"cannot read {path}: {error.strerror}")
            return Ends("")

    shown = show(read(place.summary), read(place.lessons), options["window"])
    if not any(shown) and not problems:
        return "", []
    parts = [
        "Project: " + " ".join(place.project.splitlines()),
        usage_rules(place.folder),
        *(f"[Part of the memory is missing. Tell the user once: {problem}]" for problem in problems),
        shown.summary and f"{SUMMARY_HEADING}\n{shown.summary}",
        shown.lessons and f"{LESSONS_HEADING}\n{shown.lessons}",
        filter_note(shown.filtered),
    ]
    return wrap(parts), problems
