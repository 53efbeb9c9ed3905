"""The manual and the generated pages are true."""

import doctest
import json
import re
import shutil

import pytest

from omp_conformance.checks.settings import Settings
from omp_conformance.protocol import data, operations
from omp_conformance.suite import catalogue
from omp_conformance.suite.catalogue import Selection
from omp_oracle import areas
from omp_oracle.pinned import pins
from publishing import findings, matrix
from tests.ports.running import CHECKOUT, shell

PAGES = [CHECKOUT / "README.md", *sorted((CHECKOUT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["memory", "hashline", "hashline-format", "languages", "stream-rules", "isolation"])
def test_the_examples_run(page):
    text = (CHECKOUT / "docs" / f"{page}.md").read_text("utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert (outcome.failed, bool(outcome.attempted)) == (0, True)


@pytest.mark.slow
def test_the_commands_print_what_the_pages_show(tmp_path):
    """In order, as a reader would type them. `...` stands for any text, and a number for any number."""
    shutil.copytree(CHECKOUT / "examples", tmp_path, dirs_exist_ok=True)
    text = "".join((CHECKOUT / "docs" / f"{page}.md").read_text("utf-8") for page in ("test-a-port", "known-failures"))
    typed = re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ |```).*\n)*)", text)
    assert len(typed) > 5
    for command, shown in typed:
        printed = shell(command, tmp_path).stdout
        want, got = (re.sub(r"\d[\d,]*", "0", one) for one in (shown, printed))
        assert doctest.OutputChecker().check_output(want, got, doctest.ELLIPSIS), f"{command}\n{printed}"


def test_links_lead_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_links_lead_to_a_heading():
    def anchors(page):
        titles = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}

    links = [(page, *link) for page in PAGES for link in re.findall(r"\]\(([^):#]*)#([^)]+)", page.read_text("utf-8"))]
    assert links
    assert [(page.name, to, at) for page, to, at in links if at not in anchors(page.parent / (to or page.name))] == []


def test_the_generated_pages_are_current():
    measured = json.loads((data.FOLDER / "matrix.json").read_bytes())
    assert (measured["pin"], measured["areas"]) == (pins().omp, areas.names())
    assert (CHECKOUT / "reports" / "matrix.md").read_text("utf-8") == matrix.page(measured)
    assert (CHECKOUT / "reports" / "findings.md").read_text("utf-8") == findings.page()


def test_every_finding_names_a_check():
    named = {
        one["check"]
        for area in operations.area_names()
        for one in data.read(area, "findings.yaml")
        if "command" not in one
    }
    assert named < {check.id for check in catalogue.select(Settings(), Selection())}


def test_a_finding_s_command_prints_the_answer_that_is_shown(tmp_path):
    command, shown = re.search(r"^(printf .*)\n# (.*)", findings.page(), re.MULTILINE).groups()
    assert json.loads(shell(command, tmp_path).stdout) == {"id": 1, **json.loads(shown)}
