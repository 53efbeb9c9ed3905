"""`mutate` counts honestly: a survivor fails unless it is listed, and so does a listed mutant that is caught."""

import pytest

from omp_conformance import declarations
from omp_conformance.jobs import mutate
from omp_conformance.protocol import data
from omp_conformance.results import Report
from omp_conformance.subjects.oracle import Oracle
from omp_oracle import areas, mutants
from omp_oracle.upstream import Upstream

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", [name for name in areas.names() if declarations.load(name).mutated])
def test_every_listed_mutant_is_one_of_the_pin(name):
    every = {one.name for one in mutants.of(Oracle(Upstream.named()).build(name), declarations.load(name).mutated)}
    listed = [one for entry in data.read(name, "equivalent.yaml") for one in entry["mutants"]]
    assert len(listed) == len(set(listed))
    assert set(listed) < every


def test_verdicts(monkeypatch):
    [first, second, *_] = (one for entry in data.read("memory", "equivalent.yaml") for one in entry["mutants"])
    every = mutants.of(Oracle(Upstream.named()).build("memory"), declarations.load("memory").mutated)
    up, down = (one.name for one in every if one.name.startswith("MAX_LEARNED_LESSONS/number"))
    read = data.read
    listed = [{"reason": "So we say.", "mutants": [first, down]}]
    monkeypatch.setattr(data, "read", lambda area, name: listed if name == "equivalent.yaml" else read(area, name))

    report = Report("mutate")
    mutate.mutate(report, ["memory"], [f"memory/mutant/{name}" for name in (first, second, up, down)], jobs=1)
    verdicts = {result.id.removeprefix("memory/mutant/"): result.status for result in report.results}
    assert verdicts == {first: "known", second: "failed", up: "passed", down: "failed"}
