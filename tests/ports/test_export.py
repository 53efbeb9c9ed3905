"""`export` writes what each release answers."""

import json

from omp_conformance.protocol import cases, data
from tests.judging import copy_of_omp
from tests.ports.running import command


def lines(file):
    return [json.loads(line) for line in file.read_text(encoding="ascii").splitlines()]


def test_each_release_gets_its_own_answers(tmp_path):
    done = command(tmp_path, "export", "--area", "memory", "--omp", "18.2.3", "--omp", "18.2.9")
    pin, later = (lines(tmp_path / "omp-cases" / omp / "memory.jsonl") for omp in ("18.2.3", "18.2.9"))
    assert done.returncode == 0
    assert pin == [case for file in sorted((data.FOLDER / "memory").glob("*.jsonl")) for case in lines(file)]
    changed = [(a, b) for a, b in zip(pin, later, strict=True) if a != b]
    assert changed
    assert all(a["args"]["platform"] == "win32" and a["ok"]["key"].lower() == b["ok"]["key"] for a, b in changed)
    index = json.loads((tmp_path / "omp-cases" / "18.2.9" / "index.json").read_bytes())
    assert (index["format"], index["omp"], index["files"]) == (1, "18.2.9", {"memory.jsonl": len(later)})


def test_generated_cases_are_seeded_and_replay(tmp_path):
    for out in "ab":
        command(tmp_path, "export", "--area", "memory", "--generated", 5, "--out", out)
    [first], [second] = ((tmp_path / out).glob("*/memory.jsonl") for out in "ab")
    assert first.read_bytes() == second.read_bytes()
    generated = [case for case in cases.read(first) if case.name.startswith("generated/")]
    assert sum(case.name.startswith("generated/history/") for case in generated) == 5
    assert all(case.answer for case in generated)
    assert command(tmp_path, "replay", first.parent).returncode == 0


def test_what_cannot_be_answered_is_not_written(tmp_path):
    broken = tmp_path / "omp"
    broken.mkdir()
    (broken / "package.json").write_text('{"name": "@oh-my-pi/pi-coding-agent", "version": "18.2.3"}')
    done = command(tmp_path, "export", "--area", "memory", "--omp", broken)
    assert (done.returncode, (tmp_path / "omp-cases").exists()) == (2, False)
    assert "memory" in done.stderr


def test_a_checkout_and_a_second_area_overwrite_nothing(tmp_path):
    command(tmp_path, "export", "--area", "memory", "--omp", "18.2.3", "--omp", copy_of_omp(tmp_path))
    command(tmp_path, "export", "--area", "hashline")
    indexes = [json.loads(file.read_bytes()) for file in (tmp_path / "omp-cases").glob("*/index.json")]
    assert {index["omp"]: list(index["files"]) for index in indexes} == {
        "18.2.3": ["hashline.jsonl", "memory.jsonl"],
        "18.2.3+local": ["memory.jsonl"],
    }
