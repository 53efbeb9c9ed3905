"""What a report opens with, and what it says of differences that do not fail."""

import pytest

from omp_conformance.reports import baseline, feature_table, html, markdown, side_by_side, terminal
from omp_conformance.results import Finding, Report, Result


def finding(trait, harm="other-bytes", feature="hashline/blocks", **more):
    request = {"op": "hashline.tag", "args": {"text": "a\nb\n"}}
    answers = {"ok": {"tag": "1"}}, {"ok": {"tag": "2"}}
    return Finding(f"hashline/generated/{trait}", trait, *answers, request, trait, harm=harm, feature=feature, **more)


def result(name, *findings, feature="hashline/blocks", status="passed", **more):
    made = Result(f"hashline/case/{name}", "hashline", status, name, findings=list(findings), feature=feature, **more)
    made.settle()
    return made


@pytest.fixture
def forms(capsys):
    def rendered(*results):
        report = Report("check", results=list(results))
        terminal.summarise(report)
        return capsys.readouterr().out, markdown.render(report), html.render(report)

    return rendered


def test_a_row_for_each_feature_counts_a_check_under_its_cause():
    results = [
        result("a"),
        result("b", finding("block"), feature="hashline/registers"),
        result("c", feature="hashline/registers"),
        result("d", feature="hashline/notebooks", status="unsupported", left_out=1),
        *(result(f"l{number}", feature=f"hashline/language-{number}") for number in range(9)),
    ]
    assert {row.name: row.verdict for row in feature_table.rows(Report("check", results=results))} == {
        "blocks": "differs in 1 of 2 checks",
        "registers": "agrees",
        "notebooks": "left out",
        "language-* (9)": "agrees",
    }


def test_a_mended_known_failure_is_not_said_to_differ():
    report = Report("check", results=[result("a", status="failed"), result("b")])
    assert feature_table.rows(report) == [
        ("hashline", "blocks", "failed", "no longer fails as listed in 1 of 2 checks")
    ]


def test_a_search_lists_no_line_for_a_fixed_case_or_an_operation_that_is_not_offered(capsys):
    unasked = result("views", feature="hashline/view", status="unsupported", kind="search")
    results = [result("tags", kind="search"), result("pinned", kind="case"), unasked]
    terminal.summarise(Report("fuzz", results=results), every_result=True)
    said = capsys.readouterr().out
    assert "not offered: view" in said
    assert "hashline/case/tags" in said
    assert "hashline/case/views" not in said
    assert "hashline/case/pinned" not in said


def test_green_through_known_failures_says_so_and_lists_them(forms):
    listed = [result(name, finding("block", known="no parser yet", grounds="listed")) for name in "ab"]
    for form in forms(*listed, result("c", inputs=90, passed_over=7)):
        assert "Agreement only through 1 known failure" in form
        assert "no parser yet" in form
        assert "7 of them passed over" in form


def test_a_refusal_that_is_safer_passes_and_tells_omp_s_fault(forms):
    safer = finding("safer-mv", "safer", known="why", grounds="tolerated", omp_fault="MV overwrites its target")
    for form in forms(result("a", safer)):
        assert "only through" not in form
        assert "Safer than omp" in form
        assert "A move onto an existing file succeeds" in form


def test_many_refusals_do_not_crowd_out_wrong_bytes(forms):
    refusals = [result(f"r{number}", finding(f"refusal-{number}", "refuses")) for number in range(30)]
    for form in forms(*refusals, result("z", finding("corrupts"))):
        assert 0 < form.index("other bytes than omp") < form.index("refuses what omp accepts")


def test_the_baseline():
    earlier = [result("a", finding("old")), result("b", finding("stays")), result("c"), result("x", finding("unseen"))]
    now = [result("a"), result("b", finding("stays")), result("c", finding("stays")), result("d", finding("fresh"))]
    assert baseline.changes(Report("check", results=earlier), Report("check", results=now)) == {
        "New": ["hashline/generated/stays, in 1 more: hashline/case/c", "hashline/generated/fresh, in 1 check"],
        "Mended": ["hashline/generated/old, which was in 1 check"],
        "Not judged now": ["hashline/generated/unseen, which was in 1 check"],
    }


def test_no_difference_is_cut_from_the_page():
    left = "".join(f"line {number}\n" for number in range(2000)) + "a" * 5000 + "b" + "a" * 5000 + "c"
    right = left.replace("0\n", "0!\n").replace("b", "B").replace("c", "C")
    marked = [row.right.marked for row in side_by_side.rows(left, right) if row.kind == "changed"]
    assert marked == ["!"] * 200 + ["B" + "a" * 5000 + "C"]
