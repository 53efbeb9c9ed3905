"""However a run ends, it ends soon, with the right status, and leaves nothing behind."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.ports.running import ENV, command, unruly

SEARCH = "memory/search/keys"
ONE_CASE = "memory/case/learn/crlf-lines-stay"


def test_fuzz_keeps_to_its_time_with_a_slow_subject(tmp_path):
    done = command(tmp_path, "fuzz", "--subject", unruly("slow"), "--only", SEARCH, "--seconds", 3, "-j", 1)
    report = json.loads((tmp_path / "omp-conformance-report/report.json").read_bytes())
    assert done.returncode == 0, done.stdout
    assert 1 <= sum(result["inputs"] for result in report["results"]) <= 6


@pytest.mark.parametrize(
    ("job", "jobs", "number"),
    [("fuzz", 1, signal.SIGINT), ("fuzz", 1, signal.SIGHUP), ("check", 1, signal.SIGHUP), ("check", 2, signal.SIGTERM)],
)
def test_a_signal_ends_a_run_that_waits_for_its_subject(tmp_path, job, jobs, number):
    scratch, asked = tmp_path / "tmp", tmp_path / "asked"
    scratch.mkdir()
    os.mkfifo(asked)
    hello = json.dumps({"id": 1, "ok": {"protocol": 1, "name": "stuck", "ops": ["memory.project_key"]}})
    subject = shlex.join(["sh", "-c", f"read a; echo '{hello}'; read a && echo $$ >asked && exec sleep 600"])
    only = ["--only", SEARCH] + ["--only", "memory/case/*crlf*"] * (jobs - 1)
    words = ["omp-conformance", job, "--subject", subject, *only, "--timeout", "600", "-j", str(jobs)]
    with subprocess.Popen(words, cwd=tmp_path, env=ENV | {"TMPDIR": str(scratch)}, stdout=subprocess.PIPE) as run:
        try:
            pid = int(subprocess.check_output(["cat", asked], timeout=300))
            run.send_signal(number)
            printed, _ = run.communicate(timeout=120)
        finally:
            run.kill()
    assert (run.returncode, list(scratch.iterdir())) == (2, [])
    assert b"interrupted" in printed
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize(
    "words", [["check", "--only", ONE_CASE], ["check", "--list", "--area", "memory"], ["--version"]]
)
def test_a_closed_pipe_is_no_disagreement(tmp_path, words):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed:
        done = subprocess.run(["omp-conformance", *words], cwd=tmp_path, env=ENV, stdout=closed, stderr=closed)
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("statement", "reported"), [("1 / 0", True), ("sys.exit(1)", False), ("raise typer.Abort", False)]
)
def test_an_exception_is_no_disagreement(tmp_path, statement, reported):
    program = f"""
import sys, typer
from omp_conformance import cli, suite
import omp_conformance.suite.run
def broken(*_, **__): {statement}
suite.run.check = broken
cli.main()"""
    done = subprocess.run([sys.executable, "-c", program, "check", "--out", "."], cwd=tmp_path, capture_output=True)
    assert done.returncode == 2
    assert not reported or "ZeroDivisionError" in (tmp_path / "report.md").read_text()


def test_a_signal_that_comes_during_a_collection_still_ends_the_run():
    program = """
import gc, signal, time
from omp_conformance import interrupts
interrupts.raise_on_signals(SystemExit)
gc.callbacks.append(lambda *_: (gc.callbacks.clear(), signal.raise_signal(signal.SIGINT)))
gc.collect()
time.sleep(20)
print("went on")
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=ENV, check=False)
    assert (done.stdout, done.stderr) == ("", "")
