"""The verdict of `drift`: three results for each area, and what accepted differences make of them."""

import contextlib
import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from omp_conformance.checks.settings import Settings
from omp_conformance.protocol.messages import Request
from omp_conformance.results import Report, Result
from omp_conformance.search.sides import OpenSides, Sides
from omp_conformance.search.triage import explained
from omp_conformance.suite import catalogue, excusing, known, known_writer
from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError, UnfitMachine
from omp_oracle.upstream import Upstream

from . import behaviour, bisection, source


@dataclass(frozen=True)
class Options:
    jobs: int
    seed: int = 0
    generated: int | None = None
    strict: bool = False
    bisect: bool = False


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
    entries = _read(write_accepted) if write_accepted and write_accepted.exists() else {}
    entries |= _read(accepted) if accepted else {}
    for name in names or oracle_areas.names():
        own = {id_: entry for id_, entry in entries.items() if id_.startswith(f"{name}/")}
        try:
            report.results += compare(report, before, after, name, options, own)
        except UnfitMachine:
            raise
        except SetupError as error:
            report.results.append(Result(f"{name}/drift", name, "error", "Both releases can be run", str(error)))
    report.notes = list(dict.fromkeys(report.notes))
    if write_accepted:
        _accept(report, after, entries, write_accepted)


def compare(
    report: Report,
    before: Upstream,
    after: Upstream,
    name: str,
    options: Options,
    entries: Mapping[str, known.Entry],
) -> list[Result]:
    """Against a release that was accepted, every difference must be listed. Against a later one, only what
    the accepted releases do not do is new: so a new change shows even where it resembles an accepted one."""
    earlier = {entry.release for entry in entries.values() if entry.release} - {after.label, before.label}
    sides = Sides(Settings(omp=before.label, seed=options.seed), after.label, tuple(sorted(earlier)))
    with contextlib.closing(OpenSides(sides)) as opened:
        old, new = opened.context.oracle.build(name), opened.oracle(after.label).build(name)
        report.notes += old.all_notes() + new.all_notes()
        changed = source.changed_files(old, new)
        files = _result(name, "files", "Files may differ", "changed: " * bool(changed) + ", ".join(changed))
        slices = _result(name, "slices", "The code that runs is the same, or behaves the same")
        acts = _result(name, "behaviour", "Both releases give the same answers", "the same code; no search needed")
        if old.digest() == new.digest():
            opened.context.oracle.worker(name)  # Equal code that will not load is no agreement.
            return [files, slices, acts, *(_stale(entry) for entry in entries.values())]

        slices.message, slices.source_diff = "they differ", source.diff(old, new)
        stale = _judge_behaviour(acts, opened, entries, options)
    if acts.status == "failed":
        acts.source_diff, slices.source_diff = slices.source_diff, ""
    elif options.strict and not acts.findings:
        slices.status, slices.message = "failed", "they differ, and --strict allows no change"
    results = [files, slices, acts, *stale]
    if options.bisect and acts.status == "failed":
        witnesses = {one.id: Request(**one.request) for one in acts.findings if one.request and not one.known}
        message = bisection.first_differing(sides, name, witnesses, options.jobs, options.generated)
        results.append(_result(name, "bisect", "The first release that differs is found", message))
    return results


def _judge_behaviour(
    result: Result, opened: OpenSides, entries: Mapping[str, known.Entry], options: Options
) -> list[Result]:
    """Fill in the result, and return one more for each stale entry."""
    earlier, inputs = opened.sides.accepted, known.witnesses(dict(entries))
    listed = {id_.partition("@")[0]: entry for id_, entry in entries.items() if entry.release not in earlier}
    found = behaviour.find(
        opened,
        result.area,
        witnesses=known.witnesses(listed),
        more_cases=[request for id_, request in inputs.items() if entries[id_].release in earlier],
        jobs=options.jobs,
        generated=options.generated,
    )
    for id_ in found.findings.keys() & listed.keys():
        found.findings[id_].excuse("listed", listed[id_].reason)
    result.findings = list(found.findings.values())
    plain = dataclasses.replace(opened.comparison(result.area), excuses={})
    stale = []
    for id_, request in inputs.items():
        if not (differing := plain.judge(request)[1]):
            stale.append(_stale(entries[id_]))
        elif entries[id_].release in earlier:
            result.findings.append(accepted := explained(plain, differing, check=id_))
            accepted.excuse("listed", entries[id_].reason)
    result.settle()
    result.inputs = found.fixed + found.generated
    new = sum(not finding.known for finding in result.findings)
    kinds = "no difference" if not new else f"{new} {'kind' if new == 1 else 'kinds'} of difference"
    result.message = (
        f"{kinds}{' beyond the accepted' * bool(entries)} in {found.effort}"
        + f"; {found.fixed_differing} of the fixed cases differ" * bool(found.fixed_differing)
        + f"; only the later has {', '.join(found.new_operations)}" * bool(found.new_operations)
    )
    return stale


def _accept(report: Report, after: Upstream, entries: dict[str, known.Entry], file: Path) -> None:
    """List what was found, and drop stale entries. An area that could not be judged keeps its own."""
    stale = {result.id for result in report.results} & entries.keys()
    report.results = [result for result in report.results if result.id not in stale]
    kept = {id_: entry for id_, entry in entries.items() if id_ not in stale}
    for result in report.results:
        for finding in result.findings:
            if finding.request and not finding.known:
                reason = f"{known.UNEXPLAINED}: {finding.behaviour}"
                finding.excuse("listed", reason)
                id_ = f"{finding.id}@{after.version}" if finding.id in kept else finding.id
                kept[id_] = known.Entry(id_, reason, Request(**finding.request), after.label)
        result.settle()
    report.notes += known_writer.write(file, kept.values(), version=known.ACCEPTED_FORMAT)
    report.notes.append(f"{len(kept)} accepted differences are now listed in {file}")


def _read(file: Path) -> dict[str, known.Entry]:
    entries = known.read(file)
    for id_, entry in entries.items():
        if not entry.request or not entry.release or not id_.startswith(f"{entry.request.area}/"):
            raise SetupError(f"{file}: {id_} is not a difference that `drift` found; --write-accepted lists them")
    return entries


def _stale(entry: known.Entry) -> Result:
    return excusing.unmatched(entry, "it is listed as accepted, but the two no longer differ on its input")


def _result(name: str, depth: str, what: str, message: str = "") -> Result:
    return Result(f"{name}/drift/{depth}", name, "passed", what, message or "identical")
