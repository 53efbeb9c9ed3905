"""The release matrix: `drift` from each served release to the next."""

import sys
from collections.abc import Iterator

from omp_conformance.jobs.drift import gate
from omp_conformance.protocol.messages import Json
from omp_conformance.results import Report
from omp_oracle import areas, npm
from omp_oracle.errors import SetupError
from omp_oracle.pinned import OMP, pins
from omp_oracle.upstream import Upstream

FORMAT = 1
OLDEST = "17.2.15"

_WORDS = {
    "first": "baseline",
    "identical": "same code",
    "same": "same behaviour",
    "changed": "**changed**",
    "unavailable": "not run",
}

_INTRODUCTION = """\
# Release matrix

Each omp release is compared by `drift` with the nearest earlier one that could be run.
*Same code*: the slices are identical. *Same behaviour*: they differ, and neither the fixed cases nor the
search told them apart. The rows are the releases that the registry served when `make reports` wrote this
page; a mirror may lack some.
"""


def measure(*, jobs: int) -> Json:
    versions = [version for version in npm.versions(OMP) if npm.order(version) >= npm.order(OLDEST)]
    columns = {name: list(_column(name, versions, jobs)) for name in areas.names()}
    releases = [
        {"version": version, "areas": {name: cells[row] for name, cells in columns.items()}}
        for row, version in enumerate(versions)
    ]
    return {"format": FORMAT, "pin": pins().omp, "areas": list(columns), "releases": releases}


def page(matrix: Json) -> str:
    lines = [
        _INTRODUCTION,
        f"| omp | {' | '.join(matrix['areas'])} |",
        "|---" * (len(matrix["areas"]) + 1) + "|",
    ]
    for release in matrix["releases"]:
        name = release["version"] + " (pin)" * (release["version"] == matrix["pin"])
        words = [_WORDS[release["areas"][area]["verdict"]] for area in matrix["areas"]]
        lines.append(f"| {name} | {' | '.join(words)} |")
    for title, verdict in (("Changes", "changed"), ("Not run", "unavailable")):
        lines += ["", f"## {title}", ""]
        for release in matrix["releases"]:
            for area, cell in release["areas"].items():
                if cell["verdict"] == verdict:
                    lines.append(f"- **{release['version']}, {area}**: {cell['summary']}")
                    span = f"--from {cell['against']} --to {release['version']}"
                    lines += [f"  `omp-conformance drift --area {area} {span}`"] * (verdict == "changed")
    return "\n".join(lines) + "\n"


def _column(name: str, versions: list[str], jobs: int) -> Iterator[Json]:
    earlier: Upstream | None = None
    for version in versions:
        print(f"{name} {version}", file=sys.stderr)
        upstream = Upstream.named(version)
        report = Report("drift")
        try:
            _, slices, behaviour = gate.compare(report, earlier or upstream, upstream, name, gate.Options(jobs), {})
        except SetupError as error:
            yield {"verdict": "unavailable", "against": None, "summary": str(error).partition("\n")[0]}
            continue
        kinds = ", ".join(sorted(str(finding.trait) for finding in behaviour.findings))
        verdict = "changed" if kinds else "same" if slices.source_diff or behaviour.inputs else "identical"
        summary = "; ".join([behaviour.message + (kinds and f" ({kinds})"), *dict.fromkeys(report.notes)])
        if earlier:
            yield {"verdict": verdict, "against": earlier.version, "summary": summary}
        else:
            yield {"verdict": "first", "against": None, "summary": "the oldest release that is run"}
        earlier = upstream
