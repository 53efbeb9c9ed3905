"""`export`: the cases with one release's answers, for ports that test themselves. See docs/test-a-port.md."""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path

from omp_conformance import declarations
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol import cases, messages, schema
from omp_conformance.protocol.cases import Case
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.search import properties
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.suite import catalogue
from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream

from . import record

FORMAT = 1


def export(omp: str | None, names: Sequence[str], out: Path, *, generated: int, seed: int) -> str:
    """Fill `out/<version>/` and say with what. Nothing is written unless every area was answered."""
    catalogue.require_areas(names, oracle_areas.names())
    with contextlib.closing(Oracle(Upstream.named(omp))) as oracle:
        files: dict[str, list[Case]] = {}
        notes: list[str] = []
        for name in names or oracle_areas.names():
            fixed = cases.of_area(name)
            try:
                lacking = {case.request.op for case in fixed if not oracle.supports(case.request.op)}
                chosen = record.answered(oracle, [one for one in fixed if one.request.op not in lacking])
                chosen += _generated(oracle, name, generated, seed)
            except SetupError as error:
                raise SetupError(f"{error}\nTo export without {name}, name the others with --area.") from None
            notes += oracle.build(name).all_notes()
            notes += [f"{oracle.name} has nothing that answers {op}" for op in sorted(lacking)]
            if chosen:
                files[f"{name}.jsonl"] = chosen
            elif names:
                raise SetupError(f"the area {name} has no case that {oracle.name} answers")

    version = oracle.upstream.version + "+local" * (not oracle.upstream.published)
    folder = out / version
    for file, chosen in files.items():
        cases.write(folder / file, chosen)
    index = {
        "format": FORMAT,
        "protocol": messages.VERSION,
        "omp": version,
        "seed": seed,
        "files": {file.name: file.read_bytes().count(b"\n") for file in sorted(folder.glob("*.jsonl"))},
        "notes": list(dict.fromkeys(notes)),
    }
    (folder / "index.json").write_text(json.dumps(index, indent=1) + "\n")
    (folder / "protocol.schema.json").write_text(schema.text())
    listed = ", ".join(f"{file} ({len(chosen):,} cases)" for file, chosen in files.items())
    return "\n".join([*(f"Note: {note}" for note in dict.fromkeys(notes)), f"{folder}: {listed}"])


def _generated(oracle: Oracle, name: str, most: int, seed: int) -> list[Case]:
    """Up to `most` different requests of each search."""
    found: list[Case] = []
    for prop in declarations.load(name).properties if most else ():
        if oracle.supports(prop.op):
            found += _of_search(oracle, prop, Hints.of(oracle.build(name)), most, seed)
    return found


def _of_search(
    oracle: Oracle, prop: declarations.Property | declarations.Machine, hints: Hints, most: int, seed: int
) -> list[Case]:
    found: dict[str, Case] = {}

    def ask(request: Request) -> Answer:
        key = json.dumps(request.to_json())
        if key not in found:
            if len(found) == most:
                raise _Full
            [found[key]] = record.answered(oracle, [Case(f"generated/{prop.name}/{len(found) + 1}", request)])
        return found[key].answer or Answer()

    with contextlib.suppress(_Full):
        properties.generate(prop, ask, hints, seed=f"{seed} export", examples=most)
    return list(found.values())


class _Full(Exception):
    """One example of a state machine is many requests."""
