"""`mutate`: would the default `check` notice a small edit of omp's own code?

The requests of a default `check` are recorded once, with the pin's answers, and then put to each mutant.
Scenarios with real agents are left out, so the count errs on the low side.
"""

import contextlib
import functools
import json
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from omp_conformance import declarations
from omp_conformance.checks.settings import Settings
from omp_conformance.declarations import Area
from omp_conformance.progress import progress
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.results import Finding, Report, Result
from omp_conformance.search import requests
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.suite import catalogue
from omp_oracle import areas as oracle_areas
from omp_oracle import mutants
from omp_oracle.errors import SetupError
from omp_oracle.mutants import Mutant
from omp_oracle.upstream import Upstream

from . import survivors
from .survivors import VERDICTS, Listed

TIMEOUT = 15.0
"""Seconds for one request, which takes milliseconds. A mutant that needs more is in an endless loop."""


@dataclass(frozen=True)
class _Question:
    check: str
    request: Request
    answer: Answer


def mutate(report: Report, names: Sequence[str], only: Sequence[str], *, jobs: int) -> None:
    catalogue.require_areas(names, oracle_areas.names())
    with contextlib.closing(Oracle(Upstream.named())) as oracle:
        report.subject, report.oracle = "its mutants", oracle.name
        for name in names or oracle_areas.names():
            if only and not any(catalogue.matches(name, pattern.partition("/")[0]) for pattern in only):
                continue
            if declarations.load(name).mutated:
                _mutate_area(report, oracle, declarations.load(name), only, jobs)
            elif names:
                raise SetupError(f"omp's {name} code is native, so there is no source to edit")
    if not report.results:
        raise SetupError(f"no mutant matches {', '.join(only)}")


def _mutate_area(report: Report, oracle: Oracle, where: Area, only: Sequence[str], jobs: int) -> None:
    every = mutants.of(oracle.build(where.name), where.mutated)
    chosen = [one for one in every if not only or any(catalogue.matches(_id(where, one.name), p) for p in only)]
    if not chosen:
        return
    listed = survivors.by_name(data.read(where.name, "survivors.yaml"))
    questions = _record(oracle, where)
    unedited = Mutant("unedited", every[0].piece, every[0].piece.text, 0)
    if (control := _try(oracle, where, questions, unedited)).status == "passed":
        raise SetupError(f"an unedited copy of the {where.name} code is {control.message}, so no count is valid")

    results = []
    pool = ThreadPoolExecutor(jobs)
    with progress(len(chosen)) as update, contextlib.ExitStack() as stack:
        stack.callback(pool.shutdown, cancel_futures=True)
        tried = pool.map(functools.partial(_try, oracle, where, questions), chosen)
        for mutant, result in zip(chosen, tried, strict=True):
            results.append(_explained(result, listed.get(mutant.name)))
            update(len(results), f"{len(results)}/{len(chosen)} mutants of {where.name}")
    report.notes.append(f"{where.name}: {_counted(results, [listed.get(mutant.name) for mutant in chosen])}")
    for name in sorted(listed.keys() - {mutant.name for mutant in every}) if not only else ():
        why = "it is listed as a survivor, but is no mutant of the pin: remove the entry"
        results.append(Result(_id(where, name), where.name, "failed", "Listed mutants exist", why))
    report.results += results


def _counted(results: Sequence[Result], entries: Sequence[Listed | None]) -> str:
    caught = [result for result in results if not result.findings]
    crashed = sum("fails on" in result.message for result in caught)
    left = Counter(entry and entry.verdict for result, entry in zip(results, entries, strict=True) if result.findings)
    verdicts = ", ".join(f"{left[verdict]} {verdict}" for verdict in VERDICTS)
    return (
        f"{len(results)} mutants; {len(caught)} caught ({crashed} by crashing or hanging), "
        f"{verdicts}, {left[None]} unexplained"
    )


def _record(oracle: Oracle, where: Area) -> list[_Question]:
    questions: dict[str, _Question] = {}
    for check, request in requests.of_check(where, oracle):
        if (key := json.dumps(request.to_json())) not in questions:
            questions[key] = _Question(check, request, oracle.ask(request))
    return list(questions.values())


def _try(pin: Oracle, where: Area, questions: Sequence[_Question], mutant: Mutant) -> Result:
    result = Result(_id(where, mutant.name), where.name, "passed", "`check` notices this edit of omp")
    with tempfile.TemporaryDirectory(prefix="omp-mutant-") as folder:
        build = mutant.apply(pin.build(where.name), Path(folder))
        with contextlib.closing(Oracle(pin.upstream, builds={where.name: build}, timeout=TIMEOUT)) as edited:
            for question in questions:
                result.inputs += 1
                try:
                    answer = edited.ask(question.request)
                except SetupError:
                    result.message = "caught: it fails on loading"
                    return result
                if not answer.agrees_with(question.answer):
                    result.message = f"caught{': it fails on' if answer.is_fault else ' by'} {question.check}"
                    return result
    reproduce = Settings().command("mutate", "--only", result.id)
    behaviour = f"No request of `check` tells this edit of {mutant.name} from omp"
    result.findings = [Finding(result.id, behaviour, *mutant.lines(), reproduce=reproduce)]
    result.settle()
    return result


def _explained(result: Result, entry: Listed | None) -> Result:
    if entry and result.findings:
        result.findings[0].known = f"{entry.verdict}: {entry.reason}"
        result.settle()
    elif entry:
        result.status = "failed"
        result.message = f"{result.id} is listed as {entry.verdict}, but is {result.message}: remove the entry"
    return result


def _id(where: Area, name: str) -> str:
    return f"{where.name}/mutant/{name}"
