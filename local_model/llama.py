"""llama.cpp's server: installed from conda-forge, and run on a loopback port."""

import contextlib
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import requests

from omp_oracle import cache
from omp_oracle.errors import SetupError, UnfitMachine

VERSION = "9222"
HOST = "127.0.0.1"
STARTING = 300.0
"""Seconds in which the server must have loaded the model."""
OPTIONS = (
    "--ctx-size=0",  # As much as the model was trained for. A longer prompt is refused, not cut.
    "--parallel=1",  # All requests share one prompt cache, so an agent's second prompt is read from where it differs.
    "--flash-attn=on",
    "--temp=0",
    "--n-predict=96",  # A small model may never stop by itself.
    "--no-webui",
    "--offline",
)
MOST_THREADS = 8


class Endpoint(NamedTuple):
    url: str
    key: str


def program() -> Path:
    name = f"live/llama.cpp-{VERSION}"

    def build(folder: Path) -> None:
        if not shutil.which("micromamba"):
            raise UnfitMachine("micromamba is not on PATH. Install it: it fetches llama.cpp from conda-forge")
        print(f"Fetching llama.cpp {VERSION} from conda-forge", file=sys.stderr)
        # The cache moves the folder when it is whole, and reads again any file that has gained a hard link.
        place = ["--prefix", folder / "env", "--relocate-prefix", cache.root() / name / "env", "--always-copy"]
        package = ["--override-channels", "--channel", "conda-forge", f"llama.cpp={VERSION}=cpu*"]
        command = ["micromamba", "create", "--yes", "--quiet", *map(str, place), *package]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        if done.returncode:
            raise SetupError(f"micromamba could not install llama.cpp {VERSION}: {_last_line(done.stderr)}")

    return cache.entry(name, build) / "env/bin/llama-server"


@contextlib.contextmanager
def serving(program: Path, model: Path, log: Path) -> Iterator[Endpoint]:
    """A server that has loaded the model. It answers only those who have its key, which a web page has not."""
    with socket.create_server((HOST, 0)) as free:
        port = free.getsockname()[1]
    origin, key = f"http://{HOST}:{port}", secrets.token_hex()
    threads = str(_threads())
    options = [word for option in (*OPTIONS, f"--threads={threads}") for word in option.split("=")]
    with log.open("wb") as output:
        server = subprocess.Popen(
            [str(program), "--model", str(model), "--host", HOST, "--port", str(port), *options],
            env=os.environ | {"LLAMA_API_KEY": key, "MKL_NUM_THREADS": threads},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + STARTING
        while not _ready(origin):
            if server.poll() is not None:
                said = _last_line(log.read_text("utf-8", "replace"))
                raise SetupError(f"llama-server ended with status {server.returncode} ({said}). See {log}")
            if time.monotonic() > deadline:
                raise SetupError(f"llama-server did not load the model in {STARTING:g} s. See {log}")
            time.sleep(0.2)
        yield Endpoint(f"{origin}/v1", key)
    finally:
        server.kill()
        server.wait()


def _threads() -> int:
    """One for each idle core. Threads wait for each other at every step, so one that shares its core stalls all."""
    return max(1, min(MOST_THREADS, round((os.cpu_count() or 1) - os.getloadavg()[0])))


def _ready(origin: str) -> bool:
    with contextlib.suppress(requests.RequestException), requests.Session() as session:
        session.trust_env = False
        return session.get(f"{origin}/health", timeout=5).ok
    return False


def _last_line(text: str) -> str:
    return text.strip().rpartition("\n")[2].strip()
