"""The whole omp finds what the slices miss, and answers where they fail."""

import contextlib
import json

import pytest

from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import LEFT_OUT, Answer, Request, pack
from omp_conformance.subjects import understudy
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.subjects.whole.subject import WholeOmp
from omp_oracle import cache
from omp_oracle.errors import CannotCut
from omp_oracle.upstream import Upstream
from tests.judging import INDEX, copy_of_omp

LEARN = Request("memory.learn", {"file": None, "content": "a lesson", "context": None})
WRITTEN = {"file": pack(b"- a lesson\n"), "stored": True}
DROPPED = "repoRoot: isolationContext.repoRoot, result: { ...result, exitCode: 1 },"
RENAMED = [(file, "saveLearnedLesson", "keepLesson") for file in (INDEX, "src/memory-backend/local-backend.ts")]


@pytest.mark.parametrize(
    ("area", "edit"),
    [
        ("memory", ("src/tools/learn.ts", "content: params.memory,", "content: params.memory.toUpperCase(),")),
        ("hashline", ("src/edit/index.ts", "if (outcome.isError) {", "if (false) {")),
        ("ttsr", ("src/cli/ttsr-cli.ts", "(hitNames.has(rule.name) ?", "(!hitNames.has(rule.name) ?")),
        ("isolation", ("src/task/structured-subagent.ts", "repoRoot: isolationContext.repoRoot,", DROPPED)),
    ],
)
def test_an_edit_between_the_user_and_the_slices_fails_the_check(tmp_path, perform, area, edit):
    copy = copy_of_omp(tmp_path, edit)
    before = sorted(cache.stamps(copy))
    [result] = perform(f"{area}/oracle/whole", omp=str(copy))
    assert result.status == "failed"
    assert "the slices differ from the whole omp" in result.findings[0].behaviour
    assert sorted(cache.stamps(copy)) == before


def test_an_operation_that_the_whole_omp_cannot_be_asked_is_not_counted_as_held(perform, monkeypatch):
    def play(_, request):
        answer = cases_by_request[json.dumps(request.to_json())]
        return Answer(kind=LEFT_OUT, message="no way in") if request.op == "memory.root" else answer

    cases_by_request = {json.dumps(case.request.to_json()): case.answer for case in cases.of_area("memory")}
    monkeypatch.setattr(WholeOmp, "play", play)
    [result] = perform("memory/oracle/whole")
    assert (result.status, "no case of memory.root" in result.message) == ("error", True)


@pytest.mark.slow
def test_the_whole_omp_judges_where_a_slice_cannot_be_cut(tmp_path, perform, monkeypatch):
    monkeypatch.setattr(understudy, "RATION", understudy.LAUNCH + 20)
    copy = copy_of_omp(tmp_path, *RENAMED)
    wanted = ("memory/case/learn/bom-is-dropped", "memory/case/key/windows-drive", "memory/search/writes")
    results = {result.id: result for result in perform(*wanted, omp=str(copy))}
    case, foreign, search = (results[name] for name in wanted)
    assert (case.status, foreign.status, search.status) == ("passed", "error", "passed")
    assert "in the slices' place: cannot cut the slice" in case.message
    assert "another platform" in foreign.message
    assert 20 <= search.inputs < 100 < search.left_out
    assert f"{search.inputs} inputs judged" in search.message
    with contextlib.closing(Oracle(Upstream.named(str(copy)), fallback=False)) as slices, pytest.raises(CannotCut):
        slices.ask(LEARN)


def test_a_failing_adapter_costs_only_its_own_operation(tmp_path):
    copy = copy_of_omp(
        tmp_path,
        (INDEX, "input: MemoryBackendSaveInput,\n)", "{ lesson: input }: { lesson: MemoryBackendSaveInput },\n)"),
        ("src/memory-backend/local-backend.ts", "context.cwd, input)", "context.cwd, { lesson: input })"),
    )
    with contextlib.closing(Oracle(Upstream.named(str(copy)))) as oracle:
        assert oracle.ask(Request("memory.project_key", {"cwd": "C:\\a", "platform": "win32"})).kind != LEFT_OUT
        assert not oracle.account()
        assert oracle.ask(LEARN).ok == WRITTEN
        assert "memory.learn in the slices' place: the adapter failed" in oracle.account()


def test_a_release_runs_with_the_pins_native_module_and_says_so(monkeypatch):
    release = Upstream.named("18.2.9")
    monkeypatch.setattr(release, "own_package", lambda name: None)
    with contextlib.closing(WholeOmp(release)) as whole:
        assert whole.ask(LEARN).ok == WRITTEN
        assert "the pin's @oh-my-pi/pi-natives" in whole.notes[0]
    with contextlib.closing(understudy.Understudy(release)) as stand_in:
        assert (stand_in.knows("memory.learn"), stand_in.knows("hashline.apply")) == (True, False)
