"""Fixed cases: requests with names and omp's recorded answers, one JSON object a line."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from omp_conformance import atomic
from omp_oracle.errors import SetupError

from . import data, operations
from .messages import ANY_REFUSAL, Answer, Json, Request


@dataclass(frozen=True)
class Case:
    name: str
    request: Request
    answer: Answer | None = None
    """None until it is recorded."""
    about: str | None = None
    twin: str | None = None
    """For a refusal: a near case that is accepted. Refusing both proves nothing."""

    @property
    def behaviour(self) -> str:
        words = self.name.replace("/", ": ").replace("-", " ").replace("_", " ")
        return self.about or f"{self.request.op}, {words}"

    def to_json(self) -> Json:
        notes = {key: value for key, value in (("about", self.about), ("twin", self.twin)) if value}
        answer = {} if self.answer is None else {"error": True} if self.answer.kind else {"ok": self.answer.ok}
        return {"name": self.name, **notes, **self.request.to_json(), **answer}


def files_of(area: str) -> list[Path]:
    return sorted((data.FOLDER / area).glob("*.jsonl"))


def files_below(top: Path) -> tuple[list[Path], list[Path]]:
    """The files of cases at any depth, and all other files. Symlinks are followed, to each folder once."""
    found: list[Path] = []
    waiting, seen = [top], set()
    while waiting:
        if not (path := waiting.pop()).is_dir():
            found.append(path)
        elif path.resolve() not in seen:
            seen.add(path.resolve())
            try:
                waiting += sorted(path.iterdir(), reverse=True)
            except OSError as error:
                raise SetupError(f"cannot read {path}: {error.strerror}") from error
    of_cases = {file: file.name.lower().endswith(".jsonl") for file in found}
    return [file for file in found if of_cases[file]], [file for file in found if not of_cases[file]]


def of_area(area: str) -> list[Case]:
    return [case for file in files_of(area) for case in read(file, trusted=True)]


def read(file: Path, *, trusted: bool = False) -> list[Case]:
    try:
        lines = file.read_text(encoding="utf-8-sig").split("\n")
    except (OSError, UnicodeError) as error:
        raise SetupError(f"cannot read {file}: {error}") from error
    return [parse(text, f"{file}:{n}", trusted=trusted) for n, text in enumerate(lines, 1) if text.strip()]


def parse(text: str, where: str, *, trusted: bool = False) -> Case:
    try:
        stored = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise SetupError(f"{where} is not one JSON object on one line: {error}") from None
    request = request_from(stored, where, trusted=trusted)
    answer = Answer(kind=ANY_REFUSAL) if stored.get("error") else Answer(stored["ok"]) if "ok" in stored else None
    if not all(isinstance(stored.get(key), str | None) for key in ("about", "twin")):
        raise SetupError(f"{where}: `about` and `twin` are texts")
    return Case(str(stored.get("name") or where), request, answer, stored.get("about"), stored.get("twin"))


def request_from(stored: object, where: str, *, trusted: bool = False) -> Request:
    match stored:
        case {"op": str(op), "args": dict(args)}:
            operation = operations.find(op)
            if operation is None:
                raise SetupError(f"{where}: there is no operation {op}")
            if not trusted and (problem := operation.problem(args)):
                raise SetupError(f"{where}: {problem}")
            return Request(op, args)
    raise SetupError(f"{where} needs an `op` and an object `args`")


def write(file: Path, cases: Iterable[Case]) -> None:
    atomic.write(file, "".join(json.dumps(case.to_json()) + "\n" for case in cases))
