"""`mutate` counts honestly: a survivor fails unless it is listed, and so does a listed mutant that is caught."""

import itertools

import pytest

from omp_conformance import declarations
from omp_conformance.jobs import mutate, survivors
from omp_conformance.protocol import data
from omp_conformance.results import Report
from omp_conformance.search import requests
from omp_conformance.subjects.oracle import Oracle
from omp_oracle import areas, mutants
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in areas.names() if declarations.load(name).mutated])
def test_every_listed_mutant_is_one_of_the_pin(name):
    every = {one.name for one in mutants.of(Oracle(Upstream.named()).build(name), declarations.load(name).mutated)}
    assert set() < survivors.by_name(data.read(name, "survivors.yaml")).keys() < every


@pytest.mark.slow
def test_verdicts(monkeypatch):
    [first, second, third, *_] = survivors.by_name(data.read("memory", "survivors.yaml"))
    every = mutants.of(Oracle(Upstream.named()).build("memory"), declarations.load("memory").mutated)
    up, down = (one.name for one in every if one.name.startswith("MAX_LEARNED_LESSONS/number"))
    read, of_check = data.read, requests.of_check
    listed = [
        {"verdict": "equivalent", "reason": "So we say.", "mutants": [first, down]},
        {"verdict": "out of scope", "reason": "So we say.", "mutants": [third]},
    ]
    monkeypatch.setattr(data, "read", lambda area, name: listed if name == "survivors.yaml" else read(area, name))
    monkeypatch.setattr(
        requests, "of_check", lambda *args: itertools.takewhile(lambda one: "/case/" in one[0], of_check(*args))
    )

    report = Report("mutate")
    mutate.mutate(report, ["memory"], [f"memory/mutant/{name}" for name in (first, second, third, up, down)], jobs=1)
    verdicts = {result.id.removeprefix("memory/mutant/"): result.status for result in report.results}
    assert verdicts == {first: "known", second: "failed", third: "known", up: "passed", down: "failed"}
    assert report.notes == [
        "memory: 5 mutants; 2 caught (0 by crashing or hanging), "
        "1 equivalent, 0 out of reach, 1 out of scope, 1 unexplained"
    ]


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ({"reason": "", "mutants": ["a"]}, "the verdict on a must be one of"),
        ({"verdict": "equivalent", "reason": "", "mutants": ["a", "a"]}, "a is listed twice"),
    ],
)
def test_a_bad_list_is_refused(entry, complaint):
    with pytest.raises(SetupError, match=complaint):
        survivors.by_name([entry])
