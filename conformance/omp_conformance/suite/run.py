"""The main job: choose checks, fetch what they need, run them, and judge the whole."""

import dataclasses
from collections import Counter
from pathlib import Path

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.checks.settings import Settings
from omp_conformance.progress import progress
from omp_conformance.protocol import operations
from omp_conformance.results import Report, Result
from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError, UnfitMachine

from . import catalogue, known, pytest_plugin
from .catalogue import Selection

NO_SUCH_CHECK = "it is listed as a known failure, but there is no such check"


def check(
    report: Report,
    context: Context,
    selection: Selection,
    *,
    jobs: int,
    known_failures: Path | None = None,
    write_known_failures: Path | None = None,
) -> None:
    entries = known.read(known_failures) if known_failures else {}
    reasons = known.read(write_known_failures) if write_known_failures and write_known_failures.exists() else {}
    selection = dataclasses.replace(selection, witnesses=known.witnesses(reasons | entries))
    # A shard is judged by the whole selection: it may well hold nothing of one area or pattern.
    unsharded = catalogue.select(context.settings, dataclasses.replace(selection, shard=(1, 1)))
    require_matches(unsharded, selection, context.settings)
    checks = [one for one in unsharded if selection.wants(one.id, one.group)]
    if not checks:
        raise SetupError("this shard holds no check; use fewer shards")

    _prepare(report, context, checks)
    supported = {one.area for one in unsharded if _is_supported(one, context)}
    # Workers get the version that `latest` meant here, even if a release comes out meanwhile.
    settings = dataclasses.replace(context.settings, omp=context.upstream.label)
    context.close()
    plan = pytest_plugin.Plan(settings, selection)
    report.results += _run(plan, checks, jobs)

    if write_known_failures and not report.counts().keys() <= {"unsupported", "error"}:
        entries = _all_that_fails(report.results, plan, reasons | entries, jobs)
        for entry in strays(entries):
            del entries[entry.check]
        report.notes += known.write(write_known_failures, entries.values())
        report.notes.append(f"{write_known_failures} now lists {len(entries)} known failures")
    known.excuse(report.results, entries)
    if selection.shard[0] == 1:
        report.results += [known.unmatched(entry, NO_SUCH_CHECK) for entry in strays(entries)]
    _judge_coverage(report, selection, {one.area for one in unsharded}, supported)


def strays(entries: dict[str, known.Entry]) -> list[known.Entry]:
    """Entries that name no check at all, whatever a run selects."""
    areas = {name.partition("/")[0] for name in entries} & set(operations.area_names())
    selection = Selection(witnesses=known.witnesses(entries))
    ids = {one.id for name in areas for one in catalogue.checks_of(declarations.load(name), selection)}
    return [entry for name, entry in entries.items() if name not in ids]


def _run(plan: pytest_plugin.Plan, checks: list[Check], jobs: int) -> list[Result]:
    done: Counter[str] = Counter()
    with progress(len(checks)) as update:

        def advance(result: Result) -> None:
            done[result.status] += 1
            count = done.total()
            update(count, f"{count}/{len(checks)} checks, {done['failed'] + done['error']} not passed")

        jobs = min(jobs, len({one.group or one.id for one in checks}))
        return pytest_plugin.run(plan, checks, jobs=jobs, on_result=advance)


def _all_that_fails(
    results: list[Result], plan: pytest_plugin.Plan, earlier: dict[str, known.Entry], jobs: int
) -> dict[str, known.Entry]:
    """Entries with which the same run passes.

    A search takes another way once it passes over other traits, and may meet more there. So it is
    repeated until the list stands still, and what it finds is added to `results`.
    """
    entries = known.from_results(results, earlier)
    searches = {one.id: one for one in results if one.kind == "search"}
    before = plan.selection.witnesses
    while not any(one.status == "error" for one in searches.values()):
        witnesses = known.witnesses(entries)
        moved = {name.partition("/")[0] for name in witnesses.keys() ^ before.keys()}
        ids = [name for name, one in searches.items() if one.area in moved and one.status != "unsupported"]
        if not ids:
            break
        again = pytest_plugin.Plan(plan.settings, Selection(sorted(moved), ids, witnesses=witnesses))
        for result in _run(again, catalogue.select(again.settings, again.selection), jobs):
            first = searches[result.id]
            first.findings += result.findings
            if result.status == "error":
                first.status, first.message = "error", result.message
            entries = known.from_results([result], entries)
        before = witnesses
    return entries


def require_matches(checks: list[Check], selection: Selection, settings: Settings) -> None:
    for pattern in selection.only:
        if not any(catalogue.matches(one.id, pattern) for one in checks):
            raise SetupError(f"no check matches {pattern!r}; `check --list` shows them")
    for name in selection.areas:
        if not selection.only and not any(one.area == name for one in checks):
            raise SetupError(f"the area {name} has no check for what was given to test")
    for kind, given in (("subject", settings.subject), ("plugin", settings.dsh_plugin)):
        if given and not any(one.judges == kind for one in checks):
            raise SetupError(f"none of the selected checks tests the {kind} {given}")


def _is_supported(check: Check, context: Context) -> bool:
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
    offered = getattr(context.subject, "ops", None)  # The reference has none: it offers all.
    if unknown := sorted(op for op in offered or () if op != "hello" and not operations.find(op)):
        report.notes.append(f"The subject lists what is no operation of the protocol: {', '.join(unknown)}")
    for name in sorted({one.area for one in checks} & set(oracle_areas.names())):
        if offered is None or any(op.startswith(f"{name}.") for op in offered):
            try:
                report.notes += context.oracle.build(name).all_notes()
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
    for op in context.oracle.build(area_name).programs:
        if any(one.op == op or (one.needs and one.area == area_name) for one in checks):
            context.oracle.require_program(op)


def _judge_coverage(report: Report, selection: Selection, selected: set[str], supported: set[str]) -> None:
    """A shard gets the verdict of the whole, for which the subject's hello is all that it has to go by."""
    if selection.shard == (1, 1):
        supported = {result.area for result in report.results if result.status != "unsupported"}
    for name in selection.areas:
        if name in selected - supported:
            report.could_not(name, f"the area {name} was asked for, but nothing of it is supported")
    if not supported:
        report.could_not(
            "nothing-compared", "nothing was compared: the subject's hello lists no operation of these checks"
        )
    elif report.counts().keys() == {"unsupported"}:
        behaviour = "Other shards hold the checks that the subject supports"
        report.results.append(Result("run/shard", "run", "passed", behaviour, "nothing was compared in this one"))
