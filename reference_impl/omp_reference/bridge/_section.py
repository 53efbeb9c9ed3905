"""The prompt section."""

import os

from ..memory._injection import BUDGET_TOKENS, summary_text
from ..memory._settings import BadSetting, find_budget
from . import _files
from ._files import Ends
from ._options import Options
from ._places import Place
from ._rules import usage_rules
from ._screening import Screen
from ._splits import splits
from ._window import show
from ._wrapper import wrap

SUMMARY_HEADING = "Summary of the project:"
LESSONS_HEADING = "Lessons, newest first:"


def section(place: Place, options: Options) -> tuple[str, list[str]]:
    """The text, which is empty if there is nothing to say, and the reasons why memory may be missing from it."""
    problems = [split.message for split in splits(place)]
    if options["root"] and not os.path.isdir(place.root):
        problems.append(f"option root names no folder: {options['root']}")
    try:
        budget = find_budget(place.project)
    except BadSetting as error:
        budget = BUDGET_TOKENS
        problems.append(f"{error}, so the budget is omp's default of {budget} tokens")

    def read(path: str) -> Ends:
        try:
            if options["window"] == "lines":
                return _files.ends(path, budget)
            return Ends(summary_text(_files.content(path)))
        except OSError as error:
            problems.append(f"cannot read {path}: {error.strerror}")
            return Ends("")

    screen = Screen(options)
    shown = show(read(place.summary), read(place.lessons), options["window"], budget, screen)
    notes = screen.notes("\n".join(shown))
    if not (any(shown) or notes or problems):
        return "", []
    parts = [
        "Project: " + " ".join(place.project.splitlines()),
        usage_rules(),
        *(f"[Memory may be missing here. Tell the user once: {' '.join(one.splitlines())}]" for one in problems),
        shown.summary and f"{SUMMARY_HEADING}\n{shown.summary}",
        shown.lessons and f"{LESSONS_HEADING}\n{shown.lessons}",
        *notes,
    ]
    return wrap(parts), problems
