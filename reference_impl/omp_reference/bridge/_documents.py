"""The files of a project's memory folder to which omp's rules send the model, and no others."""

import os

from .. import memory
from ._gates import Refused
from ._places import Place

SCHEME = "memory://root"

_FILES = (memory.SUMMARY_FILE, memory.LESSONS_FILE, "MEMORY.md")
_SKILLS = "skills"


def documents(place: Place) -> list[str]:
    """Each by its path below the folder. A link counts only if it leads to another of them."""
    top = os.path.realpath(place.folder)
    names = list(_FILES)
    if not os.path.islink(skills := os.path.join(top, _SKILLS)):
        found = (os.path.join(folder, name) for folder, _, files in os.walk(skills) for name in files)
        names += sorted(os.path.relpath(path, top).replace(os.sep, "/") for path in found)
    paths = {name: os.path.normpath(os.path.join(top, name)) for name in names}
    own = set(paths.values())
    # The prompt has the summary and the lessons wherever their links lead.
    return [
        name
        for name, path in paths.items()
        if os.path.isfile(path) and (name in _FILES[:2] or os.path.realpath(path) in own)
    ]


def named(place: Place, path: str) -> str | list[str]:
    """The document that the model means, or those in the folder that it means. Its path never reaches the disk."""
    known = documents(place)
    name = "/".join(part for part in path.strip().removeprefix(SCHEME).split("/") if part not in ("", "."))
    if name in known:
        return name
    below = [one for one in known if not name or one.startswith(f"{name}/")]
    if not below and name not in ("", _SKILLS):
        raise Refused(
            "no_file",
            f"This project's memory has no such file. memory_read reaches {', '.join(_FILES)} and {_SKILLS}/ in its "
            f'folder, and follows no link out of it. The path "{SCHEME}" lists them.',
        )
    return below
