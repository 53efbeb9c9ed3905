"""A play is what the real omp did, whatever was predicted, and can be stored, judged and compared."""

import contextlib
import json
import shlex

import pytest

from omp_conformance import declarations
from omp_conformance.blackbox import loader, player, verdicts
from omp_conformance.blackbox.observations import Departure, departures
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Failure
from omp_conformance.checks.settings import Settings
from omp_oracle import runnable, toolchain
from omp_oracle.upstream import Upstream
from tests.judging import copy_of_omp


@pytest.fixture
def context():
    with contextlib.closing(Context(Settings())) as context:
        yield context


def scenario_of(area, name):
    return next((book, one) for book, one in declarations.omp_scenarios_of(area) if one.name == name)


@pytest.mark.agents
def test_an_omp_that_cuts_a_stream_too_early_fails_and_departs_from_the_pin(tmp_path, context):
    # It cuts `eval(x)` at "ev", one chunk early. The same rule is sent, and the same file is not written.
    test = "condition.test(streamBuffer)"
    copy = copy_of_omp(tmp_path, ("src/export/ttsr.ts", test, f'{test} || condition.test(streamBuffer + "al(")'))
    hasty = runnable.command(Upstream.named(str(copy)))
    book, scenario = scenario_of("ttsr", "ttsr/live/interrupt")

    seen = player.play(book, scenario, context, hasty).launches
    with pytest.raises(Failure) as failure:
        verdicts.judge(book, scenario, seen, scenario.name, context)
    assert str(failure.value) == (
        "launch 1, reply 8: the reference predicts a cut after chunk 2, but omp made a cut after chunk 1"
    )
    pinned = player.play(book, scenario, context).launches
    assert list(departures(scenario, pinned, seen)) == [
        Departure((scenario.name,), "launch 1, step 8: cut_after", 2, 1)
    ]


@pytest.mark.parametrize(
    ("area", "name"), [("memory", "agents/prompt/same-text"), ("isolation", "isolation/live/valid-yield")]
)
def test_two_plays_give_the_same_json(context, area, name):
    book, scenario = scenario_of(area, name)
    first, second = (player.play(book, scenario, context).launches for _ in range(2))
    assert all(launch["steps"] for launch in first)
    assert json.loads(json.dumps(first)) == second


def test_comparing_finds_a_changed_setting_and_ignores_other_prose(tmp_path, context):
    (tmp_path / "less.yml").write_text("memories: {summaryInjectionTokenLimit: 3000}")
    other = [*context.omp_command, "--config", str(tmp_path / "less.yml"), "--append-system-prompt", "# Be brief"]
    book, scenario = scenario_of("memory", "agents/prompt/summary-over-budget")
    found = verdicts.compare(book, scenario, context, context.omp_command, other)
    assert [one.place for one in found] == ["launch 1, step 1: section", "launch 1: section"]
    assert len(found[0].first) > len(found[0].second)


def test_every_area_of_omp_lists_scenarios_that_need_no_dsh():
    for area in ("memory", "hashline", "ttsr", "isolation"):
        assert {scenario.agents for _, scenario in declarations.omp_scenarios_of(area)} == {("omp",)}


def test_a_play_that_ends_early_is_a_failure(context):
    book = declarations.load("isolation").playbook
    scenario = loader.load(book)[0]
    with pytest.raises(Failure, match="omp stopped before step 1 of launch 1 was over"):
        verdicts.judge(book, scenario, [{"steps": []}], "isolation/live/conflict", context)


LOST = {"type": "message_end", "message": {"role": "assistant", "errorMessage": "TTSR matched rule: no-print"}}


@pytest.mark.parametrize(
    ("times", "words", "status", "said"),
    [
        (1, json.dumps(LOST, separators=(",", ":")), "passed", "lost its retry after an interrupt in"),
        (player.PLAYS, json.dumps(LOST, separators=(",", ":")), "error", f"in each of {player.PLAYS} plays"),
        (1, "Out of memory", "error", "Out of memory"),
    ],
    ids=["once", "always", "another exit"],
)
def test_only_a_lost_retry_is_played_again(tmp_path, perform, times, words, status, said):
    (tmp_path / "omp.sh").write_text(f"""
        echo >> {tmp_path}/starts
        [ $(wc -l < {tmp_path}/starts) -gt {times} ] && exec {shlex.join(toolchain.omp_command())} "$@"
        echo {shlex.quote(words)}; exit 1
    """)
    [result] = perform("ttsr/live/gap-with-a-number", omp_command=f"sh {tmp_path}/omp.sh")
    assert (result.status, said in result.message) == (status, True)
