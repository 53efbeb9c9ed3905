"""The commands on the plain plugin, as its author would run them."""

import json
import shutil
import subprocess

import pytest

from omp_conformance.harness import sandbox
from omp_conformance.protocol.messages import unpack
from tests.judging import judge
from tests.plugin.conftest import PLAIN
from tests.ports.running import CHECKOUT, command, shell

pytestmark = pytest.mark.agents


def test_a_sound_plugin_passes_as_a_tarball_and_gets_the_manual_s_table(tmp_path):
    subprocess.run(["npm", "pack", "--silent", PLAIN], cwd=tmp_path, check=True, capture_output=True)
    only = ("plugin", "memory", "agents/prompt")
    run = judge(
        tmp_path, "check", "--dsh-plugin", next(tmp_path.glob("*.tgz")), "-j", 1, *(f"--only={one}" for one in only)
    )
    assert (run.status, run.having("known")) == (0, set())
    rows = {name for name in run.results if name.startswith(("plugin/promise/", "plugin/option/"))}
    assert len(rows) == 33
    assert rows <= run.having("passed")
    assert run.results["memory/search/writes"]["inputs"] > 200

    def table(text):
        return [line[:43].split() for line in text.split("\n") if line.startswith(("promise ", "option  ", "extra   "))]

    assert table(run.printed) == table((CHECKOUT / "docs" / "test-a-plugin.md").read_text("utf-8"))
    assert "| promise | atomic | kept |" in (tmp_path / "out" / "report.md").read_text("utf-8")
    assert (tmp_path / "out" / "report.html").read_text("utf-8").count('<span class="status">kept</span>') == 33


def test_fuzz_shrinks_a_missed_family_and_a_late_eviction_and_replay_repeats_them(tmp_path):
    plugin = ("--dsh-plugin", PLAIN, "--plugin-option", "slip=misses-slack-tokens,evicts-late")
    only = ("--only", "memory/search/redaction", "--only", "memory/search/writes")
    run = judge(tmp_path, "fuzz", *plugin, *only, "--cases", 200, "--seed", 1, "-j", 1)
    assert run.status == 1
    [token] = run.results["memory/search/redaction"]["findings"]
    assert token["request"]["args"]["text"].startswith("xox")
    assert len(token["request"]["args"]["text"]) == len("xoxb-") + 10
    files = [unpack(one["request"]["args"]["file"]) or b"" for one in run.results["memory/search/writes"]["findings"]]
    assert 100 in [file.count(b"- ") for file in files]
    again = shell(token["reproduce"], tmp_path)
    assert (again.returncode, "xox" in again.stdout) == (1, True)


@pytest.mark.parametrize(
    ("missing", "said"), [("slips.js", "a plugin failed to load"), ("options.yml", "is missing from the package")]
)
def test_a_file_that_is_not_published_is_an_error(tmp_path, perform, missing, said):
    plugin = shutil.copytree(PLAIN, tmp_path / "plugin")
    (plugin / missing).unlink()
    results = perform("plugin/promise/frozen", "plugin/option/root", dsh_plugin=str(plugin))
    assert {result.status for result in results} == {"error"}
    [message] = {result.message for result in results}
    assert said in message
    assert missing in message


def test_scenarios_use_the_plugin_s_names_and_see_it_phone_home(tmp_path, perform):
    (tmp_path / "names.yaml").write_text(json.dumps({"tools": {"learn": "remember"}, "arguments": {"memory": "text"}}))
    options = {"plugin_option": ("slip=other-names,phones-home",), "plugin_names": str(tmp_path / "names.yaml")}
    [result] = perform("bridge/dsh/offline", dsh_plugin=str(PLAIN), **options)
    assert "tried to reach another host" in result.findings[0].behaviour


@pytest.mark.parametrize(
    ("words", "names", "said"),
    [
        (["--plugin-option", "ledger"], "", "takes KEY=VALUE"),
        ([], "tools: {lern: remember}", "lern is not one of learn, memory_read"),
        ([], "arguments: {memory: null}", "memory must be a name"),
        ([], "[tools]", "must be a mapping"),
    ],
)
def test_a_bad_option_or_name_is_told(tmp_path, words, names, said):
    (tmp_path / "names.yaml").write_text(names)
    case = '{"op": "memory.redact", "args": {"text": "a"}}'
    done = command(tmp_path, "replay", case, "--dsh-plugin", PLAIN, "--plugin-names", "names.yaml", *words)
    assert (done.returncode, said in done.stdout + done.stderr) == (2, True)


@pytest.mark.parametrize("checks", ["agents/prompt", "plugin/option"])
def test_the_users_own_dsh_is_run_and_its_hang_costs_one_wait(perform, monkeypatch, tmp_path, checks):
    monkeypatch.setattr(sandbox, "TIMEOUT", 0.5)
    hangs = f"sh -c 'echo >> {tmp_path}/starts; exec sleep 600'"
    results = perform(checks, dsh_command=hangs, omp_command=hangs)
    assert {result.status for result in results} == {"error"}
    assert all(" hung" in result.message for result in results)
    assert not (tmp_path / "starts").exists() or (tmp_path / "starts").read_text() == "\n"
