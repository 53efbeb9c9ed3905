"""The programs that checks run: Bun, omp installed whole, and dsh."""

import atexit
import functools
import hashlib
import importlib.util
import json
import logging
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

from . import cache, npm, packages, pinned
from .errors import SetupError
from .pinned import pins
from .prerequisites import host, require_dsh_wheel, require_ensurepip

NO_AGENTS = "OMP_CONFORMANCE_NO_AGENTS"

log = logging.getLogger(__name__)


def bun_package(machine: str) -> str:
    return "@oven/bun-" + machine.replace("arm64", "aarch64")


def natives_package(machine: str) -> str:
    return f"{pinned.SCOPE}pi-natives-{machine}"


def bun() -> Path:
    return packages.fetch(bun_package(host()), pins().bun) / "bin" / "bun"


def bun_environment(home: Path) -> dict[str, str]:
    """An environment with nothing of the user's in it but the place of their git, and a proxy that refuses all."""
    git = [os.path.dirname(os.path.abspath(found))] if (found := shutil.which("git")) else []
    return {
        "HOME": str(home),
        "TMPDIR": str(home),
        "PATH": os.pathsep.join([*git, "/usr/local/bin", "/usr/bin", "/bin"]),
        **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), _closed_proxy()),
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_ATTR_NOSYSTEM": "1",
        "DO_NOT_TRACK": "1",
        "NO_COLOR": "1",
        "BUN_RUNTIME_TRANSPILER_CACHE_PATH": "0",
    }


@functools.cache
def _closed_proxy() -> str:
    """A port that this process holds, so that no other can, and on which it never listens."""
    held = socket.socket()
    held.bind(("127.0.0.1", 0))
    atexit.register(held.close)
    return f"http://127.0.0.1:{held.getsockname()[1]}"


def admit_agent(name: str) -> None:
    """`make quick` sets the variable, so that no test starts an agent unnoticed."""
    if os.environ.get(NO_AGENTS):
        raise SetupError(f"{name} is not started while {NO_AGENTS} is set. A test that needs it is marked `agents`.")


def omp_command(version: str | None = None) -> list[str]:
    admit_agent("omp")
    package = omp_install(version) / pinned.OMP
    entry = json.loads((package / "package.json").read_bytes())["bin"]["omp"]
    return [str(bun()), "--no-install", str(package / entry)]


def omp_install(version: str | None = None) -> Path:
    """The `node_modules` of a whole omp. Of its optional packages (speech, embeddings, 1 GB) it has none."""
    release = version or pins().omp
    lock = (pinned.FOLDER / "omp-lock.json").read_bytes() if release == pins().omp else b""
    native = natives_package(host())
    try:
        binaries = packages.fetch(native, release)

        def build(folder: Path) -> None:
            log.info("Installing omp %s", release)
            (folder / "package.json").write_text(json.dumps({"dependencies": {pinned.OMP: release}}))
            if lock:
                (folder / "package-lock.json").write_bytes(lock)
            npm.run("ci" if lock else "install", "--omit=optional", cwd=folder)
            packages.link(folder / "node_modules" / native, binaries)

        return cache.entry(f"installs/omp@{release}-{hashlib.sha256(lock).hexdigest()[:8]}", build) / "node_modules"
    except npm.NotServed as error:
        raise SetupError(f"omp {release} cannot be installed whole, so it cannot be run: {error}") from error


def dsh_command() -> list[str]:
    admit_agent("dsh")

    def build(folder: Path) -> None:
        log.info("Fetching dsh %s", pins().dsh)
        with tempfile.TemporaryDirectory(dir=folder) as download:
            wheel = download_dsh(Path(download))
            if wheel.name not in pinned.hashes():
                raise SetupError(f"no hash is pinned for {wheel.name}")
            packages.require_hash(wheel.name, cache.sha256(wheel))
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder)
        for program in folder.glob("*/runtime/deepseek-harness-*"):
            program.chmod(0o755)

    folder = cache.entry(f"packages/{pinned.DSH}@{pins().dsh}", build)
    name = "deepseek-harness-sdk-runtime-" + host().replace("darwin", "macos")
    return [str(folder / "deepseek_harness_runtime" / "runtime" / name)]


def download_dsh(folder: Path) -> Path:
    require_dsh_wheel()
    python = sys.executable
    if importlib.util.find_spec("pip") is None:  # Environments made by uv or pipx have none.
        require_ensurepip()
        venv.create(folder / "pip", with_pip=True, symlinks=True)
        python = str(folder / "pip" / "bin" / "python")
    spec = f"{pinned.DSH}=={pins().dsh}"
    done = subprocess.run(
        [python, "-P", "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "--dest", str(folder), spec],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode:
        raise SetupError(f"pip could not download {spec}:\n" + "\n".join(done.stderr.splitlines()[-4:]))
    return next(folder.glob("*.whl"))
