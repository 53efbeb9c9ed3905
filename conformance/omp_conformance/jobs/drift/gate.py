"""The verdict of `drift`."""

import contextlib
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from omp_conformance.results import Finding, Report, Result
from omp_conformance.suite import catalogue, known
from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError, UnfitMachine
from omp_oracle.upstream import Upstream

from . import acceptance, bisection, changelog
from .inquiry import Inquiry
from .options import Options
from .pair import Pair


def drift(
    report: Report,
    before: Upstream,
    after: Upstream,
    names: Sequence[str],
    options: Options,
    *,
    accepted: Path | None = None,
    write_accepted: Path | None = None,
) -> None:
    catalogue.require_areas(names, oracle_areas.names())
    report.subject, report.oracle = f"omp {after.label}", f"omp {before.label}"
    if write_accepted and not after.published:
        raise SetupError(
            "only a release can be accepted: a folder may change, and its next change would pass for the accepted one. "
            "Keep a copy of the folder, and compare with that by --from."
        )
    entries = acceptance.read(write_accepted) if write_accepted and write_accepted.exists() else {}
    entries |= acceptance.read(accepted) if accepted else {}
    try:
        with contextlib.closing(Pair(before, after, options.seed)) as pair:
            for name in names or oracle_areas.names():
                report.changelog[name] = changelog.lines_about(name, before, after)
                if _judge(report, pair, name, options, entries) and options.fail_fast:
                    break
    finally:
        _add_reproductions(report, before, after, options)
        report.notes = list(dict.fromkeys(report.notes))
    if write_accepted:
        acceptance.write(report, after, entries, write_accepted)


def _add_reproductions(report: Report, before: Upstream, after: Upstream, options: Options) -> None:
    """For what the slices found, `replay` does."""
    for result in report.results:
        kind = result.id.rpartition("/")[2]
        words = ["omp-conformance", "drift", "--area", result.area, "--from", before.label, "--to", after.label]
        more = ["--depth", "source"] if kind == "defaults" else ["--seed", str(options.seed)] * bool(options.seed)
        for finding in result.findings if kind != "behaviour" else ():
            finding.reproduce = shlex.join([*words, *more])


def _judge(
    report: Report, pair: Pair, name: str, options: Options, entries: Mapping[str, known.Entry]
) -> list[Finding]:
    """What is not accepted."""
    inquiry = Inquiry(report, pair, name, options, entries)
    try:
        inquiry.run()
        if options.bisect:
            message = bisection.history(pair, name, options, entries, inquiry.findings())
            behaviour = "The first release that differs is found"
            report.results.append(Result(f"{name}/drift/bisect", name, "passed", behaviour, message))
    except UnfitMachine:
        raise
    except SetupError as error:
        report.results.append(Result(f"{name}/drift", name, "error", "Both omps can be run", str(error)))
    return inquiry.findings()
