"""Running the command as its users do."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parent.parent
ENV = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def faulty(*faults):
    return shlex.join([sys.executable, str(HERE / "faulty_port.py"), *faults])


def unruly(*words):
    return shlex.join([sys.executable, "-S", str(HERE / "unruly_port.py"), *map(str, words)])


def shell(line, folder, **options):
    return subprocess.run(line, shell=True, cwd=folder, env=ENV, capture_output=True, text=True, **options)


def command(folder, *words, **options):
    return shell(shlex.join(["omp-conformance", *map(str, words)]), folder, **options)


@dataclass
class Checked:
    status: int
    printed: str
    results: dict

    def having(self, status):
        return {name for name, result in self.results.items() if result["status"] == status}

    def findings(self):
        return [one for result in self.results.values() for one in result["findings"] if not one["known"]]

    def traits(self):
        return {finding["trait"] for finding in self.findings()}


def check(folder, subject, *words, only=(), jobs=1):
    patterns = [word for pattern in only for word in ("--only", pattern)]
    done = command(folder, "check", "--subject", subject, "-j", jobs, "--out", "out", *patterns, *words)
    report = json.loads((folder / "out" / "report.json").read_bytes())
    assert report["exit_status"] == done.returncode, done.stderr
    return Checked(done.returncode, done.stdout, {result["id"]: result for result in report["results"]})
