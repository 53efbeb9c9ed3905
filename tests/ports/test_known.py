"""Known failures excuse what they list and nothing else."""

import codecs

import pytest

from omp_conformance.protocol.messages import Request
from omp_conformance.results import Finding, Result
from omp_conformance.suite import known
from omp_conformance.suite.known import Entry
from omp_oracle.errors import SetupError
from tests.ports.running import check, faulty, unruly

ONLY = ["memory/case", "memory/search/keys", "memory/search/writes", "memory/generated"]
FILE = """\
format: 1
known:
- check: memory/case/a
  reason: 项目名 stays
- check: memory/generated/b
  reason: later
  input:
    op: memory.redact
    args:
      text: "a\\r\\n"
"""
ENTRIES = {
    "memory/case/a": Entry("memory/case/a", "项目名 stays"),
    "memory/generated/b": Entry("memory/generated/b", "later", Request("memory.redact", {"text": "a\r\n"})),
}


def gate(folder, subject, file, *words, only=ONLY):
    return check(folder, subject, "--area", "memory", "--known-failures", file, *words, only=only)


@pytest.fixture(scope="module")
def listed(tmp_path_factory):
    """The file that a port with one fault wrote."""
    folder = tmp_path_factory.mktemp("known")
    file = folder / "known.yaml"
    options = "--area", "memory", "--write-known-failures", file
    run = check(folder, faulty("crlf_rewritten"), *options, only=ONLY[:-1])
    assert (run.status, run.having("failed")) == (0, set())
    assert "memory/generated/carriage-return" in known.read(file)
    return file


@pytest.mark.parametrize("seed", [0, 1])
def test_a_written_list_passes_whatever_the_seed(tmp_path, listed, seed):
    run = gate(tmp_path, faulty("crlf_rewritten"), listed, "--seed", seed)
    assert (run.status, run.having("known")) == (0, set(known.read(listed)))


def test_a_known_fault_hides_no_other_in_the_same_search(tmp_path, listed):
    run = gate(tmp_path, faulty("crlf_rewritten", "keeps_brackets"), listed, only=["memory/search/writes"])
    assert (run.status, run.traits()) == (1, {"delimiters"})


def test_an_unexpected_pass_fails(tmp_path, listed):
    run = gate(tmp_path, faulty(), listed, only=["memory/case", "memory/generated"])
    assert (run.status, run.having("failed")) == (1, set(known.read(listed)))
    assert "now passes: remove the entry" in run.printed


def test_an_entry_that_matches_nothing_fails_whatever_is_selected(tmp_path):
    strays = {"memory/case/gone", "memroy/case/key", "memory/case/*", "run/set-up"}
    known.write(tmp_path / "known.yaml", [Entry(name, "why") for name in strays])
    run = gate(tmp_path, unruly("none"), "known.yaml", only=["memory/case/*key*"])
    assert (run.status, run.having("failed")) == (1, strays)
    assert "there is no such check" in run.printed


def test_no_entry_excuses_a_failure_to_start_and_the_list_is_not_lost(tmp_path, listed):
    file = tmp_path / "known.yaml"
    known.write(file, [*known.read(listed).values(), Entry("run/set-up", "it never starts")])
    before = file.read_bytes()
    run = gate(tmp_path, unruly("crash", "hello"), file, "--write-known-failures", file)
    assert (run.status, run.having("known"), file.read_bytes()) == (2, set(), before)


def test_writing_again_keeps_reasons_and_other_areas_and_drops_what_is_mended(tmp_path, listed):
    file = tmp_path / "known.yaml"
    other = Entry("hashline/generated/crlf", "not run", Request("hashline.tag", {"text": "\r\n"}))
    mended = Entry("memory/generated/mended", "passes", Request("memory.redact", {"text": ""}))
    mine = [Entry(one.check, "我们的 choice", one.request) for one in known.read(listed).values()]
    known.write(file, [*mine, other, mended, Entry("memory/case/gone", "no check")])
    options = "--area", "memory", "--write-known-failures", file
    run = check(tmp_path, faulty("crlf_rewritten"), *options, only=["memory/case", "memory/generated"])
    assert (run.status, known.read(file)) == (0, {entry.check: entry for entry in [*mine, other]})
    assert "我们的 choice" in file.read_text(encoding="utf-8")


@pytest.mark.parametrize(("status", "after"), [("error", "error"), ("unsupported", "failed")])
def test_a_listed_check_that_did_not_run_is_not_known(status, after):
    findings = [Finding("memory/case/a", "found before the error")] * (status == "error")
    result = Result("memory/case/a", "memory", status, "", findings=findings)
    known.excuse([result], ENTRIES)
    assert result.status == after


def test_any_input_survives_writing(tmp_path):
    shared = {"a.txt": "\ud800 \0 \x85 \u2028 \r\n\n  x \ufeff 😀 ", "yes": "1.0", "": "~", "<<": "="}
    request = Request("hashline.apply", {"files": shared, "seen": shared, "patch": "a\n\n b\n"})
    entry = Entry("hashline/generated/x", "a: b\n# c", request, "18.10")
    known.write(tmp_path / "known.yaml", [entry])
    assert known.read(tmp_path / "known.yaml") == {entry.check: entry}


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode(),
        codecs.BOM_UTF8 + FILE.replace("\n", "\r\n").encode(),
        FILE.encode("utf-16"),
        ("# mine\n---\n\n" + FILE.replace("\n", "  \n\n")).rstrip().encode(),
    ],
    ids=["clean", "bom-crlf", "utf-16", "comments-blanks"],
)
def test_the_file_as_people_save_it(tmp_path, saved):
    (tmp_path / "known.yaml").write_bytes(saved)
    assert known.read(tmp_path / "known.yaml") == ENTRIES


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format: 1", "format: 2", "has format 2"),
        ("known:", "Known:", "unknown key `Known`"),
        ("  reason: later\n", "", "entry 2 needs a `check` and a `reason`"),
        ("reason: later", "reason: 2026-13-45", "month must be in"),
        ("- check: memory/generated/b", "  check: memory/generated/b", "is a `-` missing"),
        ("memory/generated/b", "memory/case/b", "and no other, has the `input`"),
        ("memory/generated/b", "ttsr/generated/b", "no operation of the area ttsr"),
        ("memory/case/a", "memory/search/keys", "would hide all that it finds"),
        ("known:\n", "known:\n- {check: memory/case/a, reason: b}\n", "lists memory/case/a twice"),
        ("known:\n", "known:\n- &a [1]\n- *a\n", "an alias"),
        ("text:", "txt:", "'text' is a required property"),
        ("later", "x" * known.MAX_BYTES, "over 8 MiB"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, old, new, said):
    (tmp_path / "known.yaml").write_text(FILE.replace(old, new), encoding="utf-8")
    with pytest.raises(SetupError, match=said):
        known.read(tmp_path / "known.yaml")


def test_a_search_that_known_crashes_cut_short_is_no_pass(tmp_path):
    subject, only = unruly("crash", "/"), ["memory/search/keys"]
    check(tmp_path, subject, "--write-known-failures", "k.yaml", only=only)
    run = check(tmp_path, subject, "--known-failures", "k.yaml", only=only)
    assert (run.status, run.having("known")) == (0, set(only))
    assert "given up" in run.results[only[0]]["message"]


def test_a_known_broad_trait_hides_no_leak(tmp_path):
    entry = Entry("memory/generated/long-word", "why", Request("memory.redact", {"text": "a" * 12}))
    known.write(tmp_path / "k.yaml", [entry])
    run = check(tmp_path, faulty("no_redaction"), "--known-failures", "k.yaml", only=["memory/search/redaction"])
    assert run.traits() >= {"provider-token", "keyword-secret"}


def test_rewriting_loses_no_words_of_the_user_s(tmp_path):
    file, text = tmp_path / "k.yaml", f"# Ask before you change this.\n{FILE}"
    file.write_text(text)
    assert check(tmp_path, unruly("no-ops"), "--write-known-failures", file, only=["memory/case/key"]).status == 2
    assert file.read_text() == text
    assert known.write(file, ENTRIES.values())
    assert not known.write(file, ENTRIES.values())
    assert [copy.read_text() for copy in tmp_path.glob("*.old")] == [text]
