"""What `drift` must say about releases whose engines are known."""

import contextlib
import json
import subprocess
import sys

import pytest

from omp_conformance.protocol import cases
from omp_conformance.subjects.oracle import Oracle
from omp_oracle.upstream import Upstream
from tests.judging import copy_of_omp

pytestmark = pytest.mark.slow


def drift(folder, before, after, generated="300"):
    words = ["--area", "hashline", "--from", before, "--to", after, "--cases", generated, "-j", "1", "--out", "."]
    words += ["--depth", "slices"]
    done = subprocess.run(
        [sys.executable, "-m", "omp_conformance", "drift", *words], cwd=folder, capture_output=True, text=True
    )
    report = json.loads((folder / "report.json").read_bytes())
    return done.returncode, report["notes"], {result["id"]: result for result in report["results"]}


def test_two_native_engines_are_run_and_differ_only_on_a_copied_notice(tmp_path):
    status, _, results = drift(tmp_path, "18.2.0", "18.2.3")
    assert status == 1
    findings = results["hashline/drift/behaviour"]["findings"]
    assert findings
    assert all("\\n [" in json.dumps(finding) for finding in findings)
    assert results["hashline/drift/behaviour"]["inputs"] > len(cases.of_area("hashline"))


def test_an_engine_that_is_not_served_is_an_error(tmp_path, monkeypatch):
    """A release that no registry has stands for one that a mirror lacks."""
    package = copy_of_omp(tmp_path)
    description = json.loads((Upstream.named().folder / "package.json").read_bytes())
    description["version"] = description["dependencies"]["@oh-my-pi/pi-natives"] = "18.2.999"
    (package / "package.json").write_text(json.dumps(description))
    status, _, results = drift(tmp_path, "18.2.3", str(package))
    assert status == 2
    assert "not served" in results["hashline/drift"]["message"]


def test_the_typescript_engine_recovers_more(tmp_path):
    status, notes, results = drift(tmp_path, "17.3.5", "18.2.3", generated="0")
    assert status == 1
    assert any("TypeScript engine" in note for note in notes)
    findings = {finding["trait"]: finding for finding in results["hashline/drift/behaviour"]["findings"]}
    assert "ok" in findings["stale-tag"]["expected"]
    assert "error" in findings["stale-tag"]["got"]


@pytest.fixture(scope="module")
def differing():
    with contextlib.closing(Oracle(Upstream.named("17.3.5"))) as old:
        return {c.name for c in cases.of_area("hashline") if not old.ask(c.request).agrees_with(c.answer)}


def test_the_known_changes_since_the_typescript_engine_show_in_fixed_cases(differing):
    assert differing >= {
        "stale/last_line_needs_line_above",
        "stale/final_newline_lost",
        "repair/py_decorator_echo",
        "repair/py_outdented_insert_after_opener",
        "register/interleaved_sections",
        "lenient/unicode_spaces",
        "tag/bom",
        "tag/lone_cr",
    }


def test_plain_edits_are_the_same_in_the_typescript_engine(differing):
    assert not {name for name in differing if name.startswith("basic/")}
