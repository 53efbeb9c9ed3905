"""Running a command that writes a report, and copies of omp to run it on."""

import json
import shutil

from omp_oracle.upstream import Upstream
from tests.ports.running import Checked, command

REDACT = "src/memory-backend/redact.ts"
INDEX = "src/memories/index.ts"
EVERYWHERE = "src/**/*.ts"


def judge(folder, *words):
    done = command(folder, *words, "--out", "out")
    report = json.loads((folder / "out" / "report.json").read_bytes())
    assert report["exit_status"] == done.returncode, done.stderr
    assert "Traceback" not in done.stderr
    return Checked(done.returncode, done.stdout, {result["id"]: result for result in report["results"]})


def copy_of_omp(folder, *edits):
    """The pin's source, with each (file, old, new) applied."""
    pin, copy = Upstream.named().folder, folder / "omp"
    shutil.copytree(pin / "src", copy / "src")
    for name in ("package.json", "CHANGELOG.md"):
        shutil.copy(pin / name, copy)
    for name, old, new in edits:
        files = [file for file in copy.glob(name) if old in file.read_text()]
        assert files, f"{name} has no {old!r}"
        for file in files:
            file.write_text(file.read_text().replace(old, new))
    return copy
