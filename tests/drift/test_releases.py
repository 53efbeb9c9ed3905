"""What `drift` says of published releases."""

import contextlib
from pathlib import Path

import pytest

from omp_conformance.checks.settings import Settings
from omp_conformance.jobs.drift import behaviour
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Request, pack
from omp_conformance.search.sides import OpenSides, Sides
from omp_conformance.search.triage import explained
from tests.judging import judge
from tests.ports.running import shell

pytestmark = pytest.mark.slow

BEHAVIOUR = "memory/drift/behaviour"


def drift(folder, before, after, *words):
    return judge(
        folder, "drift", "--area", "memory", "--from", before, "--to", after, "-j", 1, "--depth", "slices", *words
    )


def test_equal_slices_need_no_search(tmp_path):
    run = drift(tmp_path, "18.1.16", "18.1.17")
    assert run.status == 0
    assert run.results[BEHAVIOUR]["inputs"] == 0


def test_a_changed_file_is_no_changed_behaviour(tmp_path):
    run = drift(tmp_path, "18.1.16", "18.2.0", "--cases", 100)
    assert run.status == 0
    assert "pi-utils/src/dirs.ts" in run.results["memory/drift/files"]["message"]


def test_changed_source_with_the_same_behaviour_says_how_hard_it_looked(tmp_path):
    run = drift(tmp_path, "18.2.9", "18.3.4", "--cases", 400)
    assert run.status == 0
    assert run.results["memory/drift/slices"]["source_diff"]
    assert run.results[BEHAVIOUR]["inputs"] > 400
    assert "no difference in" in run.printed
    assert "stands in for it" in run.printed


@pytest.mark.parametrize(
    ("before", "after", "traits"),
    [("18.2.0", "18.2.3", {"keyword-secret", "web-token"}), ("18.2.3", "18.2.9", {"windows-letter-case"})],
)
def test_the_search_finds_the_changes_without_the_fixed_cases(monkeypatch, before, after, traits):
    monkeypatch.setattr(cases, "of_area", lambda area: [])
    with contextlib.closing(OpenSides(Sides(Settings(omp=before), after))) as sides:
        behaviour.find(found := behaviour.Differences(), sides, "memory", witnesses={}, jobs=1, generated=2000)
    assert found.fixed == 0
    assert {finding.trait for finding in found.findings.values()} == traits


def test_a_credential_that_cleaning_joins_is_named_as_one():
    split = Request("memory.learn", {"context": None, "content": "rk`_a_a__a_a_a_", "file": None})
    with contextlib.closing(OpenSides(Sides(Settings(omp="18.2.0"), "18.2.3"))) as sides:
        comparison = sides.comparison("memory")
        finding = explained(comparison, comparison.judge(split)[1])
    assert finding.trait == "keyword-secret"
    assert "`" not in finding.request["args"]["content"]


def test_a_credential_in_a_utf_16_file_is_covered_by_its_accepted_trait():
    request = Request("memory.inject", {"summary": None, "file": pack("\ufeffkeyA1AA1A1A1A1A".encode("utf-16-le"))})
    with contextlib.closing(OpenSides(Sides(Settings(omp="18.2.0"), "18.2.3"))) as sides:
        comparison = sides.comparison("memory")
        assert "keyword-secret" in comparison.judge(request)[1].held


def test_a_change_has_a_witness_that_replays_and_the_source_diff(tmp_path):
    run = drift(tmp_path, "18.2.3", "18.2.9", "--cases", 100)
    assert run.status == 1
    [finding] = run.findings()
    assert finding["request"]["args"]["platform"] == "win32"
    assert len(finding["request"]["args"]["cwd"]) == 1
    assert "toLowerCase" in run.results[BEHAVIOUR]["source_diff"]
    assert shell(finding["reproduce"], tmp_path).returncode == 1


def test_bisection_names_the_first_release(tmp_path):
    run = drift(tmp_path, "18.1.21", "18.3.4", "--bisect", "--cases", 0)
    assert run.status == 1
    message = run.results["memory/drift/bisect"]["message"]
    assert message == "18.2.3 is the first release that differs, after 18.2.0; 18.2.9 adds windows-letter-case"


@pytest.mark.parametrize(
    ("after", "said"),
    [("0.0.999", "is not in the npm registry"), ("nowhere", "or a folder")],
)
def test_what_cannot_be_run_exits_2_and_is_named(tmp_path, after, said):
    run = drift(tmp_path, "18.2.3", after)
    assert run.status == 2
    assert any(said in run.results[name]["message"] for name in run.having("error"))


def test_a_changed_default_is_drift_beside_the_changelog_and_can_be_accepted(tmp_path):
    words = "drift", "--area", "hashline", "--depth", "source", "--to"
    run = judge(tmp_path, *words, "18.2.9")
    assert run.status == 1
    opening = run.printed.partition("FAILED")[0]
    assert opening.split("\n")[1] == "  The setting edit.enforceSeenLines: default was false, and is now true"
    assert "18.2.5: Enabled `edit.enforceSeenLines` by default" in opening
    assert "depths: source\n" in run.printed

    assert judge(tmp_path, *words, "18.2.9", "--write-accepted", "ok.yaml").status == 0
    assert "format: 1" in (tmp_path / "ok.yaml").read_text()
    assert judge(tmp_path, *words, "18.3.4", "--accepted", "ok.yaml").status == 0
    stale = judge(tmp_path, *words, "18.2.3", "--accepted", "ok.yaml")
    assert stale.having("failed") == {"hashline/default/edit.enforceSeenLines"}
    undone = judge(tmp_path, *words, "18.2.3", "--from", "18.2.9", "--accepted", "ok.yaml")
    assert undone.having("failed") == {"hashline/drift/defaults"}


def test_isolation_is_judged_on_18_2_9(tmp_path):
    run = judge(tmp_path, "drift", "--area", "isolation", "--to", "18.2.9", "--depth", "slices", "--cases", 0)
    assert run.status == 0
    assert run.results["isolation/drift/behaviour"]["inputs"] == len(cases.of_area("isolation"))


def test_an_accepted_release_excuses_no_change_away_from_it(tmp_path):
    accepted = Path(__file__).parents[1] / "stored" / "first-release" / "accepted.yaml"
    run = drift(tmp_path, "18.3.4", "18.2.3", "--accepted", accepted, "--cases", 0)
    assert (run.status, run.traits()) == (1, {"windows-letter-case"})


def test_accepted_differences_excuse_only_themselves(tmp_path):
    assert drift(tmp_path, "18.2.0", "18.2.3", "--write-accepted", "ok.yaml", "--cases", 0).status == 0
    assert drift(tmp_path, "18.2.0", "18.2.3", "--accepted", "ok.yaml", "--seed", 5, "--cases", 100).status == 0

    later = drift(tmp_path, "18.2.0", "18.2.9", "--accepted", "ok.yaml", "--cases", 0)
    assert later.status == 1
    assert later.traits() == {"windows-letter-case"}

    stale = drift(tmp_path, "18.2.3", "18.2.3", "--accepted", "ok.yaml")
    assert stale.status == 1
    assert "no longer differ" in stale.printed
