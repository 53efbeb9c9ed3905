"""The folder of `--out`. It may hold the user's own files, so ours are known by how they begin."""

import itertools
import json
import re
from pathlib import Path

from omp_conformance import atomic
from omp_conformance.protocol import cases
from omp_conformance.results import Report
from omp_oracle.errors import SetupError

_SIGNS = {
    "report.json": rb'\A\{\s*"format": \d+,\s*"exit_status": ',
    "junit.xml": rb'<testsuites [^>]*name="omp-conformance \w+"',
    "report.md": rb"\A# omp-conformance \w+: ",
    "report.html": rb"<title>[^<]* omp-conformance \w+</title>",
}
_BEGINNING = 2048


def clear(folder: Path) -> None:
    """Remove the last run's reports, lest they be taken for this run's, and make sure that new ones can be written."""
    try:
        foreign = _remove_ours(folder)
    except OSError as error:
        raise SetupError(f"cannot write reports to {folder}: {error.strerror}") from error
    foreign += [folder / "cases"] * (folder / "cases").is_symlink()
    if foreign:
        what = "a symlink" if foreign[0].is_symlink() else "not a report of ours"
        raise SetupError(f"{foreign[0]} is {what}, and is left as it is. Move it, or give another --out")
    for file in (folder / "report.json", folder / "cases" / "case.jsonl"):
        atomic.require_writable(file)


def write(report: Report, folder: Path) -> None:
    """All four forms, or none."""
    from . import html, junit, markdown

    texts = {
        "junit.xml": junit.render(report),
        "report.md": markdown.render(report),
        "report.html": html.render(report),
    }
    texts["report.json"] = json.dumps(report.to_json(), indent=1) + "\n"
    clear(folder)
    try:
        for name, text in texts.items():
            atomic.write(folder / name, text)
    except BaseException:
        _remove_ours(folder)
        raise


def save_case(case: cases.Case, name: str, folder: Path) -> Path:
    """It replaces only an earlier run's case of the same finding. Beside any other file it gets a number."""
    stem = re.sub(r"[^\w.-]+", "-", name)[-150:]
    names = itertools.chain([f"{stem}.jsonl"], (f"{stem}-{number}.jsonl" for number in itertools.count(2)))
    file = next(file for name in names if _is_free_for(case, file := folder / "cases" / name))
    cases.write(file, [case])
    return file


def _is_free_for(case: cases.Case, file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return not (file.is_symlink() or file.exists())
    try:
        return [one.name for one in cases.read(file, trusted=True)] == [case.name]
    except SetupError:
        return False


def _remove_ours(folder: Path) -> list[Path]:
    """Returns what has a report's name and is not ours. An empty file is what a full disk leaves."""
    foreign = []
    for name, sign in _SIGNS.items():
        file = folder / name
        if file.is_file() and not file.is_symlink():
            with file.open("rb") as stream:
                beginning = stream.read(_BEGINNING)
            if not beginning or re.search(sign, beginning):
                file.unlink()
        if file.is_symlink() or file.exists():
            foreign.append(file)
    return foreign
