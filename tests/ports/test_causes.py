"""Each fault is reported once, under its own name, and the worst first."""

import json
import re

import pytest

from omp_conformance import declarations
from omp_conformance.protocol.messages import Refusal, Request, pack, unpack
from omp_conformance.search.comparison import Comparison
from omp_conformance.search.trimming import trim
from omp_conformance.suite import known
from omp_oracle.errors import SetupError
from tests.judging import judge
from tests.ports.in_process import checked, headings, port
from tests.ports.running import check, faulty
from tests.ports.test_known import keeps_brackets, writes_lf

UNPARSED = tuple(f"*/language-{name}" for name in ("diff", "elisp", "proto", "kotlin", "dart", "hcl"))
"""These ports are made of the reference, which has declared divergences there."""


def no_moves(right, args):
    if re.search("(?m)^MV", args["patch"]):
        raise Refusal("syntax", "unknown hunk")
    return right(args)


def drops_bom(right, args):
    return {"files": {path: text and text.removeprefix("\ufeff") for path, text in right(args)["files"].items()}}


def watches_thinking(right, args):
    return right(args | {"source": "text"} if args["source"] == "thinking" and "scope" not in args["rule"] else args)


def python_dollar(right, args):
    plain = "$" in args["rule"] and args["text"].endswith("\n")
    return {"triggered": right(args)["triggered"] or (plain and right(args | {"text": args["text"][:-1]})["triggered"])}


def foreign_is_dead(right, args):
    return right(args | {"processes": [one for one in args["processes"] if not one["foreign"]]})


def bom_is_garbage(right, args):
    return right(args | {"marker": pack(b"?")} if (unpack(args["marker"]) or b"").startswith(b"\xef\xbb\xbf") else args)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "faults", "search", "names"),
    [
        ("memory.learn", [writes_lf, keeps_brackets], "writes", {"carriage-return", "delimiters"}),
        ("hashline.apply", [no_moves, drops_bom], "plain/files", {"byte-order-mark", "move"}),
        ("ttsr.match", [watches_thinking, python_dollar], "anchors", {"default-scope", "dollar"}),
        (
            "isolation.judge_marker",
            [foreign_is_dead, bom_is_garbage],
            "markers",
            {"foreign-process", "marker-encoding"},
        ),
    ],
    ids=["memory", "hashline", "ttsr", "isolation"],
)
def test_two_unrelated_faults_get_their_own_names(op, faults, search, names):
    area = op.partition(".")[0]
    report = checked(port({op: faults}), f"{area}/case", f"{area}/search/{search}", exclude=UNPARSED)
    assert sorted(headings(report)) == sorted(names)
    for (_, finding), *_ in report.problems():
        assert finding.contrast, "the name rests on a near input that is answered right"


@pytest.mark.slow
def test_a_wrong_hash_and_no_blocks_are_two_problems_and_a_short_gate(tmp_path):
    subject, without = faulty("other_hash", "no_blocks"), ("--exclude", ",".join(UNPARSED))
    only = ["hashline/case", *(f"hashline/search/{name}" for name in ("tags", "views", "source"))]
    run = check(tmp_path, subject, *without, only=only)
    assert run.traits() == {"tag-hash", "block"}
    first, second = (block for block in run.printed.split("\n\n") if "FAILED" in block)
    assert "xxHash32" in first
    assert "N* is the outermost" in second

    assert check(tmp_path, subject, *without, "--write-known-failures", "known.yaml", only=only[::2]).status == 0
    assert set(known.read(tmp_path / "known.yaml")) == {"hashline/generated/tag-hash", "hashline/generated/block"}
    assert (tmp_path / "known.yaml").read_text().partition(known.PINS)[0].count("\n") == 2 + 4


def test_a_wrong_hash_is_reported_whatever_is_selected(tmp_path):
    run = check(tmp_path, faulty("other_hash"), only=["hashline/case/fileops/mv_*"])
    assert (run.status, run.traits(), len(run.having("failed"))) == (1, {"tag-hash"}, 1)
    assert len(run.having("passed")) > 3


def test_the_original_is_kept_and_no_rule_is_stated_without_evidence():
    report = checked(port({"memory.learn": [writes_lf]}), "memory/case/learn/crlf-lines-stay")
    (finding,) = report.results[0].findings
    assert len(json.dumps(finding.request)) < len(json.dumps(finding.original["request"]))
    assert b"\r" not in (unpack(finding.contrast["args"]["file"]) or b"")

    report = checked(port({"memory.learn": [writes_lf]}), "memory/case/learn/crlf-lines-stay", no_shrink=True)
    (unshrunk,) = report.results[0].findings
    assert (unshrunk.request, unshrunk.behaviour) == (finding.original["request"], "memory.learn differs on this input")


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        (lambda right, args: {"text": right({"text": args["text"][:3000]})["text"]}, "large-input"),
        (lambda right, args: {"text": right(args)["text"].replace("$&", "")}, "host-language-text"),
    ],
    ids=["large", "host"],
)
def test_faults_that_any_area_can_have_are_named(fault, name):
    assert headings(checked(port({"memory.redact": [fault]}), "memory/search/redaction")) == [name]


def test_the_worst_class_comes_first_and_fail_on_picks_those_that_fail():
    subject = port({"hashline.apply": [no_moves, drops_bom]})
    report = checked(subject, "hashline/case/*bom*", "hashline/case/fileops/mv_*")
    assert [group[0][1].harm for group in report.problems()] == ["other-bytes", "refuses"]
    report = checked(subject, "hashline/case/fileops/mv_*", fail_on=("other-bytes", "accepts"))
    assert report.exit_status == 0
    assert {one.grounds for result in report.results for one in result.findings} == {"tolerated"}


def test_a_feature_that_is_left_out_is_not_asked_about():
    def never(right, args):
        raise AssertionError

    subject = port({"memory.redact": [never], "memory.project_key": []})
    report = checked(subject, "memory/case", "memory/search/redaction", exclude=("memory/redact",))
    assert report.exit_status == 0
    assert {one.status for one in report.results if one.feature == "memory/redact"} == {"unsupported"}
    with pytest.raises(SetupError, match=r"no feature\. Choose from: .*memory/redact"):
        checked(subject, "memory/case", exclude=("memory/redcat",))


@pytest.mark.slow
def test_the_quick_loop(tmp_path):
    wrong, only = faulty("folded_names"), ["memory/case", "memory/search/keys"]
    stopped = check(tmp_path, wrong, "--fail-fast", only=only)
    assert (stopped.status, len(stopped.having("failed"))) == (1, 1)
    assert "memory/search/keys" not in stopped.results

    whole = check(tmp_path, wrong, only=only)
    again = check(tmp_path, wrong, "--last-failed")
    assert again.having("failed") == set(again.results) > whole.having("failed") - {"memory/search/keys"}
    mended = check(tmp_path, faulty(), "--last-failed", "--baseline", "out")
    assert (mended.status, len(mended.results)) == (0, len(again.results))
    assert "Mended since the baseline:\n  memory/generated/non-ascii-project" in mended.printed


@pytest.mark.parametrize("command", ["check", "fuzz"])
def test_an_area_that_the_patterns_leave_empty_is_an_error(tmp_path, command):
    run = judge(tmp_path, command, "--only", "memory/search/keys", "--area", "memory", "--area", "hashline")
    assert run.status == 2
    assert "the area hashline has no" in run.printed


def test_a_fault_in_reading_a_file_s_name_is_shrunk_to_the_character_that_causes_it():
    def one_line_headers(right, args):
        if "\u2028" in args["patch"]:
            raise Refusal("syntax", "no header")
        return right(args)

    path = "a.swift\\ %20 \t ? \u2028 $&"
    args = {"files": {path: "a\n"}, "seen": {path: "a\n"}, "patch": f"[{path}#9585]\nPUT 1.=1:\n+b\n"}
    area = declarations.load("hashline")
    comparison = Comparison(area, port({"hashline.apply": [one_line_headers]}), port({"hashline.apply": []}))
    smallest = trim(comparison, comparison.judge(Request("hashline.apply", args))[1]).request
    assert [len(name) for name in smallest.args["files"]] == [3]
    assert next(one.name for one in area.all_traits if one.holds(smallest)) == "odd-file-name"
