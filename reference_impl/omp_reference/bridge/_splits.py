"""Noticing that omp keeps a project's memory under another name than the one that dsh looks up.

omp names the memory after the directory in which it works, letter for letter. The bridge does the same and never
borrows another directory's memory, since omp started here would not see it either. It says where that memory is.
"""

import os
from collections.abc import Iterator
from typing import NamedTuple

from .. import memory
from ._places import Place


class Split(NamedTuple):
    kind: str
    """`home`, `subfolder` or `symlink`."""
    other: Place
    """The directory in which omp works, and its memory folder."""
    message: str
    """For the user: what happened, and what to do."""


def splits(place: Place, *spellings: str) -> list[Split]:
    """`spellings` are paths by which the user may have reached the project. The shell's `PWD` is always tried."""
    if not os.path.isdir(place.root):
        return []
    return [*_home(place), *_subfolder(place), *_symlinks(place, [*spellings, os.environ.get("PWD", "")])]


def _home(place: Place) -> Iterator[Split]:
    refuge = next(filter(os.path.isdir, _refuges()), None)
    if refuge and os.path.realpath(place.project) == os.path.realpath(os.path.expanduser("~")):
        other = _beside(place, refuge)
        yield Split(
            "home",
            other,
            f"this is the home folder. Unless it is given --allow-home, omp moves from here to {refuge} and keeps its "
            f"memory in {other.folder}; dsh does not move. Start both in a project's folder.",
        )


def _subfolder(place: Place) -> Iterator[Split]:
    """Looks no further up than the top of a git repository, nor at folders that are nobody's project."""
    if _has_memory(place):
        return
    directory, common = place.project, [os.path.realpath(os.path.expanduser("~")), *_refuges()]
    while not os.path.isdir(os.path.join(directory, ".git")) and directory != os.path.dirname(directory):
        directory = os.path.dirname(directory)
        if directory not in common and _has_memory(other := _beside(place, directory)):
            yield Split(
                "subfolder",
                other,
                f"{place.project} has no memory, but {directory} above it has, in {other.folder}. "
                f"Start both agents in {directory} to share it.",
            )
            return


def _symlinks(place: Place, spellings: list[str]) -> Iterator[Split]:
    """`omp --cwd` does not resolve a link. Other projects' paths are only looked at if this one has no memory."""
    if not _has_memory(place):
        spellings = [*spellings, *_remembered_directories(place.root)]
    for path in sorted({os.path.abspath(path) for path in spellings if path}):
        other = _beside(place, path)
        is_alias = other.folder != place.folder and os.path.realpath(path) == os.path.realpath(place.project)
        if is_alias and _has_memory(other):
            yield Split(
                "symlink",
                other,
                f"omp was given this project as {path}, through a symlink, and keeps that memory in {other.folder}. "
                f"dsh uses {place.folder}. Move the lessons there, and give `omp --cwd` the path {place.project}.",
            )


def _remembered_directories(root: str) -> Iterator[str]:
    try:
        keys = os.listdir(root)
    except OSError:
        return
    for key in keys:
        yield from _directories_named(os.sep, key[2:-2].split("-"))


def _directories_named(top: str, words: list[str]) -> Iterator[str]:
    """In a key, a dash stands for a slash or for itself. The disk tells which."""
    if not words:
        yield top
    for count in range(1, len(words) + 1):
        name = "-".join(words[:count])
        if name and os.path.isdir(path := os.path.join(top, name)):
            yield from _directories_named(path, words[count:])


def _refuges() -> list[str]:
    """Where omp goes from the home folder: the first of these that exists (src/cli/startup-cwd.ts)."""
    return [os.path.expanduser(os.path.join("~", "tmp")), "/tmp", "/var/tmp"]


def _beside(place: Place, directory: str) -> Place:
    return Place(directory, os.path.join(place.root, memory.project_key(directory)))


def _has_memory(place: Place) -> bool:
    return os.path.exists(place.lessons) or os.path.exists(place.summary)
