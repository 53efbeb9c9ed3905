"""`check --subject`: verdicts, selection and the line to paste."""

import json
import sys

import pytest

from omp_conformance.checks.settings import Settings
from omp_conformance.suite import catalogue
from omp_conformance.suite.catalogue import Selection
from omp_oracle.pinned import pins
from tests.ports.running import check, command, faulty, shell, unruly

KEYS = "memory/case/*key*"


@pytest.mark.parametrize(("how", "jobs"), [("crash", 2), ("noise", 1)])
def test_a_broken_answer_fails_its_case_and_no_other(tmp_path, how, jobs):
    run = check(tmp_path, unruly(how, " "), only=["memory/case"], jobs=jobs)
    assert run.status == 1
    assert run.having("passed") and not run.having("error")
    assert run.traits() == {"no-answer"}
    assert all(" " in finding["request"]["args"]["cwd"] for finding in run.findings())
    assert f"about to {how}" in run.printed


@pytest.mark.parametrize(
    ("subject", "said"),
    [(unruly("crash", "hello"), "about to crash"), ("./absent", "cannot be started"), ("'", "command line")],
    ids=["crashes", "absent", "unquoted"],
)
def test_a_subject_that_never_greets_exits_2(tmp_path, subject, said):
    run = check(tmp_path, subject, "--area", "memory")
    assert (run.status, list(run.results)) == (2, ["run/set-up"])
    assert said in run.printed


def test_what_hello_does_not_list_is_unsupported(tmp_path):
    run = check(tmp_path, unruly("typo", "never"), only=["memory/case"])
    listed = {one.id for one in catalogue.select(Settings("port"), Selection(only=["memory/case"]))}
    keys = {name for name in listed if run.results[name]["behaviour"].startswith("memory.project_key")}
    assert (run.status, run.having("passed"), run.having("unsupported")) == (0, keys, listed - keys)
    assert "no operation of the protocol: memory.Redact" in run.printed


@pytest.mark.parametrize("only", [KEYS, "memory/search/keys"])
def test_a_port_cannot_leave_an_input_out_by_its_answer(tmp_path, only):
    run = check(tmp_path, unruly("dodge", " "), "--no-shrink", only=[only])
    assert run.status == 2
    assert "cannot leave a request out" in run.printed


def test_nothing_compared_is_no_agreement(tmp_path):
    run = check(tmp_path, unruly("no-ops", "never"), only=["memory/case"])
    assert (run.status, run.having("passed")) == (2, set())


def test_an_area_that_was_asked_for_must_be_supported(tmp_path):
    run = check(tmp_path, unruly("none"), "--area", "memory", "--area", "hashline", only=[KEYS, "*/case/tag"])
    assert run.status == 2
    assert "hashline was asked for, but nothing of it is supported" in run.printed


def test_a_pattern_that_matches_nothing_exits_2(tmp_path):
    run = check(tmp_path, unruly("none"), "--area", "memory", only=[KEYS, "memory/cases"])
    assert run.status == 2
    assert "no check matches 'memory/cases'" in run.printed


@pytest.mark.parametrize("count", [2, 7])
def test_shards_partition_the_checks_and_keep_groups_together(count):
    whole = [one.id for one in catalogue.select(Settings(), Selection())]
    shards = [catalogue.select(Settings(), Selection(shard=(i + 1, count))) for i in range(count)]
    assert len(set(whole)) == len(whole)
    assert sorted(one.id for shard in shards for one in shard) == sorted(whole)
    assert all(len(shard) > len(whole) / count / 2 for shard in shards)
    groups = [group for shard in shards for group in {one.group for one in shard if one.group}]
    assert len(set(groups)) == len(groups)


def test_a_shard_runs_what_it_lists(tmp_path):
    options = ["--area", "memory", "--only", KEYS, "--shard", "2/3"]
    listed = command(tmp_path, "check", "--list", "--subject", "absent", *options).stdout.splitlines()
    run = check(tmp_path, unruly("none"), *options)
    assert list(run.results) == [line.partition("\t")[0] for line in listed] != []


@pytest.mark.slow
def test_the_pasted_line_reproduces_the_failure_until_it_is_mended(tmp_path):
    script = tmp_path / "it's a port.sh"
    script.write_text(f"exec {faulty('code_points', 'folded_names')}")
    run = check(tmp_path, f'sh "{script.name}"', "--area", "memory", only=["memory/case"])
    lines = sorted((finding["reproduce"] for finding in run.findings()), key=lambda line: "{" in line)
    from_file, pasted = lines[0], lines[-1]
    assert from_file.endswith(".jsonl")
    for line in (from_file, pasted):
        again = shell(line, tmp_path)
        assert (again.returncode, again.stdout.count("FAILED")) == (1, 1)
    script.write_text(f"exec {faulty()}")
    assert shell(pasted, tmp_path).returncode == 0
    assert shell("omp-conformance replay out/cases", tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("case", "said"),
    [
        ("absent.jsonl", "cannot read absent.jsonl"),
        ('{"op": "memory.redact"', "not one JSON object"),
        ('{"op": "memory.redact", "args": {"text": 1}}', "args.text"),
        ('{"op": "memory.redact", "args": {"text": ""}}', "does not list memory.redact"),
    ],
)
def test_replay_names_what_it_cannot_run(tmp_path, case, said):
    done = command(tmp_path, "replay", "--subject", unruly("none"), case)
    assert done.returncode == 2
    assert said in done.stdout


def test_the_version_names_the_pin(tmp_path):
    done = command(tmp_path, "--version")
    assert (done.returncode, done.stdout.split()[-1]) == (0, pins().omp)


@pytest.mark.parametrize("words", ["--help", "subject"])
def test_starting_imports_neither_pytest_nor_hypothesis(tmp_path, words):
    requests = [{"id": 1, "op": "hello"}, {"id": 2, "op": "memory.redact", "args": {"text": "a"}}]
    line = f"{sys.executable} -X importtime -m omp_conformance {words}"
    done = shell(line, tmp_path, input="".join(json.dumps(request) + "\n" for request in requests))
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "typer" in imported
    assert not imported & {"pytest", "_pytest", "hypothesis"}


@pytest.mark.parametrize("shard", ["1/2", "2/2"])
def test_every_shard_knows_that_an_area_is_unsupported(tmp_path, shard):
    run = check(tmp_path, unruly("none"), "--area=memory", "--area=hashline", "--shard", shard, only=[KEYS, "*/tags"])
    assert (run.status, run.having("error")) == (2, {"run/hashline"})


def test_a_shard_knows_that_the_others_are_left_out_too(tmp_path):
    run = check(tmp_path, unruly("none"), "--exclude=memory/*", "--shard=1/2", only=[KEYS, "memory/search/keys"])
    assert (run.status, run.having("error")) == (2, {"run/nothing-compared"})


def test_a_shard_with_nothing_supported_leaves_the_verdict_to_the_others(tmp_path):
    only = ["memory/search/keys", "memory/case/redact"]
    runs = [check(tmp_path, unruly("none"), "--shard", shard, only=only) for shard in ("1/2", "2/2")]
    assert [run.status for run in runs] == [0, 0]
    assert sorted(name for run in runs for name in run.having("passed")) == ["memory/search/keys", "run/shard"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--subject", unruly("none"), "--dsh-plugin", "nope", "--area", "memory"], "tests the plugin nope"),
        (["--list", "--only", "nothing"], "no check matches"),
        (["--subject", "A=1 node port.mjs", "--area", "memory"], "without a shell"),
    ],
    ids=["plugin left out", "empty list", "shell"],
)
def test_what_would_not_be_tested_is_named(tmp_path, words, said):
    done = command(tmp_path, "check", *words)
    assert done.returncode == 2
    assert said in " ".join((done.stdout + done.stderr).split())
