"""The release matrix: `drift` from each served release to the next."""

import contextlib
import itertools
import sys

from omp_conformance.jobs.drift.inquiry import Inquiry
from omp_conformance.jobs.drift.options import Depth, Options
from omp_conformance.jobs.drift.pair import Pair
from omp_conformance.protocol.messages import Json
from omp_conformance.results import Report
from omp_oracle import areas, npm
from omp_oracle.pinned import OMP, pins
from omp_oracle.upstream import Upstream

FORMAT = 1
OLDEST = "17.2.15"
WHOLE_FROM = "18.2.0"

_WORDS = {
    "first": "baseline",
    "identical": "same code",
    "same": "no difference found",
    "changed": "**changed**",
    "unavailable": "not judged",
}

_INTRODUCTION = f"""\
# Release matrix

Each omp release is compared by [`drift`](../docs/gate-on-drift.md) with the one before it. The rows are the releases
that the registry served when `make reports` wrote this page; a mirror may lack some.

Each cell names the depths that ran. *Source* compares defaults and statements. *Slices* runs omp's code for the area,
and is left out where that code is the same. *Whole* runs two real omps.

To keep `make reports` to a few CPU-minutes, this page was written with less effort than `drift` has by default:

- The slices get every fixed case, but no search.
- The whole omp runs only from {WHOLE_FROM} on. It plays the tours and confirms what the slices found, but gets neither
  the other black-box scenarios nor the fixed cases.
- In the earlier steps, changes to the code around the slices are therefore not judged.
"""


def measure(*, jobs: int) -> Json:
    versions = [version for version in npm.versions(OMP) if npm.order(version) >= npm.order(OLDEST)]
    first: Json = {"verdict": "first", "against": None, "depths": [], "summary": "the oldest release that is run"}
    releases = [{"version": versions[0], "areas": dict.fromkeys(areas.names(), first)}]
    for before, after in itertools.pairwise(map(Upstream.named, versions)):
        with contextlib.closing(Pair(before, after, seed=0)) as pair:
            cells = {name: _cell(pair, name, jobs) for name in areas.names()}
        releases.append({"version": after.version, "areas": cells})
    return {"format": FORMAT, "pin": pins().omp, "areas": areas.names(), "releases": releases}


def page(matrix: Json) -> str:
    lines = [
        _INTRODUCTION,
        f"| omp | {' | '.join(matrix['areas'])} |",
        "|---" * (len(matrix["areas"]) + 1) + "|",
    ]
    for release in matrix["releases"]:
        name = release["version"] + " (pin)" * (release["version"] == matrix["pin"])
        cells = [release["areas"][area] for area in matrix["areas"]]
        words = [_WORDS[one["verdict"]] + f" ({', '.join(one['depths'])})" * bool(one["depths"]) for one in cells]
        lines.append(f"| {name} | {' | '.join(words)} |")
    for title, verdict in (("Changes", "changed"), ("Not judged", "unavailable")):
        lines += ["", f"## {title}", ""]
        for release in matrix["releases"]:
            for area, cell in release["areas"].items():
                if cell["verdict"] == verdict:
                    lines.append(f"- **{release['version']}, {area}**: {cell['summary']}")
                    span = f"--from {cell['against']} --to {release['version']}"
                    lines += [f"  `omp-conformance drift --area {area} {span}`"] * (verdict == "changed")
    return "\n".join(lines) + "\n"


def _cell(pair: Pair, name: str, jobs: int) -> Json:
    print(f"{name} {pair.after.label}", file=sys.stderr)
    depth = Depth.WHOLE if npm.order(pair.before.version) >= npm.order(WHOLE_FROM) else Depth.SLICES
    options = Options(jobs, generated=0, depth=depth, whole_cases=0, scenarios=frozenset())
    report = Report("drift")
    inquiry = Inquiry(report, pair, name, options, {})
    inquiry.run()
    errors = [result.message.partition("\n")[0] for result in report.results if result.status == "error"]
    results = {result.id.rpartition("/")[2]: result for result in report.results}
    kinds = [finding.id.partition("/")[2].removeprefix("generated/") for finding in inquiry.findings()]
    identical = all(results[code].message == "identical" for code in ("slices", "wiring"))
    verdict = "changed" if kinds else "unavailable" if errors else "identical" if identical else "same"
    efforts = [
        results[one].message
        for one in ("behaviour", "whole")
        if one in results and results[one].status != "unsupported"
    ]
    summary = "; ".join(filter(None, [", ".join(kinds), *(errors or ([] if kinds else efforts))]))
    return {"verdict": verdict, "against": pair.before.version, "depths": report.depths[name], "summary": summary}
