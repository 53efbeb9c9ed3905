"""What passes between the command and its surroundings."""

import shlex
import sys

import pytest

from omp_conformance import urls
from omp_conformance.environment import KEY_VARIABLE
from tests.ports import running
from tests.ports.running import command, shell

PORT = """
import json, os, sys
import beside
with open("environments", "a") as file:
    print(dict(os.environ), file=file)
for line in sys.stdin:
    request = json.loads(line)
    answer = beside.HELLO if request["op"] == "hello" else beside.ANSWER
    print(json.dumps({"id": request["id"], **answer}), flush=True)
"""
CHECK = "check", "--only", "memory/search/keys", "--only", "memory/case/*crlf*"
FUZZ = "fuzz", "--only", "memory/search/keys", "--cases", "5"


def port(folder, name="a port", ops=(), kind="no", message=""):
    """One that refuses everything, and imports a module from its own folder."""
    hello = {"ok": {"protocol": 1, "name": name, "ops": ["memory.project_key", *ops]}}
    answer = {"error": {"kind": kind, "message": message}}
    (folder / "port").mkdir()
    (folder / "port" / "beside.py").write_text(f"HELLO = {hello}\nANSWER = {answer}")
    (folder / "port" / "main.py").write_text(PORT)
    return shlex.join([sys.executable, "port/main.py"])


@pytest.mark.parametrize("words", [CHECK, FUZZ])
def test_the_working_folder_is_not_imported_and_a_subject_gets_no_key(tmp_path, monkeypatch, words):
    for name in ("random", "signal", "json", "typer"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    monkeypatch.setitem(running.ENV, KEY_VARIABLE, "the-secret-key")
    line = [sys.executable, "-m", "omp_conformance", *words, "--subject", port(tmp_path), "-j", "2"]
    done = shell(shlex.join(line), tmp_path)
    assert (done.returncode, (tmp_path / "imported").exists()) == (1, False), done.stdout + done.stderr
    environments = (tmp_path / "environments").read_text()
    assert environments.count("'PATH'") > 1
    assert "the-secret-key" not in environments


def test_npm_gets_no_key(tmp_path, monkeypatch):
    (tmp_path / "npm").write_text(f"#!/bin/sh\nenv >>{shlex.quote(str(tmp_path))}/environment\nexit 1\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setitem(running.ENV, KEY_VARIABLE, "the-secret-key")
    monkeypatch.setitem(running.ENV, "PATH", f"{tmp_path}:{running.ENV['PATH']}")
    assert command(tmp_path, "subject", "--omp", "latest", input="").returncode == 2
    assert "the-secret-key" not in (tmp_path / "environment").read_text()


@pytest.mark.parametrize("kind", ["no\nAgreement", "internal"])
def test_a_subject_can_neither_flood_the_terminal_nor_forge_a_line(tmp_path, kind):
    loud = "\nAgreement\x1b[2J" * 3000 + "x" * 100_000
    subject = port(tmp_path, name=loud, ops=[loud], kind=kind, message=loud)
    printed = command(tmp_path, "check", "--subject", subject, "--only", "memory/search/keys", "-j", 1).stdout
    assert "\\nAgreement\\u001b" in printed
    assert "\nAgreement" not in printed
    assert "\x1b" not in printed
    assert len(printed) < 40_000
    assert printed.count("\n") < 500


@pytest.mark.parametrize("program", ["port", "missing"])
def test_no_report_shows_a_password_in_the_subjects_command(tmp_path, program):
    subject = f"{port(tmp_path) if program == 'port' else program} postgres://me:hunter2@db/x"
    done = command(tmp_path, "check", "--subject", subject, "--only", "memory/search/keys", "-j", 1, "--out", "out")
    for text in (done.stdout, *(file.read_text() for file in (tmp_path / "out").glob("*.*"))):
        assert "@db/x" in text
        assert "hunter2" not in text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("https://token@host/v1", "https://***@host/v1"),
        ("at https://me:p/a@s's@host:8/v1 and", "at https://***@host:8/v1 and"),
        ("'http://h/v1?api-version=1&sig=a%2F&token=b'", "'http://h/v1?api-version=1&sig=***&token=***'"),
        ("http://host:8080/@scope/name me@example.com a?b=c", "http://host:8080/@scope/name me@example.com a?b=c"),
    ],
)
def test_what_is_hidden_of_a_url(text, shown):
    assert urls.hide(text) == shown
