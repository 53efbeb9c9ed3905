"""The suite inside a Python port's own pytest run. See docs/test-a-port.md.

test_omp = omp_conformance.testing.suite({"memory.redact": lambda args: {"text": redact(args["text"])}})
"""

import contextlib
import dataclasses
import functools
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path

import pytest

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Json, Refusal
from omp_conformance.reports import terminal, words
from omp_conformance.results import Report, Result
from omp_conformance.subjects.reference import FunctionSubject
from omp_conformance.suite import catalogue, excusing, judgement, known, run
from omp_conformance.suite.catalogue import Selection

__all__ = ["Refusal", "suite", "write_known_failures"]


def suite(
    port: Mapping[str, Callable[[Json], Json]],
    *,
    omp: str | None = None,
    known_failures: str | os.PathLike[str] | None = None,
    seed: int = 0,
) -> Callable[..., None]:
    """A test function with one parameter set for each check of the port's areas. Name it `test_…`.

    `port` has a function from `args` to `ok` for each operation. To refuse, it raises
    `Refusal(kind, message)`; any other exception fails the check. Checks of other operations are skipped,
    and known failures xfail.
    """
    context, selection = _opened(port, omp, seed)
    entries = known.read(Path(known_failures)) if known_failures else {}
    strays = run.strays(entries)
    command = f"omp_conformance.testing.write_known_failures(port, {str(known_failures)!r})"
    excusing.require_pinned(Path(known_failures or ""), [one for one in entries.values() if one not in strays], command)
    chosen = catalogue.select(context.settings, dataclasses.replace(selection, known=entries))
    results: dict[str, Result] = {}

    def result_of(check: Check) -> Result:
        if check.id not in results:
            results[check.id] = judgement.of(check, context, entries)
        return results[check.id]

    def judged_enough(area: str) -> Result:
        searches = [result_of(one) for one in chosen if one.area == area and one.kind == "search"]
        return next(excusing.too_little(searches), Result(f"{area}/judged", area, "passed", ""))

    tests = {check.id: functools.partial(result_of, check) for check in chosen}
    tests |= {entry.check: functools.partial(excusing.unmatched, entry) for entry in strays}
    tests |= {f"{one.area}/judged": functools.partial(judged_enough, one.area) for one in entries.values() if one.trait}

    @pytest.mark.parametrize("check", tests)
    def test(check: str, pytestconfig: pytest.Config) -> None:
        pytestconfig.add_cleanup(context.close)
        _conclude(tests[check]())

    return test


def write_known_failures(
    port: Mapping[str, Callable[[Json], Json]], file: str | os.PathLike[str], *, omp: str | None = None, seed: int = 0
) -> None:
    """List what fails in `file`, with the wrong answers pinned. Its reasons and comments are kept."""
    context, selection = _opened(port, omp, seed)
    report = Report("check")
    with contextlib.closing(context):
        run.check(report, context, selection, jobs=1, write_known_failures=Path(file))
    terminal.summarise(report)


def _opened(port: Mapping[str, Callable[[Json], Json]], omp: str | None, seed: int) -> tuple[Context, Selection]:
    if not port or not all(map(operations.find, port)):
        raise ValueError(f"a port has some of {', '.join(operations.everything())}; this one has {list(port)}")
    subject = FunctionSubject("the port", {op: functools.partial(_as_json, port[op]) for op in port})
    context = Context(Settings(subject.name, omp, seed), subject)
    return context, Selection(sorted({op.partition(".")[0] for op in port}))


def _as_json(function: Callable[[Json], Json], args: Json) -> Json:
    """As over the protocol: the port may change its arguments, and its answer must be JSON."""
    ok = json.loads(json.dumps(function(json.loads(json.dumps(args))), allow_nan=False))
    if not isinstance(ok, dict):
        raise TypeError(f"an operation returns a dict, its `ok`; this one returned {ok!r}")
    return ok


def _conclude(result: Result) -> None:
    if result.status == "unsupported":
        pytest.skip(result.message)
    if result.status == "known":
        pytest.xfail("; ".join(finding.known or "" for finding in result.findings) or result.message)
    if result.status != "passed":
        report = Report("check", results=[result])
        told = ["\n".join(words.details(report, *group[0])) for group in report.problems()]
        pytest.fail("\n\n".join(told), pytrace=False)
