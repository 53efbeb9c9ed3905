"""The page of omp's own faults, from each area's `findings.yaml`."""

import json
import shlex
from collections.abc import Iterator

from omp_conformance.protocol import cases, data, operations
from omp_conformance.protocol.messages import Json
from omp_oracle.pinned import pins

_INTRODUCTION = """\
# Faults in omp {pin}

The reference copies these faults unless it declares otherwise. Each command shows one: it prints
omp's own answer, or runs a check that passes only while omp behaves as described.
`make reports` writes this page.
"""


def page() -> str:
    lines = [_INTRODUCTION.format(pin=pins().omp)]
    for area in operations.area_names():
        findings = data.read(area, "findings.yaml")
        lines += [f"## {area}\n"] * bool(findings)
        for finding in findings:
            lines += [f"### {finding['title']}\n", f"{finding['text'].strip()}\n"]
            lines += ["```sh", *_commands(area, finding), "```\n"]
    return "\n".join(lines)


def _commands(area: str, finding: Json) -> Iterator[str]:
    if "command" in finding:
        yield finding["command"].strip()
        return
    case = {f"{area}/case/{case.name}": case for case in cases.of_area(area)}.get(finding["check"])
    if case and case.answer and not any(field in case.request.args for field in ("file", "summary")):
        request = json.dumps({"id": 1, **case.request.to_json()}, separators=(",", ":"))
        yield f"printf '%s\\n' {shlex.quote(request)} | omp-conformance oracle"
        yield f"# {json.dumps(case.answer.to_json())}"
    else:
        yield shlex.join(["omp-conformance", "check", "--only", finding["check"]])
