"""What omp's own changelog says about an area."""

import re

from omp_oracle import areas, npm
from omp_oracle.upstream import Upstream

_HEADING = re.compile(r"## \[?([^\]\s]+)")
_CREDIT = re.compile(r"\s*\(\[#\d+\].*")


def lines_about(area: str, before: Upstream, after: Upstream) -> list[str]:
    """For the releases after the older of the two, up to the newer. Each begins with its release."""
    older, newer = sorted((before, after), key=lambda one: npm.order(one.version))
    file, words = newer.folder / "CHANGELOG.md", re.compile(areas.surface(area).words, re.IGNORECASE)
    if before.label == after.label or not file.is_file():
        return []
    lines, release = [], ""
    for line in file.read_text("utf-8", "replace").splitlines():
        if heading := _HEADING.match(line):
            release = heading[1]
            if npm.VERSION.fullmatch(release) and npm.order(release) <= npm.order(older.version):
                break
        elif line.startswith("- ") and words.search(line):
            lines.append(f"{release}: {_CREDIT.sub('', line[2:])}")
    return lines
