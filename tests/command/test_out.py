"""The files that commands write and read."""

import json
import resource
import shutil

import pytest

from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Request
from omp_conformance.reports import folder
from omp_conformance.results import Report
from omp_oracle.errors import SetupError
from tests.judging import judge
from tests.ports.running import CHECKOUT, command

STORED = CHECKOUT / "tests" / "stored" / "first-release"
FORMS = ["junit.xml", "report.html", "report.json", "report.md"]
CASE = cases.Case("a-case", Request("memory.project_key", {"cwd": "/a", "platform": "linux"}))
CHECK = "check", "--only", "memory/case/learn/crlf-lines-stay"


@pytest.mark.parametrize("name", [*FORMS, "cases"])
@pytest.mark.parametrize("linked", [False, True])
def test_what_is_not_ours_stays(tmp_path, name, linked):
    mine = tmp_path / ("elsewhere" if linked else name)
    mine.write_text("# My notes on omp-conformance check: all well")
    if linked:
        (tmp_path / name).symlink_to(mine)
    with pytest.raises(SetupError, match=name):
        folder.write(Report("check"), tmp_path)
    assert {file.read_text() for file in tmp_path.iterdir()} == {"# My notes on omp-conformance check: all well"}


def test_our_own_reports_go_whichever_release_wrote_them(tmp_path):
    shutil.copytree(STORED / "report", tmp_path, dirs_exist_ok=True)
    folder.write(Report("check"), tmp_path)
    folder.clear(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["cases"]


def test_a_saved_case_replaces_only_its_like(tmp_path):
    first = folder.save_case(CASE, "x", tmp_path)
    assert folder.save_case(CASE, "x", tmp_path) == first
    cases.write(first, [CASE, CASE])
    (tmp_path / "cases" / "x-2.jsonl").symlink_to(tmp_path / "nowhere")
    assert folder.save_case(CASE, "x", tmp_path).name == "x-3.jsonl"
    assert (len(cases.read(first)), (tmp_path / "nowhere").exists()) == (2, False)


def test_a_full_disk_leaves_no_green_report(tmp_path):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    words = "replay", json.dumps(CASE.to_json()), "--out", "."
    assert command(tmp_path, *words).returncode == 0
    done = command(tmp_path, *words, preexec_fn=fill)
    assert (done.returncode, list(tmp_path.iterdir())) == (2, [])
    assert "cannot write report.html" in done.stdout


@pytest.mark.parametrize("words", [("--out", "."), ("--write-known-failures", "report.md/known.yaml")])
def test_what_cannot_be_written_is_told_before_the_run(tmp_path, words):
    (tmp_path / "report.md").write_text("Mine")
    done = command(tmp_path, *CHECK, "--subject", "touch started", *words)
    assert (done.returncode, (tmp_path / "started").exists()) == (2, False)
    assert "report.md" in done.stdout + done.stderr


def test_an_export_replaces_only_an_export(tmp_path):
    made = shutil.copytree(STORED / "export", tmp_path / "18.2.3")
    (made / "hashline.jsonl").write_text("Mine")
    assert command(tmp_path, "export", "--area", "memory", "--omp", "18.2.3", "--out", ".").returncode == 0
    assert len(cases.read(made / "memory.jsonl")) > 1
    done = command(tmp_path, "export", "--area", "hashline", "--omp", "18.2.3", "--out", ".")
    assert (done.returncode, (made / "hashline.jsonl").read_text()) == (2, "Mine")


def test_replay_misses_nothing_in_a_folder(tmp_path):
    for name in ("saved/a.jsonl", "saved/B.JSONL", "saved/.deep/er/c.jsonl", "linked/d.jsonl", "saved/e.json"):
        cases.write(tmp_path / name, [cases.Case(name, CASE.request)])
    (tmp_path / "saved" / "link").symlink_to(tmp_path / "linked")
    (tmp_path / "linked" / "loop").symlink_to(tmp_path / "saved")
    run = judge(tmp_path, "replay", "saved")
    assert sorted(name.rpartition("/")[2] for name in run.having("passed")) == [
        "B.JSONL",
        "a.jsonl",
        "c.jsonl",
        "d.jsonl",
    ]
    assert "e.json" in run.printed
