"""The first depth: which defaults, watched statements and sliced statements differ."""

import difflib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from omp_conformance.results import Finding
from omp_oracle import areas, defaults
from omp_oracle.areas import Build
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream
from omp_oracle.watch import Change

from .acceptance import DEFAULT, Accepted
from .pair import Pair

MOST_NAMED, MOST_SHOWN = 5, 100


def changed_defaults(pair: Pair, area: str, accepted: Accepted) -> Iterator[Finding]:
    """A setting that only the later omp has is no changed default. The watch sees it."""

    def of(upstream: Upstream) -> dict[str, object]:
        if found := defaults.of(upstream, areas.surface(area).settings):
            return found
        raise SetupError(f"none of the settings of {area} is found in the source of omp {upstream.label}")

    def default(settings: dict[str, object], name: str) -> dict[str, object]:
        return {"default": settings[name]} if name in settings else {}

    old, new = of(pair.before), of(pair.after)
    for name in (name for name in old if default(old, name) != default(new, name)):
        finding = Finding(f"{area}/{DEFAULT}{name}", f"The setting {name}", default(old, name), default(new, name))
        same = {one for one in accepted.earlier if default(of(Upstream.named(one)), name) == finding.got}
        yield accepted.weigh(finding, same.__contains__)


def named(changes: Sequence[Change]) -> str:
    more = f" and {len(changes) - MOST_NAMED:,} more" * (len(changes) > MOST_NAMED)
    return f"changed: {', '.join(change.name for change in changes[:MOST_NAMED])}{more}"


def listed(changes: Sequence[Change]) -> str:
    """The first with their diffs, and the rest by name."""
    shown = [change.diff or change.name for change in changes[:MOST_SHOWN]]
    return "\n".join([*shown, *(change.name for change in changes[MOST_SHOWN:])])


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
