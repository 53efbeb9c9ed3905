"""A port that leaves a feature out is spared where that shows, and hardly anywhere else."""

import fnmatch
import functools
import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings

from omp_conformance import declarations
from omp_conformance.checks.settings import Settings
from omp_conformance.declarations import Property
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Request
from omp_conformance.reports import feature_table
from omp_conformance.subjects.reference import Reference
from omp_conformance.suite import catalogue, judgement
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins
from omp_reference import _languages, hashline
from tests.ports.in_process import checked, headings
from tests.ports.lacking import LACKING, lacking, only_python, replacing
from tests.ports.running import CHECKOUT, check, command
from tests.ports.test_causes import drops_bom

AREAS = ["bridge", "hashline", "isolation", "memory", "ttsr"]
EXAMPLES = 30
SLOW = {"isolation.merge"}


@functools.cache
def checks_of(area):
    return catalogue.select(Settings(None), catalogue.Selection((area,)))


@functools.cache
def inputs(area):
    """The fixed cases and some generated requests, each with the whole reference's answer and its features."""
    declared, requests = declarations.load(area), [one.request for one in checks_of(area) if one.request]
    quick = settings(max_examples=EXAMPLES, deadline=None, phases=[Phase.generate], suppress_health_check=HealthCheck)
    for prop in declared.properties:
        if isinstance(prop, Property) and prop.op not in SLOW:
            seed(0)(quick(prop.test(requests.append, Hints())))()
    reference = Reference(pins().omp)
    return [
        (one, reference.ask(one), [name for name, feature in declared.all_features.items() if feature.uses(one)])
        for one in requests
        if one.op not in SLOW
    ]


@pytest.mark.parametrize("feature", LACKING)
def test_a_feature_is_used_wherever_its_lack_shows_and_seldom_elsewhere(feature):
    subject, differing, spared = lacking(feature), 0, 0
    for request, right, used in inputs(feature.partition("/")[0]):
        answer, uses = subject.ask(request), bool(fnmatch.filter(used, feature))
        differs = answer.is_fault or answer.ok != right.ok
        assert uses or not differs, json.dumps(request.to_json())
        differing, spared = differing + differs, spared + uses
    assert differing
    assert spared <= 4 * differing + 20


@pytest.mark.parametrize("area", AREAS)
def test_each_check_of_a_subject_has_a_feature_and_each_pattern_a_check(area):
    features, ids = declarations.load(area).all_features, [one.id for one in checks_of(area)]
    assert {judgement.feature_of(one) for one in checks_of(area) if one.judges == "subject"} <= features.keys()
    for name, feature in features.items():
        for pattern in feature.checks:
            assert fnmatch.filter(ids, f"{area}/{pattern}") or name.endswith("/language-regex"), name


@pytest.mark.slow
def test_a_port_without_a_feature_is_green_only_if_it_says_so():
    subject, only = lacking("hashline/stale-recovery"), ["hashline/case/stale", "hashline/search/plain/stale"]
    assert checked(subject, only[0], no_shrink=True).exit_status == 1
    report = checked(subject, *only, exclude=("hashline/stale-recovery",))
    assert report.exit_status == 0
    assert {(one.feature == "hashline/stale-recovery", one.status) for one in report.results if one.kind == "case"} == {
        (True, "unsupported"),
        (False, "passed"),
    }
    (search,) = (one for one in report.results if one.kind == "search")
    assert search.status == "passed"
    assert search.left_out


def test_a_feature_that_is_left_out_is_never_said_to_agree():
    report = checked(lacking("hashline/guard"), "hashline/case/guard", exclude=("hashline/guard",))
    verdicts = {row.name: row.verdict for row in feature_table.rows(report)}
    assert (verdicts["guard"], verdicts["apply"]) == ("left out", "agrees")


@pytest.mark.parametrize(("path", "in_vain"), [("*a.txt", True), ("*", True), ("n#1", True), ("a.txt", False)])
def test_a_name_that_omp_misreads_is_named_as_the_cause_and_needs_lenient_parsing(path, in_vain):
    args = {"files": {path: "a\n"}, "seen": {path: "a\n"}, "patch": f"[{path}#9585]\nCUT 1.=1\n"}
    area, request = declarations.load("hashline"), Request("hashline.apply", args)
    assert next(one.name for one in area.all_traits if one.holds(request)) == ("unnameable-file" if in_vain else "cut")
    assert area.all_features["hashline/lenient-parsing"].uses(request) == in_vain


def test_a_port_without_recovery_must_still_refuse_a_stale_patch():
    def trusts_any_tag(right, args):
        ((path, text),) = args["files"].items()
        rows = args["patch"].split("\n")
        return right(args | {"patch": "\n".join([f"[{path}#{hashline.tag(text)}]", *rows[1:]])})

    def fault(right, args):
        return trusts_any_tag(right, args) if len(args.get("files", ())) == 1 else right(args)

    subject = lacking("hashline/stale-recovery", fault)
    report = checked(subject, "hashline/case/stale", exclude=("hashline/stale-recovery",), no_shrink=True)
    assert "accepts" in {finding.harm for result in report.results for finding in result.findings}


def test_leaving_out_nearly_everything_hides_no_fault_elsewhere():
    without = tuple(name for name in LACKING if name.startswith("hashline/"))
    fault = lambda right, args: drops_bom(right, args) if "patch" in args else right(args)  # noqa: E731
    report = checked(lacking("hashline/blocks", fault), "hashline/case/endings", exclude=without)
    assert headings(report) == ["byte-order-mark"]


def test_an_edit_of_a_source_file_needs_its_grammar_only_if_the_tree_counts():
    def uses(hunk):
        text = "def f():\n    return 1\n"
        args = {"files": {"a.py": text}, "seen": {}, "patch": f"[a.py#{hashline.tag(text)}]\n{hunk}\n"}
        return (
            declarations.load("hashline").all_features["hashline/language-python"].uses(Request("hashline.apply", args))
        )

    assert uses("CUT 1*")
    assert not uses("PUT >2:\n+    x = 1")


def test_a_pattern_leaves_out_many_and_an_exclamation_mark_keeps_one():
    subject = lacking("hashline/language-*", wrapper=replacing((_languages, "for_edit", only_python)))
    only = "hashline/case/block/*_first_*"
    report = checked(subject, only, exclude=("!hashline/language-python", "*/language-*"))
    statuses = {one.id.rpartition("/")[2]: one.status for one in report.results}
    assert (report.exit_status, statuses["py_first_method"], statuses["yaml_first_key"]) == (0, "passed", "unsupported")
    kept = checked(subject, "hashline/case/block/cpp_*", exclude=("*/language-*", "!*/language-cpp"), no_shrink=True)
    assert kept.exit_status == 1
    with pytest.raises(SetupError, match=r"'hashline/lang-\*', which is no feature.*--list-features"):
        checked(subject, only, exclude=("hashline/lang-*",))


def test_a_check_whose_inputs_are_all_left_out_does_not_pass():
    [result, *_] = checked(Reference(pins().omp), "ttsr/bundled", exclude=("ttsr/tool-calls",)).results
    assert (result.id, result.status, result.inputs) == ("ttsr/bundled/examples", "unsupported", 0)


def test_a_subject_says_in_its_hello_what_it_leaves_out(tmp_path):
    example = (Path(__file__).parents[2] / "examples" / "adapter.py").read_text()
    (tmp_path / "port.py").write_text(example.replace("WITHOUT = []", 'WITHOUT = ["memory/win*"]'))
    run = check(tmp_path, f"{sys.executable} port.py", only=["memory/case/key"])
    assert run.status == 0
    assert run.having("passed")
    assert run.having("unsupported")


def test_the_features_are_listed():
    words = [sys.executable, "-m", "omp_conformance", "check", "--list-features", "--area", "hashline"]
    listed = dict(line.split("\t") for line in subprocess.check_output(words, text=True).splitlines())
    assert {"hashline/blocks", "hashline/language-zig", "hashline/tag"} <= listed.keys()
    assert len(listed) > len(operations.of_area("hashline")) + len(_languages.LANGUAGES)


def test_fuzz_names_what_is_not_offered_once(tmp_path):
    subject = f"{sys.executable} {CHECKOUT / 'examples' / 'adapter.py'}"
    said = command(tmp_path, "fuzz", "--subject", subject, "--area", "memory", "--cases", "1", "-j", "1").stdout
    assert "not offered: inject, inject-within, learn, redact, root" in said
    assert "memory/search/keys" in said
    assert "memory/search/roots" not in said
