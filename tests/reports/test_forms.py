"""All four forms of a report say the same, and a case's text stays text in each."""

import html
import json
import re
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from omp_conformance.reports.folder import write
from omp_conformance.results import Finding, Report, Result
from tests import browser

MARKUP = "</pre></script><img src=x onerror=\"document.title='run'\">]]>{{7*7}} ``` [a](b) | @all"
ODD = "\0\x1b\ud800\u202e"

DRIVER = """<iframe src="report.html"></iframe><pre></pre><script>
onload = () => {
  const page = frames[0].document, all = (selector) => [...page.querySelectorAll(selector)];
  const listed = () => all("#checks .item:not([hidden]) > summary > code:first-of-type").map((one) => one.textContent);
  const seen = { title: page.title, images: all("img").length, scripts: all("script").length, first: listed().length };
  Object.assign(seen, { text: page.body.textContent, marked: all("#problems mark").map((one) => one.textContent) });
  page.querySelector("#overview button[data-status=known]").click();
  seen.known = listed();
  page.querySelector("[type=reset]").click();
  page.querySelector("[name=words]").value = "CASE/P7";
  page.querySelector("#filters").dispatchEvent(new Event("input"));
  seen.searched = listed();
  document.querySelector("pre").textContent = JSON.stringify(seen);
};
</script>"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    text = MARKUP + ODD
    request = {"op": "memory.redact", "args": {"text": text}}
    wrong = Finding("memory/case/a", text, {"ok": {"text": "a b"}}, {"ok": {"text": "a\xa0b"}}, request, reproduce=text)
    results = [
        Result("memory/case/a", "memory", "failed", text, findings=[wrong], transcripts=[text], source_diff=text),
        Result("memory/case/b", "memory", "known", "B", findings=[Finding("memory/case/b", "B", known=text)]),
        Result("ttsr/case/c", "ttsr", "error", "C", text),
        Result("ttsr/case/d", "ttsr", "unsupported", "D", text),
        *(Result(f"memory/case/p{number}", "memory", "passed", "P") for number in range(60)),
    ]
    made = tmp_path_factory.mktemp("report")
    write(Report("check", subject=text, oracle="omp", notes=[text], results=results), made)
    return made


def test_json_keeps_every_character(folder):
    report = json.loads((folder / "report.json").read_bytes())
    assert (report["format"], report["exit_status"], report["subject"]) == (1, 2, MARKUP + ODD)
    assert Result.from_json(report["results"][0]).findings[0].request["args"]["text"] == MARKUP + ODD


def test_junit_counts_nothing_as_passed_that_did_not_pass(folder):
    root = ElementTree.parse(folder / "junit.xml").getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["64", "1", "1", "2"]
    assert len([case for case in root.iter("testcase") if not len(case)]) == 60
    assert MARKUP in root.find(".//failure").text


def test_markdown_has_the_text_only_fenced_or_escaped(folder):
    page = MarkdownIt("commonmark").enable("table").render((folder / "report.md").read_text("utf-8"))
    assert not re.search("<(img|a|script)", page)
    assert html.unescape(page).count(MARKUP) >= 5


def test_the_page_in_a_browser(folder):
    (folder / "driver.html").write_text(DRIVER)
    dom = browser.dom_of(folder / "driver.html")
    seen = json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dom)[1]))
    assert seen["title"].startswith("Could not judge")
    assert (seen["images"], seen["scripts"], seen["first"]) == (0, 1, 40)
    assert MARKUP in seen["text"]
    assert any("a0" in marked.lower() for marked in seen["marked"])
    assert seen["known"] == ["memory/case/b"]
    assert seen["searched"] == ["memory/case/p7"]
