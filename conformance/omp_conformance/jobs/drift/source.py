"""The first two depths: which files differ, and which statements of the slices."""

import difflib
from collections import defaultdict

from omp_oracle.areas import Build


def changed_files(before: Build, after: Build) -> list[str]:
    old, new = before.sources(), after.sources()
    return sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name))


def diff(before: Build, after: Build) -> str:
    """A unified diff for each statement, so that one which only moved to another file shows as a line."""
    old, new = _statements(before), _statements(after)
    lines = [
        f"The native module `{name}` differs; it has no source here."
        for name in changed_files(before, after)
        if name in before.binaries or name in after.binaries
    ]
    for name in old | new:
        (old_file, old_text), (new_file, new_text) = (side.get(name, ("/dev/null", "")) for side in (old, new))
        if old_text != new_text:
            was, now = (f"{file} {name}".removesuffix(f" {file}") for file in (old_file, new_file))
            lines += difflib.unified_diff(old_text.splitlines(), new_text.splitlines(), was, now, lineterm="")
        elif old_file != new_file:
            lines.append(f"{name} moved from {old_file} to {new_file}")
    return "\n".join(lines)


def _statements(build: Build) -> dict[str, tuple[str, str]]:
    """File and text by name. Statements that share a name, or a file and no name, are joined."""
    named: dict[str, dict[tuple[str, str], None]] = defaultdict(dict)
    for part in build.slices:
        for piece in part.pieces:
            named[piece.name or piece.file][piece.file, piece.text] = None
    return {name: (next(iter(pieces))[0], "\n".join(text for _, text in pieces)) for name, pieces in named.items()}
