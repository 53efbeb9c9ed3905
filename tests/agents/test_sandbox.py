"""The life of a launch, with shell scripts in the agent's place."""

import subprocess
import sys
import time

import pytest

from omp_conformance.harness import AgentError, Omp, Sandbox, in_turn

# Starts a process outside the agent's process group, and prints its pid.
DAEMON = (
    "import subprocess as s; d = s.DEVNULL;"
    "print(s.Popen(['sleep', '300'], start_new_session=True, stdin=d, stdout=d).pid, flush=True)"
)


def shell(sandbox, script):
    return Omp(sandbox, ["sh", "-c", script])


def test_the_parent_folder_may_be_given_as_text(tmp_path):
    with Sandbox(str(tmp_path / "new")) as sandbox:
        assert sandbox.project.is_relative_to(tmp_path.resolve() / "new")


def ends(pid):
    for _ in range(100):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
        if state.strip()[:1] in ("", "Z"):
            return True
        time.sleep(0.05)
    return False


def test_a_hanging_agent_is_killed_with_all_that_it_started(tmp_path):
    with Sandbox(tmp_path, timeout=3) as sandbox:
        omp = Omp(sandbox, [sys.executable, "-c", f"{DAEMON}; import time; time.sleep(300)"])
        with pytest.raises(AgentError, match="omp hung: it was killed after 3 s"):
            omp.ask("hello", in_turn())
        assert ends(int(sandbox.runs[0].stdout))


def test_closing_the_terminal_is_no_way_to_hang_for_ever(tmp_path):
    with Sandbox(tmp_path, timeout=0.5) as sandbox, pytest.raises(AgentError, match="hung"):
        shell(sandbox, "trap '' HUP; exec sleep 300 <&- >&-").ask("hello", in_turn())


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_daemon_does_not_outlive_the_sandbox(tmp_path):
    with Sandbox(tmp_path) as sandbox:
        run = Omp(sandbox, [sys.executable, "-c", DAEMON]).subcommand()
    assert ends(int(run.stdout))


def test_a_background_launch_ends_with_the_sandbox(tmp_path):
    with Sandbox(tmp_path) as sandbox:
        launch = shell(sandbox, "sleep 300").start("hello", in_turn())
    assert launch.run.status == -9


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (["no-such-omp"], "cannot start omp: no-such-omp is not an executable file"),
        (["sh", "-c", "echo broken >&2; exit 3"], "omp exited with status 3. It said: broken"),
        (["true"], "omp ended without asking the model anything"),
    ],
)
def test_an_agent_that_does_not_work_is_an_error(tmp_path, command, message):
    with Sandbox(tmp_path) as sandbox, pytest.raises(AgentError, match=message):
        Omp(sandbox, command).ask("hello", in_turn())


def test_nothing_is_inherited(tmp_path, monkeypatch):
    for name in ("OMP_CONFORMANCE_API_KEY", "XDG_STATE_HOME", "PI_CODING_AGENT_DIR"):
        monkeypatch.setenv(name, "s3cret")
    with Sandbox(tmp_path) as sandbox:
        environment = shell(sandbox, "env").subcommand().stdout
    assert "s3cret" not in environment
    assert f"HOME={sandbox.home}" in environment.split("\n")


def test_a_prompt_stays_text_and_a_relative_command_is_found(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "agent.sh").write_text('for word; do :; done; printf %s "$word"')
    prompt = "$(echo a) 'b' \"c\"; 名 *"
    with Sandbox(tmp_path) as sandbox:
        assert Omp(sandbox, ["sh", "agent.sh"]).start(prompt, in_turn()).wait().stdout == prompt
