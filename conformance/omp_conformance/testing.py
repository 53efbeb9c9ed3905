"""The suite inside a Python port's own pytest run. See docs/test-a-port.md.

test_omp = omp_conformance.testing.suite({"memory.redact": lambda args: {"text": redact(args["text"])}})
"""

import functools
import json
import os
from collections.abc import Callable, Mapping
from pathlib import Path

import pytest

from omp_conformance.checks import definition
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Json, Refusal
from omp_conformance.reports import words
from omp_conformance.results import Report, Result
from omp_conformance.subjects.reference import FunctionSubject
from omp_conformance.suite import catalogue, known, run
from omp_conformance.suite.catalogue import Selection

__all__ = ["Refusal", "suite"]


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
    if not port or not all(map(operations.find, port)):
        raise ValueError(f"a port has some of {', '.join(operations.everything())}; this one has {list(port)}")
    entries = known.read(Path(known_failures)) if known_failures else {}
    subject = FunctionSubject("the port", {op: functools.partial(_as_json, port[op]) for op in port})
    context = Context(Settings(omp=omp, seed=seed), subject)
    selection = Selection(sorted({op.partition(".")[0] for op in port}), witnesses=known.witnesses(entries))
    chosen = [one for one in catalogue.select(context.settings, selection) if one.judges == "subject"]

    @pytest.mark.parametrize("check", [*chosen, *run.strays(entries)], ids=_name)
    def test(check: Check | known.Entry, pytestconfig: pytest.Config) -> None:
        if isinstance(check, known.Entry):
            result = known.unmatched(check, run.NO_SUCH_CHECK)
        else:
            pytestconfig.add_cleanup(context.close)
            result = definition.perform(check, context)
            known.excuse([result], entries)
        _conclude(result)

    return test


def _as_json(function: Callable[[Json], Json], args: Json) -> Json:
    """As over the protocol: the port may change its arguments, and its answer must be JSON."""
    ok = json.loads(json.dumps(function(json.loads(json.dumps(args))), allow_nan=False))
    if not isinstance(ok, dict):
        raise TypeError(f"an operation returns a dict, its `ok`; this one returned {ok!r}")
    return ok


def _name(check: Check | known.Entry) -> str:
    return check.id if isinstance(check, Check) else check.check


def _conclude(result: Result) -> None:
    if result.status == "unsupported":
        pytest.skip(result.message)
    if result.status == "known":
        pytest.xfail("; ".join(finding.known or "" for finding in result.findings))
    if result.status != "passed":
        report = Report("check", results=[result])
        told = ["\n".join(words.details(report, *group[0])) for group in report.problems()]
        pytest.fail("\n\n".join(told), pytrace=False)
