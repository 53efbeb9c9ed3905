"""What a wrong port costs beyond a sound one, and how quick the loop of mending is."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from ._timing import report, seconds

_PORT = Path(__file__).parent.parent / "tests" / "ports" / "faulty_port.py"
LIMIT = 2.5
"""A port that fails everywhere takes about twice as long, and that is shrinking. Half of the added time goes to merges,
where each attempt runs git on both sides. Fewer attempts would give larger witnesses."""


def _check(folder: str, faults: list[str], *words: str) -> float:
    subject = shlex.join([sys.executable, str(_PORT), *faults])
    command = [sys.executable, "-m", "omp_conformance", "check", "--subject", subject, *words]

    def run() -> None:
        if subprocess.run(command, cwd=folder, capture_output=True).returncode not in (0, 1):
            raise RuntimeError(f"{shlex.join(command)} could not judge")

    return seconds(run)


def main() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        sound, hopeless = (_check(folder, faults) for faults in ([], ["spoils_all"]))
        _check(folder, ["crlf_rewritten"], "--area", "memory")
        again = _check(folder, ["crlf_rewritten"], "--last-failed")
    return all(
        [
            report(
                "a port that fails nearly everything", hopeless / sound, f"a sound one {sound:.0f} s", at_most=LIMIT
            ),
            report("--last-failed on one fault", again / sound, f"{again:.1f} s", at_most=0.1),
        ]
    )
