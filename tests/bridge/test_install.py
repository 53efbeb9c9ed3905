"""`bridge install`, into a profile that the real dsh made."""

import json
import shutil

import pytest

from omp_conformance.harness import NotLoaded, call, in_turn, tool_results
from omp_conformance.sharing.install import PACKAGE
from tests.ports import running


def bridge(box, verb, profile="headless"):
    return running.command(box.root, "bridge", verb, "--profile", profile)


def installed(box):
    box.dsh.subcommand("--profile", "headless", "--dump-config")
    assert bridge(box, "install").returncode == 0


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_install_twice_use_and_undo(box):
    box.dsh.subcommand("--profile", "headless", "--dump-config")
    before = files(box.dsh.profile)
    assert bridge(box, "install").returncode == 0
    once = files(box.dsh.profile)
    assert bridge(box, "install").returncode == 0
    assert files(box.dsh.profile) == once

    run = box.dsh.ask("Carry on.", in_turn(call("learn", memory="Feed it fish.")))
    assert "The mascot is a heron." in run.requests[0].system
    assert box.lessons.read_text() == "- Feed it fish.\n- The mascot is a heron.\n"

    assert "is removed" in bridge(box, "uninstall").stdout
    assert files(box.dsh.profile) == before
    assert "is not in this profile" in bridge(box, "uninstall").stdout


def test_the_turn_runs_and_says_why_when_python_has_gone(box):
    installed(box)
    binding = box.dsh.profile / "node_modules" / PACKAGE / "binding.json"
    binding.write_text(json.dumps(json.loads(binding.read_text()) | {"python": str(box.root / "gone")}))
    run = box.dsh.ask("Carry on.", in_turn(call("learn", memory="Feed it fish.")))
    assert "bridge install" in run.stderr
    assert "bridge install" in run.requests[0].system
    assert [result.failed for result in tool_results(run)] == [True]


def test_the_turn_runs_and_says_why_when_the_memory_is_unreadable(box):
    installed(box)
    box.lessons.unlink()
    box.lessons.mkdir()
    assert f"cannot read {box.lessons}" in box.dsh.ask("Carry on.", in_turn()).stderr


def test_bad_options_in_the_profile_are_named_at_start_up(box):
    installed(box)
    patch = "- id: omp-memory\n  config:\n    writeenabled: false\n    maxPageLines: many\n"
    (box.dsh.profile / "cordis.patch.yml").write_text(patch)
    with pytest.raises(NotLoaded, match=r"unknown option writeenabled.*option maxPageLines must be a whole number"):
        box.dsh.ask("Carry on.", in_turn())


def test_what_is_there_is_kept_however_it_was_saved(box):
    manifest = {"name": "我的", "dependencies": {"other": "1"}, "dsh": {"profile": {"bundles": ["other"]}}}
    file = box.dsh.profile / "package.json"
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps(manifest, indent=4), "utf-8-sig", newline="\r\n")
    file.chmod(0o640)
    assert bridge(box, "install").returncode == bridge(box, "uninstall").returncode == 0
    assert json.loads(file.read_bytes()) == manifest
    assert file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    ("text", "profile", "said"),
    [
        ("{}", "../headless", "has no profile '../headless'"),
        ("{}", "web", "dsh --profile web --dump-config"),
        ("{", "headless", "is not JSON"),
        ("[]", "headless", "is no dsh profile"),
        ('{"dsh": {"profile": {"bundles": ["omp-memory-dsh"]}}}', "headless", "Remove it first"),
    ],
)
def test_a_profile_that_will_not_do_is_left_alone(box, text, profile, said):
    box.dsh.profile.mkdir(parents=True)
    (box.dsh.profile / "package.json").write_text(text)
    before = files(box.home)
    done = bridge(box, "install", profile)
    assert (done.returncode, files(box.home)) == (2, before)
    assert said in done.stderr


def test_installing_over_the_first_release_keeps_the_users_options(box):
    installed(box)
    for copy in (box.dsh.profile / PACKAGE, box.dsh.profile / "node_modules" / PACKAGE):
        for file in set(copy.iterdir()) - {copy / "binding.json"}:
            file.unlink()
        shutil.copytree(running.CHECKOUT / "tests/stored/first-release/bridge", copy, dirs_exist_ok=True)
    options = b"# Mine.\r\n- id: omp-memory\r\n  config: {writeEnabled: false, window: omp-parity}\r\n"
    (box.dsh.profile / "cordis.patch.yml").write_bytes(options)
    # That plugin cannot tell the permission mode, so it gets no answer but the upgrade step.
    assert "bridge install" in box.dsh.ask("Carry on.", in_turn()).stderr

    assert bridge(box, "install").returncode == 0
    assert (box.dsh.profile / "cordis.patch.yml").read_bytes() == options
    run = box.dsh.ask("Carry on.", in_turn(call("learn", memory="Feed it fish.")))
    assert "The mascot is a heron." in run.requests[0].system
    assert "`writeEnabled`" in tool_results(run)[0].text
