"""A bad scenario file gets an error that names the place and the cause."""

import dataclasses

import pytest

from omp_conformance import declarations
from omp_conformance.blackbox.loader import BadScenario, load
from tests.ports.running import CHECKOUT

GOOD = """\
format: 2
scenarios:
  - checks: {agents/a/one: First., agents/a/two: Second.}
    projects: {app: {learned.md: ["# Lessons\\n", {times: 2, text: "- Number ${n}.\\n"}]}}
    launches:
      - in: app
        steps:
          - learn: Use the lock file.
          - {for: two, expect: {has: [lock]}}
          - {check: agents/a/three, about: Third., offline: true}
"""


def loaded(folder, text, area="agents"):
    (folder / "s.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load(dataclasses.replace(declarations.load(area).playbook, file=folder / "s.yaml"))


def test_each_step_knows_its_checks(tmp_path):
    [scenario] = loaded(tmp_path, GOOD)
    assert scenario.projects == {"app": {"learned.md": "# Lessons\n- Number 1.\n- Number 2.\n"}}
    assert [[check[9:] for check in step.checks] for step in scenario.launches[0].steps] == [
        ["one", "two"],
        ["two"],
        ["three"],
    ]


def test_the_manual_s_scenario_loads_and_its_mistake_is_told_as_shown(tmp_path):
    page = (CHECKOUT / "docs" / "black-box.md").read_text("utf-8")
    example = page.partition("```yaml\n")[2].partition("```")[0]
    assert loaded(tmp_path, example, "ttsr")[0].name == "ttsr/live/fox"
    with pytest.raises(BadScenario) as error:
        loaded(tmp_path, example.replace("sends", "send"), "ttsr")
    assert str(error.value).replace(f"{tmp_path}/s.yaml", "live.yaml") in page


def test_a_bom_and_crlf_change_nothing(tmp_path):
    assert loaded(tmp_path, "\ufeff" + GOOD.replace("\n", "\r\n")) == loaded(tmp_path, GOOD)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        (GOOD, "", "expected keys with values, not None"),
        ("format: 2", "format: 1", "`format` must be 2, not 1"),
        ("scenarios:", "scenario:", "unknown key `scenario`"),
        ("[lock]", "[lock", "line 9"),
        ("a/two: S", "a/one: S", "line 3: the key agents/a/one is there twice"),
        ("a/three", "a/one", "step 3: the check agents/a/one is there twice"),
        (GOOD, GOOD + GOOD.partition("scenarios:\n")[2], "the check agents/a/one is there twice"),
        ("- learn:", "- lean:", "scenario 1: launch 1: step 1: a step has exactly one of the keys learn, page"),
        ("{has:", "{hsa:", "step 2: expect: hsa: unknown key"),
        ("[lock]", "lock", "step 2: expect: has: "),
        ("Use the lock file.", "{context: CI}", "step 1: learn: memory: missing"),
        ("times: 2", "times: two", "is not a text"),
        ("for: two", "for: too", "`for: too` must be the end of exactly one of these: agents/a/one, agents/a/two"),
        ("about: Third., ", "", "step 3: a step with a `check` needs an `about`"),
        ("- learn: Use the lock file.", "- {for: two, learn: x}", "the check agents/a/one judges no step"),
        ("- in: app", "- in: ap", "a launch is `in` ap, which is not among `projects`"),
        ("- in: app", "- agent: pi", "launch 1: agent: Input should be 'omp' or 'dsh'"),
        ("- in: app", "- options: {inject: false}", "`options` are for dsh's plugin"),
        ("{learned.md:", "{../../x:", "../../x leads out of the scenario's folder"),
        ("    projects:", "    project:", "projects: missing; project: unknown key"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(tmp_path, old, new, said):
    assert old in GOOD
    with pytest.raises(BadScenario) as error:
        loaded(tmp_path, GOOD.replace(old, new))
    assert str(error.value).startswith(f"{tmp_path}/s.yaml: ")
    assert said in str(error.value)


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ("reply: [{text: [a], thinking: [b]}]", "a block has text, thinking"),
        ("reply: [{write: a.txt}]", "write with content"),
        ("reply: {late: true}, reply: []", "only the last reply of a launch can be `late`"),
    ],
)
def test_an_area_s_own_steps_are_checked_too(tmp_path, steps, said):
    with pytest.raises(BadScenario, match=said):
        loaded(tmp_path, f"format: 2\nscenarios: [{{checks: {{ttsr/a: A.}}, launches: [steps: [{steps}]]}}]", "ttsr")


def test_a_file_that_is_not_utf_8_is_named(tmp_path):
    with pytest.raises(BadScenario, match=r"UTF-8|utf-8"):
        loaded(tmp_path, GOOD.replace("First", "Café").encode("latin-1"))
