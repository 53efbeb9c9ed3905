"""`doctor` and `bridge install` on a sound set-up and on each broken one. The real agents confirm the verdicts."""

import json
import os
import re
import shutil
import sys

import pytest
import yaml

from omp_conformance.harness import Omp, in_turn
from omp_conformance.harness.plugin import PatchLoader
from omp_conformance.sharing import doctor, dsh_setup, install, omp_setup
from omp_conformance.sharing.patch_layers import Layers
from omp_oracle import cache, toolchain
from omp_reference import memory
from omp_reference.internal.bridge import locate
from tests.ports import running

ON = "memory: {backend: local}\nautolearn: {enabled: true}\n"
PERSONA = {"id": "mine", "name": "@deepseek-ai/dsh-persona", "config": {"prefix": "Be brief.", "complete": True}}
MY_PRESET = [{"insert": [{"id": "preset-mine", "config": {"id": "mine", "plugins": [PERSONA]}}]}]
AS_THE_MINIMAL_PRESET = """
export const inject = ["systemPrompt"];
export const apply = (ctx) =>
  void ctx.systemPrompt.section({ name: "mine", order: 0, text: "Be brief.", complete: true });
"""
WEB = "@deepseek-ai/dsh-web-app"


class Machine:
    """A home folder on which all is well."""

    def __init__(self, home):
        self.home, self.project = home, home / "shop"
        self.config, self.root = home / ".omp/agent/config.yml", home / ".omp/agent/memories"
        self.project.mkdir()
        self.remember(self.project)
        self.write(self.config, ON)
        self.profile = self.add_profile("headless")
        self.plugin = self.profile / "node_modules" / install.PACKAGE
        self.dsh_says("0.2.1-rc.2")
        install.install("headless")

    def write(self, file, text):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")

    def remember(self, project):
        self.write(self.root / memory.project_key(str(project)) / "learned.md", "- The mascot is a heron.\n")

    def add_profile(self, name, *bundles):
        folder = self.home / ".dsh/profiles" / name
        self.write(folder / "package.json", json.dumps({"dsh": {"profile": {"bundles": bundles}}}))
        return folder

    def web(self, patch="[]"):
        self.write(self.add_profile("web", WEB) / "cordis.patch.yml", patch)
        install.install("web")

    def patch(self, text):
        self.write(self.profile / "cordis.patch.yml", text)

    def options(self, text):
        self.patch(f"- id: omp-memory\n  config: {{{text}}}\n")

    def dsh_says(self, version):
        self.write(self.home / "bin/dsh", f"#!/bin/sh\necho {version}\n")
        (self.home / "bin/dsh").chmod(0o755)

    def bind(self, **changes):
        file = self.plugin / "binding.json"
        file.write_text(json.dumps(json.loads(file.read_text()) | changes))

    def uv_python(self, folder, *, cached):
        for file in ("env/pyvenv.cfg", "env/CACHEDIR.TAG", *["CACHEDIR.TAG"] * cached):
            self.write(self.home / folder / file, "")
        self.write(python := self.home / folder / "env/bin/python", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n')
        python.chmod(0o755)
        self.bind(python=str(python))
        return python

    def subfolder(self):
        self.project /= "src"
        self.project.mkdir()

    def link(self):
        (self.home / "link").symlink_to(self.project)
        self.project = self.home / "link"
        self.remember(self.project)

    def at_home(self):
        self.project = self.home
        self.remember(self.home)

    def files(self):
        return {path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in self.home.rglob("*")}


@pytest.fixture
def machine(request, monkeypatch):
    monkeypatch.setenv("OMP_CONFORMANCE_CACHE", str(cache.root()))
    home = request.getfixturevalue("home")
    monkeypatch.setenv("PATH", f"{home / 'bin'}{os.pathsep}{running.ENV['PATH']}")
    return Machine(home)


def remarks(topics):
    return [f"{point.level} {point.kind}" for topic in topics for point in topic.points if point.level != "ok"]


SETUPS = {
    "sound": (lambda m: None, []),
    "the older switch": (lambda m: m.write(m.config, "memories: {enabled: true}\nautolearn: {enabled: true}"), []),
    "options with a BOM and CRLF": (lambda m: m.patch("\ufeff- id: omp-memory\r\n  config: {ledger: false}\r\n"), []),
    "omp's root spelt out": (lambda m: m.options("root: ~/.omp/agent/memories/"), []),
    "uv tool install": (lambda m: m.uv_python("tools", cached=False), []),
    "a second profile": (lambda m: m.add_profile("acp"), ["note no-bridge"]),
    "no settings": (lambda m: m.config.unlink(), ["problem backend", "note autolearn-off"]),
    "another backend": (lambda m: m.write(m.config, ON.replace("local", "mnemopi")), ["problem backend"]),
    "off here": (lambda m: m.write(m.project / ".omp/config.yml", "memory: {backend: off}"), ["problem backend"]),
    "broken settings": (lambda m: m.write(m.config, "memory: {backend: local"), ["problem omp-settings"]),
    "a small budget": (lambda m: m.write(m.config, ON + "memories: {summaryInjectionTokenLimit: 2}"), ["note window"]),
    "no dsh home": (lambda m: shutil.rmtree(m.home / ".dsh"), ["problem no-sharing-profile"]),
    "no bridge": (lambda m: install.uninstall("headless"), ["problem no-sharing-profile", "note no-bridge"]),
    "the rival": (lambda m: m.add_profile("headless", install.RIVAL), ["unknown no-sharing-profile", "note rival"]),
    "both plugins": (lambda m: m.add_profile("acp", install.RIVAL, install.PACKAGE), ["problem rival"]),
    "an old dsh": (lambda m: m.dsh_says("0.1.0-rc.6"), ["problem version"]),
    "a silent dsh": (lambda m: m.dsh_says(""), ["note version"]),
    "a mistyped option": (lambda m: m.options("writeenabled: false"), ["problem bad-options"]),
    "no for false": (lambda m: m.options("writeEnabled: no"), ["problem bad-options"]),
    "a computed option": (lambda m: m.options("ledger: !!js process.env.X"), ["note computed-options"]),
    "a mistyped id": (lambda m: m.patch("- {id: omp_memory, config: {ledger: false}}"), ["problem ignored-options"]),
    "a stray option": (lambda m: m.patch("- {id: omp-memory, writeEnabled: false}"), ["problem ignored-options"]),
    "the [] left in": (lambda m: m.patch("[]\n- id: omp-memory\n"), ["problem bad-profile"]),
    "read-only": (lambda m: m.options("writeEnabled: false"), ["note read-only"]),
    "another root": (lambda m: m.options("root: ~/elsewhere"), ["problem other-root"]),
    "disabled in dsh's home": (
        lambda m: m.write(m.home / ".dsh/cordis.patch.yml", "- {id: omp-memory, disabled: true}"),
        ["problem no-sharing-profile", "note switched-off"],
    ),
    "the plugin is gone": (lambda m: shutil.rmtree(m.plugin), ["problem plugin-missing"]),
    "an old plugin": (lambda m: (m.plugin / "host.js").unlink(), ["problem plugin-outdated"]),
    "Python is gone": (lambda m: m.bind(python=str(m.home / "gone")), ["problem python-gone"]),
    "the package is gone": (lambda m: m.bind(args=["-c", "import gone"]), ["problem python-fails"]),
    "uvx": (lambda m: m.uv_python(".cache/uv", cached=True), ["problem python-in-cache"]),
    "web": (Machine.web, ["note preset"]),
    "web, minimal": (lambda m: m.web("- {id: agent-preset-registry, config: {default: minimal}}"), ["problem preset"]),
    "web without minimal": (lambda m: m.web("- {id: preset-minimal, disabled: true}"), []),
    "a preset of the user's": (lambda m: m.patch(json.dumps(MY_PRESET)), ["note preset"]),
    "a subfolder": (Machine.subfolder, ["problem subfolder", "unknown no-memory"]),
    "a symlink": (Machine.link, ["problem symlink"]),
    "the home folder": (Machine.at_home, ["problem home"]),
}


@pytest.mark.parametrize("name", SETUPS)
def test_each_setup_gets_its_remarks_and_no_others(machine, context, name):
    change, expected = SETUPS[name]
    change(machine)
    before = machine.files()
    topics = doctor.examine(machine.project, None, False, context)
    assert remarks(topics) == expected
    assert all(point.fix for topic in topics for point in topic.points if point.level == "problem")
    assert machine.files() == before


def run(machine, monkeypatch, *words):
    monkeypatch.setattr(running, "ENV", dict(os.environ))
    return running.command(machine.project, *words)


@pytest.mark.agents
def test_the_manual_and_json(machine, monkeypatch):
    assert run(machine, monkeypatch, "doctor").stdout.endswith("Yes: omp and dsh share memory here.\n")
    machine.config.write_text("autolearn: {enabled: true}")
    page = (running.CHECKOUT / "docs/share-memory.md").read_text("utf-8")
    printed = run(machine, monkeypatch, "doctor").stdout
    printed = printed.replace(memory.project_key(str(machine.project)), "--home-me-shop--")
    assert printed.replace(str(machine.home), "/home/me") == re.search(r"(?s)\$ \S+ doctor\n(.*?)```", page)[1]
    done = run(machine, monkeypatch, "doctor", "--json")
    report = json.loads(done.stdout)
    assert report["exit_status"] == done.returncode == 1
    assert [topic["part"] for topic in report["topics"]] == ["omp", "dsh", "profile", "memory"]
    assert report["topics"][0]["points"][0]["kind"] == "backend"


@pytest.mark.parametrize(
    ("change", "said"),
    [(Machine.subfolder, "above it has"), (Machine.link, "through a symlink"), (Machine.at_home, "the home folder")],
)
def test_install_names_a_split_and_the_preset_that_drops_the_memory(machine, monkeypatch, change, said):
    change(machine)
    machine.add_profile("web", WEB)
    monkeypatch.setenv("PWD", str(machine.project))
    done = run(machine, monkeypatch, "bridge", "install", "--profile", "web")
    assert done.returncode == 0
    assert said in done.stdout
    assert "The preset minimal replaces the whole prompt" in done.stdout


def test_install_warns_of_a_python_in_a_cache(machine, monkeypatch):
    monkeypatch.chdir(machine.project)
    monkeypatch.setattr(sys, "executable", str(machine.uv_python(".cache/uv", cached=True)))
    assert [point.kind for point in doctor.after_install(machine.profile)] == ["python-in-cache"]


@pytest.mark.parametrize("profile", ["acp", "headless", "sdk", "sdk-minimal", "web"])
def test_the_presets_that_replace_the_prompt_are_those_of_the_real_dsh(box, profile):
    dumped = box.dsh.subcommand("--profile", profile, "--dump-config").stdout
    real = [entry for entry in yaml.load(dumped, PatchLoader) if "'complete': True" in str(entry)]
    folder = box.dsh.home / "profiles" / profile
    known = Layers(folder).complete_presets(install.read_manifest(folder)[1])
    assert known == [entry["config"]["id"] for entry in real] == ["minimal"] * (profile == "web")


def test_the_real_dsh_gets_the_memory_where_doctor_is_content_and_loses_it_to_a_complete_section(box, monkeypatch):
    box.dsh.subcommand("--profile", "headless", "--dump-config")
    (box.folder("bin") / "dsh").symlink_to(*toolchain.dsh_command())
    with monkeypatch.context() as patched:
        patched.setenv("PATH", str(box.root / "bin"))
        patched.setenv("DSH_HOME", str(box.dsh.home))
        patched.setenv("HOME", str(box.home))
        place = locate(str(box.project))
        profile = dsh_setup.Profile(install.install("headless"), place)
        assert [point.level for point in (*dsh_setup.overall([profile]), *profile.points)] == ["ok", "ok"]
    assert "heron" in box.dsh.ask("Carry on.", in_turn()).requests[0].system

    (persona := box.dsh.profile / "persona.mjs").write_text(AS_THE_MINIMAL_PRESET)
    (box.dsh.profile / "cordis.patch.yml").write_text(json.dumps([{"insert": [{"id": "mine", "name": str(persona)}]}]))
    assert box.dsh.ask("Carry on.", in_turn()).requests[0].system == "Be brief."


@pytest.mark.parametrize("settings", [{"memories.enabled": True}, {"memories.enabled": True, "memory.backend": "off"}])
def test_the_real_omp_reads_the_memory_just_where_doctor_says_so(box, monkeypatch, settings):
    arrives = "heron" in Omp(box, toolchain.omp_command(), settings).ask("Carry on.", in_turn()).requests[0].system
    monkeypatch.setenv("PI_CODING_AGENT_DIR", str(box.home / ".omp/agent"))
    assert next(omp_setup.examine(str(box.project))).level == ("ok" if arrives else "problem")
    assert arrives == ("memory.backend" not in settings)
