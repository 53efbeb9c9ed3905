"""The main job: choose checks, fetch what they need, run them, and judge the whole."""

import contextlib
import dataclasses
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.checks.settings import Settings
from omp_conformance.progress import progress
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Subject
from omp_conformance.results import Report, Result
from omp_conformance.search import allowances
from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError, UnfitMachine

from . import catalogue, companions, excusing, judgement, known, known_writer, listing, pytest_plugin
from .catalogue import Selection
from .known import Entries, Entry
from .pytest_plugin import Plan

ROUNDS = 4
"""At most so often are known failures tried and widened before they are written."""


def check(
    report: Report,
    context: Context,
    selection: Selection,
    *,
    jobs: int,
    known_failures: Path | None = None,
    write_known_failures: Path | None = None,
    fail_fast: bool = False,
) -> None:
    entries: Entries = known.read(known_failures) if known_failures else {}
    if write_known_failures and write_known_failures.exists():
        entries = {**known.read(write_known_failures), **entries}
    if known_failures and not write_known_failures:
        require_pinned(known_failures, entries, context.settings, selection.areas)
    selection = dataclasses.replace(selection, known=entries)
    # A shard is judged by the whole selection: it may well hold nothing of one area or pattern.
    unsharded = catalogue.select(context.settings, dataclasses.replace(selection, shard=(1, 1)))
    require_matches(unsharded, selection, context.settings)
    if selection.ids is not None and not unsharded:
        raise SetupError("none of the checks that failed last is selected; run without --last-failed")
    in_shard = Selection(shard=selection.shard).wants
    if not any(in_shard(one.id, one.group) for one in unsharded):
        raise SetupError("this shard holds no check; use fewer shards")

    _prepare(report, context, [one for one in unsharded if in_shard(one.id, one.group)])
    supported = {one.area for one in unsharded if _is_supported(one, context)}
    searched = {
        one.area for one in unsharded if one.kind == "search" or (write_known_failures and "/generated/" in one.id)
    }
    excused = searched if write_known_failures else searched & {one.area for one in entries.values() if one.trait}
    more = companions.of(report, context, entries, [one.op for one in unsharded if one.op], excused)
    checks = [one for one in {one.id: one for one in [*unsharded, *more]}.values() if in_shard(one.id, one.group)]
    # Workers get the version that `latest` meant here, even if a release comes out meanwhile.
    plan = Plan(dataclasses.replace(context.settings, omp=context.upstream.label), selection, fail_fast)
    context.close()
    if write_known_failures:
        entries = _write(report, write_known_failures, plan, checks, context.given, jobs)
    else:
        report.results += _run(plan, checks, context.given, jobs)
    if (unrun := len(checks) - len(report.results)) > 0 and fail_fast:
        report.notes.append(f"Stopped at the first failure; {unrun} checks did not run")
        return
    if selection.shard[0] == 1:
        report.results += map(excusing.unmatched, strays(entries))
    _judge_coverage(report, selection, {one.area for one in unsharded}, supported)
    report.results += list(excusing.too_little(report.results))


def require_pinned(file: Path, entries: Entries, settings: Settings, areas: Sequence[str] = ()) -> None:
    """An entry for a check that does not exist is reported as that."""
    loose = {name: one for name, one in entries.items() if not one.pinned and (not areas or one.area in areas)}
    flags = ("subject", "omp", "timeout", "dsh_plugin", "plugin_option", "plugin_names", "exclude", "fail_on")
    words = [word for area in areas for word in ("--area", area)]
    command = settings.command("check", *words, "--write-known-failures", str(file), flags=flags)
    astray = strays(loose)
    excusing.require_pinned(file, [one for one in loose.values() if one not in astray], command)


def strays(entries: Entries) -> list[Entry]:
    """Entries that name no check at all, whatever a run selects."""
    areas = {entry.area for entry in entries.values()} & set(operations.area_names())
    ids = {one.id for name in areas for one in catalogue.checks_of(declarations.load(name), Selection(known=entries))}
    return [entry for name, entry in entries.items() if name not in ids]


def _write(report: Report, file: Path, plan: Plan, checks: list[Check], given: Subject | None, jobs: int) -> Entries:
    """Entries with which the same run passes.

    A search spends its second looks elsewhere once it passes over known faults, and may meet more there. So the
    areas that have entries run again until the list stands still.
    """
    earlier, in_shard = plan.selection.known, Selection(shard=plan.selection.shard).wants

    def run(entries: Entries, chosen: list[Check]) -> list[Result]:
        return _run(Plan(plan.settings, dataclasses.replace(plan.selection, known=entries)), chosen, given, jobs)

    checks = [one for one in checks if "/generated/" not in one.id]
    report.results = results = run({}, checks)
    if not any(one.findings or one.status == "passed" for one in results):
        return {}
    with contextlib.closing(Context(plan.settings, given)) as context:
        entries = listing.after(context, results, earlier)
        areas = {one.area for one in results if one.kind != "scenario"} & {one.area for one in entries.values()}
        for left in reversed(range(ROUNDS if areas else 0)):
            pins = catalogue.select(plan.settings, Selection(sorted(areas), ["*/generated"], known=entries))
            repeated = [one for one in checks if one.area in areas and one.kind != "scenario"]
            again = run(entries, [*repeated, *(one for one in pins if in_shard(one.id))])
            report.results = [*(one for one in results if one.area not in areas or one.kind == "scenario"), *again]
            if not left or all(finding.known for one in again for finding in one.findings):
                break
            entries = listing.widened(context, again, entries)
    for result in report.results:
        if result.kind == "scenario":
            excusing.judge(result, entries, plan.settings.fail_on)
    for entry in strays(entries):
        del entries[entry.check]
    report.notes += known_writer.write(file, entries.values())
    report.notes.append(f"{file} now lists {len(entries)} known failure{'s' * (len(entries) != 1)}")
    return entries


def _run(plan: Plan, checks: list[Check], given: Subject | None, jobs: int) -> list[Result]:
    """A subject that lives in this process cannot be handed to workers."""
    ids = {one.id for one in checks}
    plan = dataclasses.replace(
        plan, selection=Selection(known=plan.selection.known, ids=ids, again=plan.selection.again)
    )
    if given:
        with contextlib.closing(Context(plan.settings, given)) as context:
            chosen = catalogue.select(plan.settings, plan.selection)
            return [judgement.of(one, context, plan.selection.known) for one in chosen]
    done: Counter[str] = Counter()
    with progress(len(checks)) as update:

        def advance(result: Result) -> None:
            done[result.status] += 1
            count = done.total()
            update(count, f"{count}/{len(checks)} checks, {done['failed'] + done['error']} not passed")

        jobs = min(jobs, len(set(map(pytest_plugin.batch, checks))))
        return pytest_plugin.run(plan, checks, jobs=jobs, on_result=advance)


def require_matches(checks: list[Check], selection: Selection, settings: Settings) -> None:
    for pattern in selection.only:
        if not any(catalogue.matches(one.id, pattern) for one in checks):
            raise SetupError(f"no check matches {pattern!r}; `check --list` shows them")
    for name in selection.areas:
        if selection.ids is None and not any(one.area == name for one in checks):
            which = "that --only selects" if selection.only else "for what was given to test"
            raise SetupError(f"the area {name} has no check {which}")
    for kind, given in (("subject", settings.subject), ("plugin", settings.dsh_plugin)):
        if given and not any(catalogue.judges(one, settings) == kind for one in checks):
            raise SetupError(f"none of the selected checks tests the {kind} {given}")


def _is_supported(check: Check, context: Context) -> bool:
    if judgement.lacking_feature(check, context):
        return False
    offered = getattr(context.subject, "ops", None) if check.judges == "subject" else None
    return offered is None or (check.op in offered if check.op else any(op.startswith(check.area) for op in offered))


def _prepare(report: Report, context: Context, checks: list[Check]) -> None:
    """Greet the subject and fill the cache here, where progress shows and a failure is told once.

    An area or agent that cannot be had does not stop the rest; its own checks report the error.
    A machine that lacks what some of the checks need does.
    """
    settings = context.settings
    report.subject = settings.dsh_plugin or ""
    if settings.subject is not None or not settings.dsh_plugin:
        report.subject = " and ".join(filter(None, [context.subject.name, settings.dsh_plugin]))
    report.oracle = context.oracle.name
    allowances.require_features(context)
    offered = getattr(context.subject, "ops", None)  # The reference has none: it offers all.
    if unknown := sorted(op for op in offered or () if op != "hello" and not operations.find(op)):
        report.notes.append(f"The subject lists what is no operation of the protocol: {', '.join(unknown)}")
    for name in sorted({one.area for one in checks} & set(oracle_areas.names())):
        if offered is None or any(op.startswith(f"{name}.") for op in offered):
            try:
                report.notes += context.oracle.in_use(name).all_notes()
                _require_programs(context, name, [one for one in checks if _is_supported(one, context)])
            except UnfitMachine:
                raise
            except SetupError:
                continue
    for agent in sorted({need for one in checks for need in one.needs}):
        try:
            getattr(context, f"{agent}_command")
        except UnfitMachine:
            raise
        except SetupError:
            continue
    report.notes = list(dict.fromkeys(report.notes))


def _require_programs(context: Context, area_name: str, checks: list[Check]) -> None:
    """A real agent may use any program that one of its area's operations does."""
    for op in context.oracle.in_use(area_name).programs:
        if any(one.op == op or (one.needs and one.area == area_name) for one in checks):
            context.oracle.require_program(op)


def _judge_coverage(report: Report, selection: Selection, selected: set[str], supported: set[str]) -> None:
    """A shard gets the verdict of the whole, for which the subject's hello is all that it has to go by."""
    if selection.shard == (1, 1):
        supported = report.supported_areas()
    require_supported(report, [name for name in selection.areas if name in selected], supported)
    if report.counts().keys() == {"unsupported"}:
        behaviour = "Other shards hold the checks that the subject supports"
        report.results.append(Result("run/shard", "run", "passed", behaviour, "nothing was compared in this one"))


def require_supported(report: Report, asked_for: Sequence[str], supported: set[str]) -> None:
    """An error for each area that the user named and of which nothing is judged, and one if that is so of all."""
    for name in asked_for:
        if name not in supported:
            report.could_not(name, f"the area {name} was asked for, but nothing of it is supported")
    if not supported:
        why = "nothing was compared: the subject's hello lists no operation of these checks, or they are all left out"
        report.could_not("nothing-compared", why)
