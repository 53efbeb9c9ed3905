"""`fuzz --corpus` builds inputs from the user's files, reads nothing that git ignores, and changes nothing."""

import subprocess

import pytest

from omp_conformance import declarations
from omp_conformance.inputs.corpus import Corpus
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import unpack
from omp_conformance.search import requests
from omp_oracle.errors import SetupError
from tests.judging import judge

FILES = {
    ".gitignore": "secret*\n",
    "src/app.py": "def own_function():\n    return 1\n",
    ".omp/rules/house.md": "---\ncondition: own_function\n---\nOwn rule.\n",
    "memory/learned.md": "- own lesson\n",
}


@pytest.fixture
def project(tmp_path):
    for name, text in (FILES | {"src/secret.env": "hidden", "logo.png": "\0", "empty": "", "big": "a" * 10**6}).items():
        (tmp_path / "project" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "project" / name).write_text(text)
    (tmp_path / "outside").write_text("hidden")
    (tmp_path / "project" / "link").symlink_to(tmp_path / "outside")
    return tmp_path / "project"


def state(folder):
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


@pytest.mark.parametrize("repository", [False, True])
def test_only_text_that_git_does_not_ignore_is_taken(project, repository):
    if repository:
        subprocess.run(["git", "init", "-q", project], check=True)
        assert Corpus.of(project / "src").names == ("app.py",)
    before = state(project)
    assert set(Corpus.of(project).names) == set(FILES)
    assert state(project) == before


def test_fuzz_says_that_it_may_quote_them(project, tmp_path):
    run = judge(tmp_path, "fuzz", "--only", "hashline/search/tags", "--cases", 20, "-j", 1, "--corpus", project)
    assert run.status == 0
    assert "4 files of --corpus, which reports may quote" in (tmp_path / "out" / "report.json").read_text()


def test_a_folder_without_text_is_an_error(tmp_path):
    with pytest.raises(SetupError, match="no text file"):
        Corpus.of(tmp_path)
    with pytest.raises(SetupError, match="not a folder"):
        Corpus.of(tmp_path / "absent")


@pytest.mark.parametrize(
    ("area", "name", "shows"),
    [
        ("memory", "writes", lambda _, ok: b"- own lesson" in (unpack(ok["file"]) or b"")),
        ("hashline", "plain/fresh", lambda _, ok: ok["files"].get("src/app.py") not in (None, FILES["src/app.py"])),
        ("ttsr", "anchors", lambda args, ok: "Own rule" in args["rule"] and ok["triggered"]),
        ("isolation", "merges", lambda _, ok: "by the child" in ok["files"].get("src/app.py", "")),
    ],
)
def test_omp_acts_on_the_files_in_each_area(project, oracle, area, name, shows):
    where = declarations.load(area)
    prop = next(one for one in where.properties if one.name == name)
    made = requests.of_search(
        where, prop, Hints(corpus=Corpus.of(project)), oracle, seed=0, examples=min(80, prop.examples)
    )
    assert any((ok := oracle.ask(one.request).ok) and shows(one.request.args, ok) for one in made)
