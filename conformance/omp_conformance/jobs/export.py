"""`export`: the cases with one release's answers, for ports that test themselves. See docs/test-a-port.md."""

import contextlib
import json
from collections.abc import Sequence
from pathlib import Path

from omp_conformance import atomic, declarations
from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol import cases, messages, schema
from omp_conformance.protocol.cases import Case
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.search import generation
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.suite import catalogue
from omp_oracle import areas as oracle_areas
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream

from . import record

FORMAT = 1
INDEX, SCHEMA = "index.json", "protocol.schema.json"


def export(omp: str | None, names: Sequence[str], out: Path, *, generated: int, seed: int) -> str:
    """Fill `out/<version>/` and say with what. Nothing is written unless every area was answered."""
    catalogue.require_areas(names, oracle_areas.names())
    upstream = Upstream.named(omp)
    version = upstream.version + "+local" * (not upstream.published)
    folder = out / version
    wanted = [f"{name}.jsonl" for name in names or oracle_areas.names()]
    _earlier_files(folder, wanted)
    with contextlib.closing(Oracle(upstream)) as oracle:
        answered: dict[str, list[Case]] = {}
        notes: list[str] = []
        for name in names or oracle_areas.names():
            fixed = cases.of_area(name)
            try:
                lacking = {case.request.op for case in fixed if not oracle.supports(case.request.op)}
                chosen = record.answered(oracle, [one for one in fixed if one.request.op not in lacking])
                chosen += _generated(oracle, name, generated, seed)
            except SetupError as error:
                raise SetupError(f"{error}\nTo export without {name}, name the others with --area.") from None
            notes += oracle.in_use(name).all_notes()
            if account := oracle.account(forget=True):
                notes.append(f"Cases that could not be put to the whole omp are missing. {account}")
            notes += [f"{oracle.name} has nothing that answers {op}" for op in sorted(lacking)]
            if chosen:
                answered[f"{name}.jsonl"] = chosen
            elif names:
                raise SetupError(f"the area {name} has no case that {oracle.name} answers")

    earlier = _earlier_files(folder, wanted)
    counts = {file: (folder / file).read_bytes().count(b"\n") for file in earlier}
    counts |= {file: len(chosen) for file, chosen in answered.items()}
    index = {
        "format": FORMAT,
        "protocol": messages.VERSION,
        "omp": version,
        "seed": seed,
        "files": dict(sorted(counts.items())),
        "notes": list(dict.fromkeys(notes)),
    }
    # The index goes first: by it the next export knows these files as ours, however far this one gets.
    atomic.write(folder / INDEX, json.dumps(index, indent=1) + "\n")
    atomic.write(folder / SCHEMA, schema.text())
    for file, chosen in answered.items():
        cases.write(folder / file, chosen)
    listed = ", ".join(f"{file} ({len(chosen):,} cases)" for file, chosen in answered.items())
    return "\n".join([*(f"Note: {note}" for note in dict.fromkeys(notes)), f"{folder}: {listed}"])


def _earlier_files(folder: Path, wanted: Sequence[str]) -> list[str]:
    """The files of cases that an earlier export left. Raises if this one cannot be written without loss."""
    ours: list[str] = []
    with contextlib.suppress(OSError, ValueError):
        match json.loads((folder / INDEX).read_bytes()):
            case {"format": _, "protocol": _, "omp": _, "files": dict(listed)}:
                ours = [INDEX, SCHEMA, *listed]
    for path in (folder, *(folder / name for name in (INDEX, SCHEMA, *wanted))):
        if path.is_symlink() or (path != folder and path.exists() and path.name not in ours):
            what = "a symlink" if path.is_symlink() else "not part of an export"
            raise SetupError(f"{path} is {what}, and is left as it is. Move it, or give another --out")
    for name in (INDEX, SCHEMA, *wanted):
        atomic.require_writable(folder / name)
    return [file.name for file in folder.glob("*.jsonl") if file.name in ours]


def _generated(oracle: Oracle, name: str, most: int, seed: int) -> list[Case]:
    """Up to `most` different requests of each search."""
    found: list[Case] = []
    for prop in declarations.load(name).properties if most else ():
        if oracle.supports(prop.op):
            found += _of_search(oracle, prop, Hints.of(oracle.in_use(name)), most, seed)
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
            answered = record.answered(oracle, [Case(f"generated/{prop.name}/{len(found) + 1}", request)])
            if not answered:
                return Answer()
            [found[key]] = answered
        return found[key].answer or Answer()

    with contextlib.suppress(_Full), oracle.rationed():
        generation.generate(prop, ask, hints, seed=f"{seed} export", examples=most)
    return list(found.values())


class _Full(Exception):
    """One example of a state machine is many requests."""
