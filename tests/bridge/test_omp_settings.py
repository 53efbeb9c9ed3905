"""The root and the budget are found as the installed omp finds them, from the same files."""

import json
import subprocess

import pytest

from omp_conformance.areas.bridge.project import Project
from omp_conformance.harness import Omp, Plugin, call, in_turn
from omp_conformance.protocol.messages import ok_from, pack
from omp_oracle import toolchain
from omp_reference import memory
from omp_reference.bridge import export_plugin
from omp_reference.internal.bridge import GAP

# omp's own start-up, as far as the folders: Bun reads its .env files, cli.ts picks the profile, env.ts does the rest.
START = """
const dirs = await import(`${process.argv[1]}/dirs.ts`);
dirs.setProfile(dirs.resolveProfileEnv(process.env.OMP_PROFILE, process.env.PI_PROFILE));
await import(`${process.argv[1]}/env.ts`);
console.log(JSON.stringify(dirs.getMemoriesDir(dirs.getAgentDir())));
"""
DIR = "PI_CODING_AGENT_DIR"


def write(home, files):
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(text.replace("@HOME", str(home)).encode())


def limit(tokens):
    return f"memories:\n  summaryInjectionTokenLimit: {tokens}\n"


@pytest.mark.parametrize(
    ("files", "env"),
    [
        ({".env": f"{DIR}=/a"}, {}),
        ({".env": f"{DIR}=/a", ".omp/.env": f"{DIR}=/b"}, {}),
        ({".omp/.env": f"{DIR}=/b", ".omp/agent/.env": f"{DIR}=/c"}, {}),
        ({".omp/agent/.env": f"{DIR}=/c", "app/.env": f"{DIR}=near"}, {}),
        ({"app/.env": f"{DIR}=/a"}, {DIR: "/real"}),
        ({"app/.env": f"{DIR}=$HOME/a"}, {DIR: ""}),
        ({".env": f"OMP_CODING_AGENT_DIR=/a\n{DIR}=/b"}, {}),
        ({".env": f"{DIR}=$HOME/a"}, {}),
        ({"app/.env": f"B=b\n{DIR}='$HOME/${{B}}/${{NO:-c}}/\\$d$NO/$LATER'\nLATER=e"}, {}),
        ({"app/.env": f"{DIR}=/a", "app/.env.local": f"{DIR}=/b", "app/.env.development": f"{DIR}=/c"}, {}),
        ({"app/.env.local": f"{DIR}=/b", "app/.env.test": f"{DIR}=/c"}, {"NODE_ENV": "test"}),
        ({"app/.env.development": f"{DIR}=/b", "app/.env.production": f"{DIR}=/c"}, {"NODE_ENV": "production"}),
        ({"app/.env": "OMP_PROFILE=work"}, {}),
        ({".env": "OMP_PROFILE=work"}, {}),
        ({".env": "PI_CONFIG_DIR=.other"}, {}),
        ({".omp/profiles/work/.env": "XDG_STATE_HOME=@HOME/s", "s/omp/profiles/work/x": ""}, {"OMP_PROFILE": "work"}),
        ({".env": f'\ufeffexport {DIR} = "/a b # c" # note\r\n\r\n'}, {}),
        ({".env": f"{DIR}: /a b  # note\n# {DIR}=/b\nKEY='one\n{DIR}=/c\n'"}, {}),
        ({".env": f'OPEN="never closed\nEMPTY=\n{DIR}=/a\\n'}, {}),
        ({".env/bin/activate": f"{DIR}=/a"}, {}),
    ],
)
def test_dotenv_files_move_the_root_as_they_move_omps(tmp_path, request, monkeypatch, files, env):
    utils = toolchain.omp_install() / "@oh-my-pi" / "pi-utils" / "src"
    command = [toolchain.bun(), "--no-install", "-e", START, utils]
    home = request.getfixturevalue("home")
    write(home, {"app/README": "", **files})
    given = toolchain.bun_environment(home) | env
    done = subprocess.run(command, cwd=home / "app", env=given, capture_output=True, check=True)
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    assert memory.find_root(str(home / "app")) == json.loads(done.stdout)


@pytest.mark.parametrize(
    "files",
    [
        {".omp/agent/config.yaml": '\ufeffmemories: {"summaryInjectionTokenLimit": 1e2} # small\r\n'},
        {".omp/agent/config.yml": "memories.summaryInjectionTokenLimit: 1", ".omp/agent/config.yaml": limit(2)},
        {".omp/agent/config.yml": limit(1), "app/.omp/config.yml": limit(2)},
        {
            "app/.omp/config.yml": limit(2),
            "app/.claude/settings.json": '{"memories": {"summaryInjectionTokenLimit": 3}}',
        },
        {".env": "PI_CONFIG_FILES=~/more.yml", "more.yml": limit(4), "app/.omp/config.yml": limit(2)},
    ],
)
def test_the_budget_is_the_one_that_the_real_omp_reports(box, request, monkeypatch, files):
    command = toolchain.omp_command()
    write(box.home, {"app/README": "", **files})
    words = ["config", "get", "memories.summaryInjectionTokenLimit", "--json"]
    run = box.start("omp", command, words, in_turn(), cwd=box.home / "app").wait()
    request.getfixturevalue("home")
    monkeypatch.setenv("HOME", str(box.home))
    assert memory.find_budget(str(box.home / "app")) == json.loads(run.stdout)["value"]


@pytest.mark.parametrize("text", [limit("many"), limit("[1"), limit(".nan")])
def test_a_budget_that_makes_no_sense_is_named_and_the_memory_still_comes(tmp_path, home, text):
    write(home, {".omp/agent/config.yml": text})
    reply = Project(tmp_path, b"- Heron.\n").ask("section")
    assert "- Heron." in reply["section"]
    assert "default of 5000 tokens" in reply["warnings"][0]


def test_a_large_budget_is_filled_from_a_large_file(tmp_path, context, request):
    lessons = b"".join(b"- Lesson %06d is of little use.\n" % n for n in range(40_000))
    kept = ok_from(context.oracle, "memory.inject", summary=None, file=pack(lessons), budget=100_000)["lessons"]
    write(request.getfixturevalue("home"), {".omp/agent/config.yml": limit(100_000)})
    section = Project(tmp_path, lessons).ask("section")["section"]
    assert GAP in section
    assert 0 <= kept.count("little use.") - section.count("little use.") <= 2


def test_both_real_agents_follow_one_dotenv_file_and_one_budget(box):
    agent = Omp(box, toolchain.omp_command(), {"memory.backend": "local", "autolearn.enabled": True})
    agent.folder.rename(box.home / "moved")
    write(box.project, {".env": f"{DIR}=$HOME/moved\n", ".omp/config.yml": limit(20)})
    agent.ask("Carry on.", in_turn(call("learn", i="Save", memory="The mascot is an egret.")))
    (lessons,) = box.home.glob("moved/memories/*/learned.md")
    lessons.write_text(lessons.read_text() + "- The middle one is a crane, and is long.\n- Last comes a stork.\n")

    export_plugin(box.root / "plugin")
    box.dsh.install(Plugin.read(box.root / "plugin"))
    prompt = box.dsh.ask("Carry on.", in_turn()).requests[0].system
    assert f"- The mascot is an egret.\n{GAP}\n- Last comes a stork.\n" in prompt
