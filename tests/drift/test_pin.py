"""Moving and verifying the pin, on copies of the project's files."""

import contextlib
import functools
import http.server
import json
import shutil
import sysconfig
import threading

import pytest

from omp_conformance.checks import definition
from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.cli import pin_command
from omp_conformance.jobs import pin
from omp_conformance.protocol import cases, data
from omp_oracle import areas, pinned
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream
from tests.judging import REDACT
from tests.ports.running import command


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Gives a function that reads them. Only the memory area takes part."""
    monkeypatch.setattr(pinned, "FOLDER", shutil.copytree(pinned.FOLDER, tmp_path / "own" / "pins"))
    monkeypatch.setattr(data, "FOLDER", shutil.copytree(data.FOLDER, tmp_path / "own" / "scenarios"))
    monkeypatch.setattr(areas, "names", lambda: ["memory"])
    yield lambda: {file: file.read_bytes() for file in (tmp_path / "own").rglob("*.json*")}
    pinned.forget()


def perform(name, github=None):
    [check] = [check for check in pin.checks(github) if check.id == name]
    with contextlib.closing(Context(Settings())) as context:
        return definition.perform(check, context)


@pytest.mark.slow
def test_moving_rewrites_the_pin_the_manifest_and_the_answers(files):
    before = files()
    pin.move("18.2.0")
    changed = {file.name for file, content in files().items() if content != before[file]}
    assert changed == {"pins.json", "omp-lock.json", "memory.json", "cases.jsonl"}
    assert pinned.pins().omp == "18.2.0"
    assert b"://" not in (pinned.FOLDER / "omp-lock.json").read_bytes()
    assert perform("pin/manifest/memory").status == "passed"
    recorded = cases.read(data.FOLDER / "memory" / "cases.jsonl")
    [case] = [case for case in recorded if case.request.args.get("text") == "keyboardShortcutHandler"]
    assert case.answer.ok == {"text": "[REDACTED]"}


@pytest.mark.slow
def test_a_move_that_fails_half_way_changes_nothing(files, monkeypatch):
    def interrupt(build):
        raise KeyboardInterrupt

    before = files()
    monkeypatch.setattr("omp_oracle.manifest.write", interrupt)
    with pytest.raises(KeyboardInterrupt):
        pin.move("18.2.0")
    assert files() == before
    assert pinned.pins().omp == "18.2.3"


def test_a_folder_cannot_be_pinned(files):
    with pytest.raises(SetupError, match="only a published release"):
        pin.move(str(Upstream.named().folder))


@pytest.mark.parametrize(("digest", "status"), [(None, "passed"), ("sha512-other", "failed")])
def test_hashes_are_verified_against_the_registry(monkeypatch, digest, status):
    spec = f"{pinned.OMP}@{pinned.pins().omp}"
    committed = {spec: digest or pinned.hashes()[spec]}
    monkeypatch.setattr(pinned, "hashes", lambda: committed)
    assert perform("pin/registry/npm").status == status


def test_a_changed_manifest_fails(files):
    file = pinned.FOLDER / "manifest" / "memory.json"
    manifest = json.loads(file.read_bytes())
    manifest["slices"]["memory"] = "0" * 64
    file.write_text(json.dumps(manifest))
    result = perform("pin/manifest/memory")
    assert result.status == "failed"
    assert "slice memory" in result.findings[0].behaviour


def test_sources_are_verified_against_the_tag(files, tmp_path):
    pin, tag = Upstream.named(), tmp_path / "site" / f"v{pinned.pins().omp}" / "packages"
    shutil.copytree(pin.folder / "src", tag / "coding-agent" / "src")
    shutil.copytree(pin.package("@oh-my-pi/pi-utils").folder / "src", tag / "utils" / "src")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        same = perform("pin/github/tag", url)
        (tag / "coding-agent" / REDACT).write_text("other")
        changed = perform("pin/github/tag", url)
        no_tag = perform("pin/github/tag", f"{url}/elsewhere")
        server.shutdown()
    assert (same.status, same.inputs) == ("passed", 7)
    assert changed.status == "failed"
    assert list(changed.findings[0].got) == [f"pi-coding-agent/{REDACT}"]
    assert no_tag.status == "error"
    assert "is there such a tag" in no_tag.message


@pytest.mark.parametrize("words", [(), ("18.2.0", "--verify"), ("--github",)])
def test_unclear_usage_is_refused(tmp_path, words):
    assert command(tmp_path, "pin", *words).returncode == 2


@pytest.mark.parametrize("rewrite", [pin_command.record, lambda: pin_command.pin("18.2.9")], ids=["record", "pin"])
def test_an_installed_copy_does_not_rewrite_itself(monkeypatch, rewrite):
    monkeypatch.setattr(pin_command, "__file__", f"{sysconfig.get_path('purelib')}/pin_command.py")
    for job in ("record.record", "pin.move"):
        monkeypatch.setattr(f"omp_conformance.jobs.{job}", lambda _: None)
    with pytest.raises(SetupError, match="installed copy"):
        rewrite()
