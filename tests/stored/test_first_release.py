"""What users stored with commit 7f2d7a2 still opens, whole.

That commit's code wrote the files in `first-release/`; never write them anew. The two lists then got comments and
reasons, as a user's would. The export is of a few cases, and its schema is left out.
"""

import json
import shutil
from pathlib import Path

import pytest

from omp_conformance.areas.bridge.project import Project
from omp_conformance.protocol import cases
from omp_conformance.results import Report
from omp_conformance.suite import known
from tests.judging import judge
from tests.ports.running import faulty

STORED = Path(__file__).parent / "first-release"


def holds(new, old):
    """Later releases may add keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def test_known_failures():
    entries = known.read(STORED / "known.yaml")
    assert [entry.reason for entry in entries.values()] == [
        "We read with universal newlines",
        "Same cause; see ticket #12: naïve newline handling",
        "not explained yet: Only LF ends a line; a CR stays where it is in the file, and is trimmed when comparing",
        "On purpose: our storage takes only ASCII names",
    ]
    assert entries["memory/generated/non-ascii-project"].request.args == {"cwd": "é", "platform": "linux"}


@pytest.mark.slow
def test_accepted_drift(tmp_path):
    words = "--area", "memory", "--from", "18.2.3", "--to", "18.3.4", "--cases", 20, "-j", 1, "--depth", "slices"
    run = judge(tmp_path, "drift", *words, "--accepted", STORED / "accepted.yaml")
    assert run.status == 0
    assert {one["known"] for one in run.results["memory/drift/behaviour"]["findings"]} == {"We do not run on Windows"}


def test_a_report():
    stored = json.loads((STORED / "report" / "report.json").read_bytes())
    report = Report.from_json(stored)
    assert [len(result.findings) for result in report.results] == [1, 1, 1]
    assert holds(report.to_json(), stored)


def test_saved_cases_still_show_their_faults(tmp_path):
    run = judge(tmp_path, "replay", STORED / "report" / "cases", "--subject", faulty("crlf_rewritten", "folded_names"))
    assert [result["status"] for result in run.results.values()] == ["failed"] * 3


def test_an_export():
    file = STORED / "export" / "memory.jsonl"
    opened = [case.to_json() for case in cases.read(file)]
    assert opened == [json.loads(line) for line in file.read_bytes().splitlines()]
    assert json.loads((STORED / "export" / "index.json").read_bytes())["files"] == {file.name: len(opened)}


def test_the_ledger_is_continued(tmp_path):
    project = Project(tmp_path.resolve())
    ledger = project.dsh_home / "omp-memory" / "ledger.jsonl"
    ledger.parent.mkdir(parents=True)
    shutil.copy(STORED / "ledger.jsonl", ledger)
    project.learn("Deploy on Tuesdays.")
    *old, new = ledger.read_bytes().splitlines(keepends=True)
    assert b"".join(old) == (STORED / "ledger.jsonl").read_bytes()
    assert json.loads(new).keys() >= json.loads(old[0]).keys()
