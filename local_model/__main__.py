"""Serves the model and runs `check` against it. Arguments go to `check`, whose exit status is this program's."""

import os
import subprocess
import sys
from pathlib import Path

from omp_conformance import interrupts
from omp_conformance.environment import KEY_VARIABLE
from omp_oracle.errors import SetupError

from . import llama, weights

OUT = Path("reports/live")


def main(arguments: list[str]) -> int:
    program, model = llama.program(), weights.model_file()
    OUT.mkdir(parents=True, exist_ok=True)
    with llama.serving(program, model, OUT / "llama-server.log") as endpoint:
        print(f"{weights.NAME} is at {endpoint.url}. It takes some minutes to read the prompts", file=sys.stderr)
        command = [sys.executable, "-m", "omp_conformance", "check", "--only", "agents/recall*", "--out", str(OUT)]
        command += ["--model-url", endpoint.url, "--model", weights.NAME, *arguments]
        # The server is reached directly, whatever proxy the downloads need.
        direct = ",".join(filter(None, [os.environ.get("no_proxy") or os.environ.get("NO_PROXY"), llama.HOST]))
        with subprocess.Popen(command, env=os.environ | {KEY_VARIABLE: endpoint.key, "no_proxy": direct}) as check:
            try:
                return check.wait()
            finally:
                check.terminate()


if __name__ == "__main__":
    interrupts.raise_on_signals()
    try:
        sys.exit(main(sys.argv[1:]))
    except SetupError as error:
        print(f"make live: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
