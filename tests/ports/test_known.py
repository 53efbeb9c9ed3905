"""A known failure excuses one fault, and nothing wider or worse."""

import contextlib
import itertools
import re
import shutil

import pytest

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol.messages import CRASHED, Refusal, Request, pack, unpack
from omp_conformance.results import Result
from omp_conformance.search import allowances, properties
from omp_conformance.suite import comparing, excusing, known, known_writer
from omp_conformance.suite.known import Entry
from tests.judging import judge
from tests.ports.in_process import checked, headings, port
from tests.ports.running import CHECKOUT, check, faulty, unruly

WRITES, REDACTION, KEYS = "memory/search/writes", "memory/search/redaction", "memory/search/keys"


def writes_lf(right, args):
    return right(args | {"file": args["file"] and pack(unpack(args["file"]).replace(b"\r\n", b"\n"))})


def wipes_crlf_files(right, args):
    return right(args | {"file": None} if b"\r\n" in (unpack(args["file"]) or b"") else args)


def keeps_brackets(right, args):
    stored = right(args | {"content": args["content"].replace("<", "\ue123")})
    return stored | {"file": stored["file"] and pack(unpack(stored["file"]).replace("\ue123".encode(), b"<"))}


def misses(*keywords):
    def redact(right, args):
        text = args["text"]
        for word in keywords:  # Another word of the same shape.
            text = text.replace(word, f"qq{word[2:]}")
        text = right({"text": text})["text"]
        for word in keywords:
            text = text.replace(f"qq{word[2:]}", word)
        return {"text": text}

    return redact


def dies(on):
    def key(right, args):
        if re.search(on, args["cwd"]):
            raise Refusal(CRASHED, "it ended with status 3")
        return right(args)

    return key


GATES = {
    "crlf": ("memory.learn", WRITES, writes_lf, wipes_crlf_files),
    "keyword": ("memory.redact", REDACTION, misses("password"), misses("password", "secret", "key", "tok", "sk")),
    "crash": ("memory.project_key", KEYS, dies("[\U00010000-\U0010ffff]"), dies("")),
}


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    """By the name of a gate, the file that its port wrote."""
    files = {}

    def written(name):
        if name not in files:
            op, search, fault, _ = GATES[name]
            files[name] = tmp_path_factory.mktemp("known") / "known.yaml"
            report = checked(port({op: [fault]}), search, write=files[name])
            assert (report.exit_status, headings(report)) == (0, [])
        return files[name]

    return written


@pytest.mark.slow
@pytest.mark.parametrize("name", GATES)
def test_the_listed_fault_passes_whatever_the_seed_and_a_wider_one_fails(listed, name):
    op, search, fault, wider = GATES[name]
    entries, subject = known.read(listed(name)), port({op: [fault]})
    assert len(entries) == 1
    area = declarations.load("memory")
    (prop,) = (one for one in area.properties if search.endswith(one.name))
    with contextlib.closing(Context(Settings(), subject)) as context:
        sides = allowances.comparison(context, area), prop, comparing.hints(context, area)
        settled, examples = excusing.settled(entries, "memory"), prop.examples // 8
        runs = [properties.search(*sides, seed=seed, examples=examples, settled=settled) for seed in range(1, 21)]
    assert [(run.findings, run.given_up) for run in runs] == [([], False)] * 20
    assert 0 < sum(run.passed_over.total() for run in runs) < sum(run.inputs for run in runs) / 2

    report = checked(port({op: [wider]}), search, known=listed(name))
    (pins,) = (result for result in report.results if result.id in entries)
    assert report.exit_status
    assert pins.status == "failed"
    assert "The fault has changed" in pins.findings[0].behaviour


@pytest.mark.slow
def test_a_pinned_case_with_another_wrong_answer_says_so(listed):
    case = "memory/case/learn/crlf-lines-stay"
    assert checked(port({"memory.learn": [writes_lf]}), case, known=listed("crlf")).results[0].status == "known"
    (result,) = checked(port({"memory.learn": [wipes_crlf_files]}), case, known=listed("crlf")).results
    assert result.status == "failed"
    assert "carriage-return has changed" in result.message


@pytest.mark.slow
def test_a_known_fault_hides_no_other_in_the_same_search(listed):
    report = checked(port({"memory.learn": [writes_lf, keeps_brackets]}), WRITES, known=listed("crlf"))
    (search,) = (result for result in report.results if result.id == WRITES)
    assert {finding.trait for finding in search.findings} == {"delimiters"}
    assert f"passed over as known: carriage-return ({search.passed_over})" in search.message


@pytest.mark.slow
def test_fuzz_holds_a_known_fault_to_its_pins(tmp_path, listed):
    words = "--subject", faulty("no_redaction"), "--only", REDACTION, "--cases", 50, "-j", 1, "--seed", 0
    run = judge(tmp_path, "fuzz", *words, "--known-failures", listed("keyword"))
    assert run.status
    assert {"memory/generated/keyword-secret"} < run.having("failed")


@pytest.mark.slow
def test_a_mended_fault_fails_until_the_file_is_written_again(tmp_path, listed):
    file, sound = shutil.copy(listed("crlf"), tmp_path / "known.yaml"), port({"memory.learn": []})
    report = checked(sound, "memory/generated", known=file)
    assert headings(report) == ["it is listed as a known failure, but now passes: remove the entry"]
    other = Entry("hashline/case/tag/lf", "was not run")
    known_writer.write(file, [*known.read(file).values(), other, Entry("memory/case/gone", "no check")])
    assert checked(sound, "memory/generated", write=file).exit_status == 0
    assert known.read(file) == {other.check: other}


def test_a_run_that_passes_over_most_inputs_is_not_green(tmp_path):
    wrong = port({"memory.project_key": [lambda right, args: {"key": right(args)["key"] + "-"}]})
    report = checked(wrong, KEYS, write=tmp_path / "known.yaml")
    assert report.exit_status == 2
    assert "too little was judged" in headings(report)[0]


def test_a_wrong_answer_that_varies_is_pinned_by_its_class(tmp_path):
    numbers = itertools.count()
    subject = port(
        {
            "memory.project_key": [
                lambda right, args: right(args) if args["cwd"].isascii() else {"key": str(next(numbers))}
            ]
        }
    )
    assert checked(subject, "memory/case", write=tmp_path / "known.yaml").exit_status == 0
    assert "other-bytes varying" in (tmp_path / "known.yaml").read_text()


def test_an_answer_that_says_not_judged_is_an_error_unless_it_is_pinned(tmp_path):
    subject = port({"memory.project_key": [lambda right, args: args["cwd"].encode("ascii") and right(args)]})
    report = checked(subject, "memory/case")
    assert (report.exit_status, report.counts()["failed"], headings(report)) == (2, 0, ["non-ascii-project"])
    assert checked(subject, "memory/case", write=tmp_path / "known.yaml").exit_status == 0


@pytest.mark.slow
def test_a_file_of_format_1_stops_the_run_with_the_command_that_migrates_it(tmp_path):
    file = shutil.copy(CHECKOUT / "tests/stored/first-release/known.yaml", tmp_path / "known.yaml")
    before, comments = known.read(file), re.findall(r"(?m)(?:^|\s)(# .*)", file.read_text(encoding="utf-8"))
    subject, only = faulty("crlf_rewritten", "folded_names"), ["memory/case"]
    stopped = check(tmp_path, subject, "--known-failures", "known.yaml", only=only)
    assert (stopped.status, set(stopped.results)) == (2, {"run/set-up"})
    assert "--write-known-failures known.yaml" in stopped.printed

    assert check(tmp_path, subject, "--write-known-failures", "known.yaml", only=only).status == 0
    after = known.read(file)
    assert {name: one.reason for name, one in after.items()} == {name: one.reason for name, one in before.items()}
    assert all(one.pinned for one in after.values())
    assert comments
    assert all(comment in file.read_text(encoding="utf-8") for comment in comments)


def test_an_entry_that_matches_nothing_fails_whatever_is_selected(tmp_path):
    strays = {"memory/case/gone", "memroy/case/key", "memory/case/*", "run/set-up"}
    known_writer.write(tmp_path / "known.yaml", [Entry(name, "why") for name in strays])
    run = check(tmp_path, unruly("none"), "--known-failures", "known.yaml", only=["memory/case/*key*"])
    assert (run.status, run.having("failed")) == (1, strays)
    assert "there is no such check" in run.printed


@pytest.mark.parametrize("subject", [unruly("crash", "hello"), unruly("no-ops")], ids=["no-start", "no-ops"])
@pytest.mark.slow
def test_a_run_that_judged_nothing_leaves_the_file_alone(tmp_path, listed, subject):
    file = shutil.copy(listed("crlf"), tmp_path / "known.yaml")
    run = check(tmp_path, subject, "--write-known-failures", file, only=["memory/case/key"])
    assert (run.status, run.having("known"), file.read_bytes()) == (2, set(), listed("crlf").read_bytes())


@pytest.mark.parametrize(("status", "after"), [("error", "error"), ("unsupported", "failed")])
def test_a_listed_check_that_did_not_run_is_not_known(status, after):
    result = Result("memory/case/a", "memory", status, "")
    excusing.judge(result, {result.id: Entry(result.id, "why")}, Settings.fail_on)
    assert result.status == after


@pytest.mark.slow
def test_a_known_broad_trait_hides_no_leak(tmp_path):
    def long_words(right, args):
        return {"text": re.sub("a{40}", "[REDACTED]", right(args)["text"])}

    def no_tokens(right, args):
        return args if re.search("gh[a-z]_|A[KS]IA|xox|npm_|AIza", args["text"]) else right(args)

    file = tmp_path / "known.yaml"
    known_writer.write(file, [Entry("memory/generated/long-word", "why", Request("memory.redact", {"text": "a" * 40}))])
    assert checked(port({"memory.redact": [long_words]}), REDACTION, write=file).exit_status == 0
    report = checked(port({"memory.redact": [long_words, no_tokens]}), REDACTION, known=file)
    assert "provider-token" in [
        one.trait for result in report.results if result.id == REDACTION for one in result.findings
    ]
