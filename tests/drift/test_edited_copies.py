"""Harmless edits of omp leave the gate green; edits that nobody has written a case for turn it red."""

import json
import re

import pytest

from tests.judging import INDEX, REDACT, copy_of_omp, judge

pytestmark = pytest.mark.slow

SLICES, BEHAVIOUR = "memory/drift/slices", "memory/drift/behaviour"


def drift(folder, copy, *words):
    return judge(folder, "drift", "--area", "memory", "--to", copy, "-j", 1, *words)


def test_a_comment_between_statements_needs_no_search(tmp_path):
    copy = copy_of_omp(tmp_path, (REDACT, "const KEYWORDS", "// A remark.\nconst KEYWORDS"))
    run = drift(tmp_path, copy, "--strict")
    assert run.status == 0
    assert "redact.ts" in run.results["memory/drift/files"]["message"]
    assert run.results[BEHAVIOUR]["inputs"] == 0


@pytest.mark.parametrize(
    "edit",
    [
        pytest.param((REDACT, "let copied = 0;", "let copied = 0; // A remark."), id="comment"),
        pytest.param((REDACT, "keywordStart", "whereKeywordBegins"), id="renamed helper"),
        pytest.param((INDEX, "/~{2,}/g", "/~~+/g"), id="equivalent regex"),
    ],
)
def test_a_harmless_edit_passes(tmp_path, edit):
    run = drift(tmp_path, copy_of_omp(tmp_path, edit), "--cases", 200)
    assert run.status == 0
    assert edit[2] in run.results[SLICES]["source_diff"]
    assert run.results[BEHAVIOUR]["inputs"] > 200


def test_a_moved_helper_passes_unless_strict(tmp_path):
    copy = copy_of_omp(tmp_path)
    text = (copy / INDEX).read_text()
    helper = re.search(r"^function boundChars.*?^}\n", text, re.DOTALL | re.MULTILINE)[0]
    (copy / INDEX).write_text(text.replace(helper, 'import { boundChars } from "./bounds";\n'))
    (copy / INDEX).with_name("bounds.ts").write_text(f"export {helper}")
    run = drift(tmp_path, copy, "--cases", 50)
    assert run.status == 0
    assert "bounds.ts" in run.results[SLICES]["source_diff"]
    assert drift(tmp_path, copy, "--cases", 50, "--strict").having("failed") == {SLICES}


@pytest.mark.parametrize(
    ("old", "new", "witness"),
    [
        pytest.param("PATTERNS = [", r"PATTERNS = [/zq\.live\.[0-9a-f]{27}/g,", "zq.live.", id="provider"),
        pytest.param("KEYWORDS = [", 'KEYWORDS = ["passphrase", ', "passphrase", id="keyword"),
    ],
)
def test_a_new_kind_of_secret_is_found_with_a_witness(tmp_path, old, new, witness):
    run = drift(tmp_path, copy_of_omp(tmp_path, (REDACT, old, new)), "--cases", 600)
    assert run.status == 1
    smallest = min(run.findings(), key=lambda finding: len(str(finding["request"])))
    assert witness in json.dumps(smallest["request"])
    assert smallest["got"]["ok"] == {"text": "[REDACTED]"} != smallest["expected"]["ok"]
    assert new in run.results[BEHAVIOUR]["source_diff"]


def test_a_new_limit_is_found(tmp_path):
    edit = (REDACT, "let out = redactJwts", "if (input.length === 1234) return '';\nlet out = redactJwts")
    run = drift(tmp_path, copy_of_omp(tmp_path, edit), "--cases", 2000)
    assert run.status == 1
    texts = [text for finding in run.findings() for text in finding["request"]["args"].values() if text]
    assert 1234 in {len(text.encode("utf-16-le", "surrogatepass")) // 2 for text in texts}


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ((INDEX, "saveLearnedLesson", "keepLesson"), "saveLearnedLesson"),
        ((REDACT, "KEYWORDS = [", "KEYWORDS = [[ "), "redact.ts"),
        ((REDACT, "KEYWORDS = [", "KEYWORDS = [nothingHere, "), "nothingHere"),
    ],
)
def test_an_entry_point_that_is_gone_or_will_not_load_exits_2(tmp_path, edit, said):
    run = drift(tmp_path, copy_of_omp(tmp_path, edit))
    assert run.status == 2
    assert said in run.results["memory/drift"]["message"]


def test_a_folder_cannot_be_accepted(tmp_path):
    run = drift(tmp_path, copy_of_omp(tmp_path), "--write-accepted", "ok.yaml")
    assert (run.status, (tmp_path / "ok.yaml").exists()) == (2, False)


def test_bisecting_to_a_folder_tries_the_release_of_its_version(tmp_path):
    run = drift(tmp_path, copy_of_omp(tmp_path), "--from", "18.2.0", "--bisect", "--cases", 20)
    assert run.results["memory/drift/bisect"]["message"].startswith("18.2.3 is the first")
