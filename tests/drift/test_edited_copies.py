"""Harmless edits of omp leave the gate green; edits that nobody has written a case for turn it red."""

import json
import re

import pytest

from omp_oracle.upstream import Upstream
from tests.drift.edits import COORDINATOR
from tests.judging import INDEX, REDACT, copy_of_omp, judge

pytestmark = pytest.mark.slow

SLICES, BEHAVIOUR = "memory/drift/slices", "memory/drift/behaviour"


def drift(folder, copy, *words):
    return judge(folder, "drift", "--area", "memory", "--to", copy, "-j", 1, "--depth", "slices", *words)


def test_a_comment_between_statements_needs_no_search(tmp_path):
    copy = copy_of_omp(tmp_path, (REDACT, "const KEYWORDS", "// A remark.\nconst KEYWORDS"))
    run = drift(tmp_path, copy, "--strict")
    assert run.status == 0
    assert "redact.ts" in run.results["memory/drift/files"]["message"]
    assert run.results[BEHAVIOUR]["inputs"] == 0


def test_harmless_edits_pass(tmp_path):
    edits = [
        (REDACT, "let copied = 0;", "let copied = 0; // A remark."),
        (REDACT, "keywordStart", "whereKeywordBegins"),
        (INDEX, "/~{2,}/g", "/~~+/g"),
    ]
    run = drift(tmp_path, copy_of_omp(tmp_path, *edits), "--cases", 200)
    assert run.status == 0
    assert all(new in run.results[SLICES]["source_diff"] for _, _, new in edits)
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
    assert drift(tmp_path, copy, "--cases", 50, "--strict").having("failed") == {SLICES, "memory/drift/wiring"}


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
    run = drift(tmp_path, copy_of_omp(tmp_path, edit), "--cases", 0)
    assert run.status == 2
    assert said in run.results["memory/drift"]["message"]


def test_a_folder_cannot_be_accepted(tmp_path):
    run = drift(tmp_path, copy_of_omp(tmp_path), "--write-accepted", "ok.yaml")
    assert (run.status, (tmp_path / "ok.yaml").exists()) == (2, False)


def test_bisecting_to_a_folder_tries_the_release_of_its_version(tmp_path):
    run = drift(tmp_path, copy_of_omp(tmp_path), "--from", "18.2.0", "--bisect", "--cases", 0)
    assert run.results["memory/drift/bisect"]["message"].startswith("18.2.3 is the first")


def test_bisection_sees_a_change_that_was_undone(tmp_path):
    copy = copy_of_omp(tmp_path)
    description = json.loads((copy / "package.json").read_bytes())
    (copy / "package.json").write_text(json.dumps(description | {"version": "18.3.0"}))
    run = drift(tmp_path, copy, "--bisect", "--cases", 0)
    assert run.status == 0
    told = f"18.2.9 is the first release that differs, after 18.2.3; {copy} undoes windows-letter-case"
    assert run.results["memory/drift/bisect"]["message"] == told


def test_the_hooks_of_later_releases_are_no_drift(tmp_path):
    """Prose is tried only when its block ends, AST rules just before a call, and a reminder comes in a new field."""
    hook = """async beforeToolCall(call) {
        const where = this.#getToolMatchContext(call.toolCall, 0);
        const found = this.#manager?.hasAstRules() ? await this.#checkAstStream(where, call.toolCall) : [];
        if (found.length) this.#handleMatches(found, where, call.assistantMessage.timestamp);
    }
    afterToolCall("""
    moved = [
        (COORDINATOR, "this.#manager.hasAstRules()", "false"),
        (COORDINATOR, "\tafterToolCall(", hook),
        (
            COORDINATOR,
            '{ content: [{ type: "text", text: reminder }, ...ctx.result.content] }',
            "{ additionalContext: reminder }",
        ),
    ]
    copy = copy_of_omp(tmp_path, *moved)
    words = "drift", "--area", "ttsr", "--to", copy, "--depth", "slices", "--cases", 0
    assert judge(tmp_path, *words).status == 0

    def hear_prose_at(event, text):
        source = (Upstream.named().folder / COORDINATOR).read_text().replace('=== "text_delta"', f'=== "{event}"')
        (copy / COORDINATOR).write_text(source.replace("delta = assistantEvent.delta;", f"delta = {text};", 1))
        return judge(tmp_path, *words).results["ttsr/drift/behaviour"]["message"]

    late, never = hear_prose_at("text_end", "assistantEvent.content"), hear_prose_at("nothing", "''")
    [[late], [never]] = (re.findall(r"(\d+) of the fixed cases differ", one) or ["0"] for one in (late, never))
    assert int(late) < int(never)
