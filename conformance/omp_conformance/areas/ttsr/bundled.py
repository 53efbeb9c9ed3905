"""The rules that ship with omp, held against their own code examples: real patterns on real code."""

import re
from collections.abc import Iterator

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Outcome, Unsupported, require_operation
from omp_conformance.protocol.messages import Request
from omp_conformance.results import HARMS
from omp_conformance.search import allowances
from omp_conformance.search.triage import explained

_ID = "ttsr/bundled/examples"
_FOLDER = "src/discovery/builtin-rules"
_EXAMPLE = re.compile(r"^```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)


def _requests(context: Context) -> Iterator[Request]:
    for file in sorted((context.upstream.folder / _FOLDER).glob("*.md")):
        rule = file.read_text("utf-8")
        path = "src/a." + file.name.partition("-")[0]  # Each name starts with its language's extension.
        for text in _EXAMPLE.findall(rule):
            yield Request("ttsr.match", {"rule": rule, "source": "tool", "tool": "write", "path": path, "text": text})


def _compare(context: Context) -> Outcome:
    require_operation(context, "ttsr.match")
    requests = list(_requests(context))
    if not requests:
        raise Unsupported(f"{context.oracle.name} has no rules with examples in {_FOLDER}")
    comparison = allowances.comparison(context, declarations.load("ttsr"))
    wrong = [found for request in requests if (found := comparison.judge(request)[1])]
    judged = comparison.weighed
    # The worst, so that one which is tolerated does not hide it.
    worst = sorted(wrong, key=lambda found: list(HARMS).index(found.harm))[:1]
    findings = [explained(comparison, found, check=_ID) for found in worst]
    return Outcome(findings, judged, left_out=len(requests) - judged)


CHECK = Check(_ID, "omp's bundled rules fire on the examples that they fire on in omp", _compare, "subject")
