"""Ports with faults seen in real ones get the right verdict, in plain words."""

import pytest

from tests.ports.running import check, faulty

pytestmark = pytest.mark.slow

REDACTION = {"keyword-secret", "web-token", "provider-token", "long-word"}


@pytest.mark.parametrize(
    ("fault", "cases", "search", "trait", "words"),
    [
        ("folded_names", "memory/case", "keys", "non-ascii-project", "keeps every character"),
        ("crlf_rewritten", "memory/case", "writes", "carriage-return", "a CR stays where it is"),
        ("code_points", "memory/case", "length-caps", "utf-16-length", "count UTF-16 units"),
        ("other_hash", "hashline/case/tag", "tags", "tag-hash", "xxHash32"),
        ("edits_write_lf", "hashline/case/*crlf*", "plain/fresh", "crlf", "first line end is CRLF"),
        ("python_dollar", "ttsr/case/*dollar*", "anchors", "dollar", "$ matches at the very end only"),
    ],
)
def test_fixed_cases_and_the_search_each_name_the_fault(tmp_path, fault, cases, search, trait, words):
    area = cases.partition("/")[0]
    search = f"{area}/search/{search}"
    run = check(tmp_path, faulty(fault), "--area", area, only=[cases, search])
    assert run.status == 1
    assert not run.having("error")
    assert {search} < run.having("failed")
    assert [finding["trait"] for finding in run.results[search]["findings"]] == [trait]
    assert words in run.printed.split("\n\n")[1]


def test_the_old_redactor(tmp_path):
    """omp 17.3.5 itself, which is what those ports were made from."""
    old = "omp-conformance oracle --omp 17.3.5"
    only = ["memory/case/redact", "memory/search/redaction", "memory/search/keys"]
    run = check(tmp_path, old, "--timeout", 300, "--area", "memory", only=only)
    assert run.status == 1
    assert "memory/search/redaction" in run.having("failed")
    assert "memory/search/keys" in run.having("passed")
    assert "keyword-secret" in run.traits() <= REDACTION
    assert "A lower-case keyword" in run.printed
