"""The answer to "will omp and dsh share memory here?": omp's settings, then dsh's profiles, then the files."""

import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_oracle.errors import SetupError
from omp_reference.internal.bridge import Allowed, Place, dsh_home, locate, splits

from . import binding, dsh_setup, install, omp_setup
from .memory_files import MemoryFiles
from .patch_layers import Layers
from .points import Point, Topic

FORMAT = 1

_VERDICTS = (
    "Yes: omp and dsh share memory here.",
    "Not as they should: mend what is marked `problem`.",
    "Cannot tell: see what is marked `unknown`.",
)


def examine(typed: Path, root: Path | None, everything: bool, context: Context) -> list[Topic]:
    """`typed` is the project as the user wrote it, perhaps through a symlink."""
    place = locate(str(typed), str(root.absolute()) if root else "")
    profiles = [dsh_setup.Profile(folder, place) for folder in install.profile_folders()]
    topics = [
        Topic("omp", f"omp, with its memory in {place.root}", [*omp_setup.examine(place.project)]),
        Topic("dsh", f"dsh, with its home in {dsh_home()}", [*dsh_setup.overall(profiles)]),
        *(Topic("profile", f"Profile {profile.folder.name}", profile.points) for profile in profiles),
    ]
    allowed = Allowed(text for profile in profiles for text in profile.allowed)
    if not everything:
        points = [*_split_points(place, str(typed)), *MemoryFiles(place, allowed).examine(context)]
        return [*topics, Topic("memory", f"Memory {os.path.basename(place.folder)}", points)]
    folders = sorted(filter(Path.is_dir, Path(place.root).glob("--*--")))
    for folder in folders:
        points = MemoryFiles(Place("", str(folder)), allowed).examine(context)
        topics.append(Topic("memory", f"Memory {folder.name}", points))
    none = Point("unknown", "no-memory", "No project has memory yet.", "Let omp save a lesson in a project.")
    return topics if folders else [*topics, Topic("memory", "Memory", [none])]


def after_install(profile: Path) -> Iterator[Point]:
    """What may keep the memory from a profile that has just got the bridge."""
    yield from binding.in_a_cache(sys.executable, install.command(profile.name))
    try:
        yield from dsh_setup.prompt_losses(Layers(profile), install.read_manifest(profile)[1])
    except (SetupError, OSError) as error:
        yield Point("problem", "bad-profile", f"{error}.", "Correct the file, or dsh cannot start with this profile.")
    # Nothing says that the user will start dsh where they have run the installer.
    yield from (point._replace(level="note") for point in _split_points(locate(os.curdir)))


def _split_points(place: Place, *typed: str) -> Iterator[Point]:
    for split in splits(place, *typed):
        what, _, fix = split.message.rpartition(". ")
        yield Point("problem", split.kind, f"{what[0].upper()}{what[1:]}." if split.kind == "home" else f"{what}.", fix)


def status(topics: list[Topic]) -> int:
    return max(point.status for topic in topics for point in topic.points)


def as_text(topics: list[Topic]) -> str:
    blocks = [
        "\n  ".join([title, *(line for point in points for line in point.lines())]) for _, title, points in topics
    ]
    levels = {point.status for topic in topics for point in topic.points}
    return "\n\n".join([*blocks, _VERDICTS[1 if 1 in levels else max(levels)]])


def as_json(topics: list[Topic]) -> str:
    listed = [{**topic._asdict(), "points": [point._asdict() for point in topic.points]} for topic in topics]
    return json.dumps({"format": FORMAT, "exit_status": status(topics), "topics": listed}, indent=2)
