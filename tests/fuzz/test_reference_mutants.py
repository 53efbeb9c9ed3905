"""`python -m mutation` makes real edits of the reference, puts the right requests to each, and counts honestly."""

import math
import os

import pytest

from mutation import edits, forks, scope, tally, trials
from mutation.questions import Asked
from mutation.trials import Fate, Trials
from omp_conformance.jobs.survivors import Listed
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Answer, Request

LESSONS = "omp_reference.memory._lessons"
SOURCE = """LIMIT = 3


def sign(n: int = 0) -> str:
    match n > LIMIT:
        case True:
            return "large"
        case _:
            raise ValueError("small")
"""


def test_an_edit_changes_one_thing_and_leaves_python():
    found = edits.of_module("top.one", SOURCE)
    for edit in found:
        compile(edit.apply(SOURCE), "one", "exec")
    assert len({edit.name for edit in found}) == len(found)
    changed = {edit.apply(SOURCE): edit for edit in found}
    assert changed[SOURCE.replace("3", "4")].name.startswith("one/LIMIT/number-")
    assert changed[SOURCE.replace("n > L", "n >= L")].after == "match n >= LIMIT:"
    assert SOURCE.partition("        case _")[0] in changed
    assert scope.why_left_out(changed[SOURCE.replace("small", "SMALL")])
    assert not scope.why_left_out(changed[SOURCE.replace("large", "LARGE")])


def test_names_outlast_changes_elsewhere():
    before, after = ({edit.name for edit in edits.of_module("top.one", one)} for one in (SOURCE, f"A = 3\n{SOURCE}"))
    assert before < after


@pytest.mark.slow
def test_fates(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "FREE_SECONDS", 0.5)
    sources = {name: text for name, text in scope.sources().items() if "memory" in name}
    asked = {
        case.name: Asked(f"memory/case/{case.name}", case.request, case.answer) for case in cases.of_area("memory")
    }
    writes = sum(one.request.op == "memory.learn" for one in asked.values())
    asked["wrong"] = Asked("wrong", Request("memory.redact", {"text": "a"}), Answer({"text": "b"}))
    run = Trials(sources, asked, tmp_path)
    assert run.disputed == ["wrong"]

    def fate(old, new, seconds=math.inf):
        start = sources[LESSONS].index(old)
        lines = sources[LESSONS][:start].split("\n")
        edit = edits.Edit("", LESSONS, (len(lines), len(lines[-1])), (start, start + len(old)), new, old, new, False)
        [(_, found)] = run.fates([edit], "memory", seconds=seconds, jobs=1)
        return found

    read = 'lines = _js.read_text(file or b"").split("\\n")'
    assert fate("MAX_LESSONS = 100", "MAX_LESSONS = 101").kind == "differs"
    assert fate("MAX_LESSONS = 100", "MAX_LESSONS = None").kind == "crashes"
    assert fate("MAX_LESSONS = 100", "MAX_LESSONS = ").kind == "invalid"
    assert fate(read, "while True: pass") == Fate("crashes", "it hangs or dies")
    assert fate(read, read) == Fate("survives", f"all {writes} requests that reach it")
    assert fate(read, read, seconds=-1) == Fate("survives", f"0 of {writes} requests, and then its time was up")


def test_a_mutant_writes_only_in_its_own_folder(tmp_path):
    def write(path):
        forks.confine()
        try:
            with open(path, "w"):
                return os.path.exists(path)
        except RuntimeError:
            return False

    assert dict(forks.each(write, ["inside", tmp_path / "outside"])) == {"inside": True, tmp_path / "outside": False}
    assert not list(tmp_path.iterdir())


def test_what_is_out_of_reach_or_unexplained_counts_as_missed():
    counted, edit = tally.Tally(), edits.of_module("top.one", SOURCE)[0]
    caught, survived = Fate("differs", "a case"), Fate("survives", "all")
    assert counted.add(edit, caught, None) is None
    assert "remove the entry" in counted.add(edit, caught, Listed("equivalent", ""))
    assert "survives" in counted.add(edit, survived, None)
    for verdict in ("equivalent", "out of reach", "out of scope"):
        assert counted.add(edit, survived, Listed(verdict, "")) is None
    assert str(counted).endswith("1 unexplained. Caught: 2 of 4, 50.0% (15.0% to 85.0%)")
