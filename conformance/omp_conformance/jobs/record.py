"""Asking omp for the answers of the fixed cases."""

import contextlib
import dataclasses
from collections.abc import Iterable, Sequence

from omp_conformance.protocol import cases
from omp_conformance.protocol.cases import Case
from omp_conformance.protocol.messages import LEFT_OUT
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.suite import catalogue
from omp_oracle import areas, manifest
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream


def answered(oracle: Oracle, chosen: Iterable[Case]) -> list[Case]:
    """The cases with this oracle's answers."""
    done = []
    for case in chosen:
        answer = oracle.ask(case.request)
        if answer.is_fault:
            raise SetupError(f"{oracle.name} could not run the case {case.name}: {answer.message}")
        if answer.kind != LEFT_OUT:
            done.append(dataclasses.replace(case, answer=answer))
    return done


def record(names: Sequence[str]) -> None:
    """Rewrite the areas' cases and manifests from the pin. All is asked before anything is written."""
    catalogue.require_areas(names, areas.names())
    with contextlib.closing(Oracle(Upstream.named())) as oracle:
        builds = [oracle.build(name) for name in names or areas.names()]
        before = {file: cases.read(file) for build in builds for file in cases.files_of(build.area)}
        after = {file: answered(oracle, old) for file, old in before.items()}
    for file, new in after.items():
        cases.write(file, new)
        changed = [a.name for a, b in zip(before[file], new, strict=True) if a.answer and a.to_json() != b.to_json()]
        print(f"{file}: {len(new)} cases" + (f"; answers changed for {', '.join(changed)}" if changed else ""))
    for build in builds:
        print(manifest.write(build))
