"""The main job: choose checks, fetch what they need, run them, and judge the whole."""

import dataclasses
from collections import Counter
from pathlib import Path

from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError

from . import catalogue, known, runner
from .catalogue import Selection
from .checks import Check
from .context import Context
from .reports import terminal
from .results import Report, Result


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
    reasons = (
        known.read(write_known_failures) if write_known_failures and write_known_failures.exists() else {}
    )
    selection = dataclasses.replace(selection, witnesses=known.witnesses(reasons | entries))
    # A shard is judged by the whole selection: it may well hold nothing of one area or pattern.
    unsharded = catalogue.select(context.settings, dataclasses.replace(selection, shard=(1, 1)))
    _require_matches(unsharded, selection)
    checks = [one for one in unsharded if selection.wants(one.id, one.group)]
    if not checks:
        raise SetupError("this shard holds no check; use fewer shards")

    _prepare(report, context, checks)
    # Workers get the version that `latest` meant here, even if a release comes out meanwhile.
    settings = dataclasses.replace(context.settings, omp=context.upstream.label)
    context.close()
    done: Counter[str] = Counter()
    with terminal.progress(len(checks)) as update:

        def advance(result: Result) -> None:
            done[result.status] += 1
            update(
                done.total(),
                f"{done.total()}/{len(checks)} checks, {done['failed'] + done['error']} not passed",
            )

        jobs = min(jobs, len({one.group or one.id for one in checks}))
        report.results += runner.run(runner.Plan(settings, selection), checks, jobs=jobs, on_result=advance)

    if write_known_failures:
        entries = known.from_results(report.results, reasons | entries)
        if not selection.areas and not selection.only:
            listed = {one.id for one in unsharded}
            entries = {name: entry for name, entry in entries.items() if name in listed or entry.request}
        known.write(write_known_failures, entries.values())
        report.notes.append(f"{len(entries)} known failures are now listed in {write_known_failures}")
    known.excuse(report.results, entries)
    _judge_coverage(report, selection, entries, {one.id for one in unsharded})


def _require_matches(checks: list[Check], selection: Selection) -> None:
    for pattern in selection.only:
        if not any(catalogue.matches(one.id, pattern) for one in checks):
            raise SetupError(f"no check matches {pattern!r}; `check --list` shows them")
    for name in selection.areas:
        if not selection.only and not any(one.area == name for one in checks):
            raise SetupError(f"the area {name} has no check for what was given to test")


def _prepare(report: Report, context: Context, checks: list[Check]) -> None:
    """Greet the subject and fill the cache here, where progress shows and a failure is told once.

    An area or agent that cannot be had does not stop the rest; its own checks report the error.
    """
    settings = context.settings
    report.subject = settings.dsh_plugin or ""
    if settings.subject is not None or not settings.dsh_plugin:
        report.subject = " and ".join(filter(None, [context.subject.name, settings.dsh_plugin]))
    report.oracle = context.oracle.name
    for name in sorted({one.area for one in checks} & set(oracle_areas.names())):
        offered = getattr(context.subject, "ops", None)
        if offered is None or any(op.startswith(f"{name}.") for op in offered):
            try:
                report.notes += context.oracle.build(name).all_notes()
            except SetupError:
                continue
    for agent in sorted({need for one in checks for need in one.needs}):
        try:
            getattr(context, f"{agent}_command")
        except SetupError:
            continue
    report.notes = list(dict.fromkeys(report.notes))


def _judge_coverage(
    report: Report, selection: Selection, entries: dict[str, known.Entry], ids: set[str]
) -> None:
    for name, entry in entries.items():
        if name not in ids and not entry.request and selection.wants(name):
            report.results.append(known.unmatched(entry, "it is listed as a known failure, but is no check"))
    for name in selection.areas:
        counts = report.counts(name)
        if counts and counts.keys() == {"unsupported"} and selection.shard == (1, 1):
            report.could_not(name, f"the area {name} was asked for, but nothing of it is supported")
    if report.counts().keys() == {"unsupported"}:
        report.could_not(
            "nothing-compared", "nothing was compared: the subject's hello lists no operation of these checks"
        )
