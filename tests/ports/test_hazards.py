"""Where omp loses data, a port that does not is safer than omp, and one that merely refuses everything is not."""

import functools
import random
from unittest import mock

import pytest

from omp_conformance import declarations
from omp_conformance.areas.isolation import folders
from omp_conformance.areas.isolation import operations as isolation
from omp_conformance.protocol import cases, data
from omp_conformance.protocol.messages import Answer, Refusal, Request
from omp_conformance.results import HARMS
from omp_conformance.search.comparison import Comparison
from omp_reference.isolation import Workspace
from tests.ports.in_process import checked, port
from tests.ports.test_causes import no_moves

AREAS = ["hashline", "isolation", "memory", "ttsr"]
HALF_APPLIED = "hashline/case/fileops/refused_after_a_write"
SHOWN_BY = {
    "`read` and the editor count lines differently after a lone CR": "hashline/case/endings/lone_cr_splits",
    "The fourth bad yield is accepted": "isolation/case/yield/fourth-bad",
    "A merge conflict is reported as completed": "isolation/case/merge/conflict-applies-nothing",
}
"""For findings whose check is a scenario."""


@functools.cache
def named(area):
    return {f"{area}/case/{case.name}": case for case in cases.of_area(area)}


def harms(report):
    return {result.id.rpartition("/")[2]: finding.harm for result in report.results for finding in result.findings}


@pytest.mark.parametrize("area", AREAS)
def test_each_hazard_is_a_finding_whose_case_shows_it_first(area):
    hazards = declarations.load(area).hazards
    findings = {one["title"]: SHOWN_BY.get(one["title"], one.get("check")) for one in data.read(area, "findings.yaml")}
    assert {one.title for one in hazards} <= findings.keys()
    for hazard in hazards:
        case = named(area)[findings[hazard.title]]
        omp = Answer(kind="refused", files={}) if findings[hazard.title] == HALF_APPLIED else case.answer
        assert next(one for one in hazards if one.shows(case.request, omp)) is hazard
    with_a_case = {title for title, check in findings.items() if check in named(area)}
    assert with_a_case - {one.title for one in hazards} <= {"Two projects can share one memory"}


@pytest.mark.parametrize("area", AREAS)
def test_few_cases_show_any_one_hazard(area):
    for hazard in declarations.load(area).hazards:
        assert sum(hazard.shows(case.request, case.answer) for case in named(area).values()) <= 8, hazard.title


def keeps_the_target(right, args):
    sources = {row[1:].partition("#")[0] for row in args["patch"].split("\n") if row.startswith("[")}
    targets = [row[3:] for row in args["patch"].split("\n") if row.startswith("MV ")]
    if any(target in args["files"] and (target not in sources or len(targets) > 1) for target in targets):
        raise Refusal("exists", "the target exists", args["files"])
    return right(args)


def test_a_port_that_will_not_overwrite_is_safer_unless_that_is_asked_to_fail():
    subject, only = port({"hashline.apply": [keeps_the_target]}), "hashline/case/fileops/mv_[os]*"
    report = checked(subject, only)
    assert report.exit_status == 0
    assert harms(report) == {"mv_overwrites": "safer", "mv_swap": "safer"}
    assert "MV overwrites its target" in {one.omp_fault for result in report.results for one in result.findings}
    assert checked(subject, only, fail_on=tuple(HARMS)).exit_status == 1


def test_a_port_that_refuses_every_move_fails():
    report = checked(port({"hashline.apply": [no_moves]}), "hashline/case/fileops/mv_*", no_shrink=True)
    assert (report.exit_status, set(harms(report).values())) == (1, {"safer", "refuses"})


def leaving(change):
    def wrapper(right, args):
        try:
            return right(args)
        except Refusal as refusal:
            raise Refusal(refusal.kind, str(refusal), change(args["files"])) from None

    return port({"hashline.apply": [wrapper]})


def test_the_files_that_a_refusal_leaves_are_compared_if_it_gives_them():
    only = "hashline/case/fileops/mv_below_a_file", HALF_APPLIED
    assert harms(checked(leaving(lambda files: None), *only)) == {}
    assert harms(checked(leaving(dict), *only)) == {"refused_after_a_write": "safer"}
    report = checked(leaving(lambda files: dict.fromkeys(files, "")), *only, no_shrink=True)
    assert harms(report) == {"mv_below_a_file": "other-bytes", "refused_after_a_write": "other-bytes"}


def test_a_refusal_that_has_written_is_not_safer():
    def half_way(right, args):
        raise Refusal("exists", "the target exists", dict.fromkeys(args["files"]))

    report = checked(port({"hashline.apply": [half_way]}), "hashline/case/fileops/mv_overwrites", no_shrink=True)
    assert harms(report) == {"mv_overwrites": "other-bytes"}


def test_files_travel_in_an_error():
    answer = Answer(kind="stale", files={"a": None})
    assert Answer.from_json(answer.to_json()) == answer
    with pytest.raises(ValueError, match="`files`"):
        Answer.from_json({"error": {"kind": "stale", "files": ["a"]}})


def by_default(right, args):
    def workspace(*given, omp_faults, **more):
        return Workspace(*given, **more)

    with mock.patch.object(isolation, "Workspace", workspace):
        return right(args)


@pytest.mark.slow
def test_our_own_merge_is_safer_than_omps():
    # Both sides swap a file's halves, and one edits a line. omp rightly leaves the file; a three-way merge conflicts.
    cautious = {"edit-in-the-part-that-stayed": "refuses"}
    report = checked(port({"isolation.merge": [by_default]}), "isolation/case/merge", no_shrink=True)
    assert {name: harm for name, harm in harms(report).items() if harm != "safer"} == cautious
    assert [result.id.rpartition("/")[2] for result in report.results if result.status == "failed"] == [*cautious]
    assert len(harms(report)) > 15


def test_a_change_that_both_made_is_merged_once_beside_others():
    args = {"committed": {"a": "1\n"}, "staged": {}, "unstaged": {}, "child_commits": False}
    request = Request("isolation.merge", args | {"child": {"a": "1\n2\n", "b": ""}, "meanwhile": {"a": "1\n2\n"}})
    subject, like_omp = port({request.op: [by_default]}), port({request.op: []})
    assert Comparison(declarations.load("isolation"), subject, like_omp).judge(request)[1].harm == "safer"


def test_a_merge_that_always_conflicts_fails():
    def conflicts(right, args):
        return right(args | {"child": {}}) | {"outcome": "conflict"}

    only = "isolation/case/merge/edit", "isolation/case/merge/binary-file-changed-by-both"
    report = checked(port({"isolation.merge": [conflicts]}), *only, no_shrink=True)
    assert (report.exit_status, harms(report)) == (1, {"edit": "refuses", "binary-file-changed-by-both": "safer"})


@pytest.mark.parametrize(
    ("case", "spoil"),
    [
        (
            "parent-shifts-the-lines",
            lambda ok: ok | {"files": {"a": "".join(sorted(ok["files"]["a"].splitlines(True)))}},
        ),
        ("binary-file-changed-by-both", lambda ok: ok | {"outcome": "unchanged"}),
        ("binary-file-changed-by-both", lambda ok: ok | {"files": {}}),
        ("new-latin-1-file", lambda ok: ok | {"files": {"a": "caf?\n"}}),
        ("new-latin-1-file", lambda ok: ok | {"files": {"a": 1}}),
    ],
    ids=["scrambled", "dropped-in-silence", "conflict-that-deletes", "other-damage", "malformed"],
)
def test_a_merge_with_a_loss_of_its_own_is_not_safer(case, spoil):
    subject = port({"isolation.merge": [by_default, lambda right, args: spoil(right(args))]})
    assert checked(subject, f"isolation/case/merge/{case}", no_shrink=True).exit_status == 1


def test_a_port_that_never_takes_a_bad_yield_is_safer():
    subject = port({"isolation.yield": [lambda right, args: right(args | {"mode": "strict"})]})
    assert harms(checked(subject, "isolation/case/yield/fourth-bad")) == {"fourth-bad": "safer"}


def test_a_port_that_will_not_store_mangled_code_is_safer():
    def careful(right, args):
        return {"file": args["file"], "stored": False} if "<T>" in args["content"] else right(args)

    report = checked(port({"memory.learn": [careful]}), "memory/case/learn/brackets-and-backticks")
    assert harms(report) == {"brackets-and-backticks": "safer"}


def test_folders_are_laid_in_memory_as_on_disk(tmp_path):
    dice, entries = random.Random(0), ["x", None, {"link": "a"}, {"folder": True}, {"executable": "y"}]
    for trial in range(100):
        layers = [{dice.choice(["a", "a/b", "a/b/c", "ab"]): dice.choice(entries) for _ in "12"} for _ in "123"]
        (root := tmp_path / str(trial)).mkdir()
        for layer in layers:
            folders.lay(root, layer)
        assert folders.laid(*layers) == folders.survey(root), layers
