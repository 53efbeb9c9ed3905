"""`omp-conformance replay`."""

import contextlib
import dataclasses
from pathlib import Path
from typing import Annotated

import typer

from omp_conformance.subjects.process import TIMEOUT
from omp_oracle.errors import SetupError

from . import _shared as shared


def replay(
    case: Annotated[
        list[str], typer.Argument(help="A file of cases, a folder with such files at any depth, or one case as JSON.")
    ],
    subject: shared.SubjectCommand = None,
    omp: shared.Omp = None,
    fail_on: shared.FailOn = None,
    no_shrink: shared.NoShrink = False,
    timeout: shared.Timeout = TIMEOUT,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Also write reports there.")] = None,
    dsh_plugin: shared.DshPlugin = None,
    plugin_option: shared.PluginOptions = None,
    plugin_names: shared.PluginNames = None,
) -> None:
    """Put saved cases to a subject and to omp again."""
    from omp_conformance.checks.context import Context
    from omp_conformance.checks.settings import Settings
    from omp_conformance.protocol import cases
    from omp_conformance.suite import companions, comparing, judgement

    def load(source: str) -> list[cases.Case]:
        if source.lstrip().startswith("{"):
            return [cases.parse(source, "pasted")]
        files, others = cases.files_below(Path(source)) if Path(source).is_dir() else ([Path(source)], [])
        if others:
            names = ", ".join(str(file.relative_to(source)) for file in others)
            report.notes.append(f"Not replayed, since only .jsonl files of a folder are: {names}")
        loaded = [one for file in files for one in cases.read(file)]
        if not loaded:
            raise SetupError(f"{source} holds no case")
        return loaded

    if subject is not None and dsh_plugin is not None:
        raise typer.BadParameter("give either --subject or --dsh-plugin")
    settings = shared.strictness(Settings(subject, omp, timeout=timeout), None, fail_on, no_shrink)
    settings = shared.with_plugin(settings, dsh_plugin, plugin_option, plugin_names)
    with shared.judging("replay", settings, out) as report, contextlib.closing(Context(settings)) as context:
        chosen = [one for source in case for one in load(source)]
        report.subject, report.oracle = context.subject.name, context.oracle.name
        first = companions.of(report, context, {}, [one.request.op for one in chosen], ())
        report.results += [judgement.of(check, context, {}) for check in first]
        for one in chosen:
            # The answer stored with a case may be another release's, so only the live oracle counts.
            check = comparing.case_check(f"{one.request.area}/replay/{one.name}", dataclasses.replace(one, answer=None))
            result = judgement.of(check, context, {})
            if result.status == "unsupported":
                result.status = "error"
            report.results.append(result)
