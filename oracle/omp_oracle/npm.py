"""Asking the user's own npm, so that their mirror, proxy and credentials apply."""

import base64
import hashlib
import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

from .errors import SetupError

TIMEOUT = 900
VERSION = re.compile(r"[0-9]+\.[0-9]+\.[0-9]+(?:-[0-9A-Za-z.-]+)?")


class NotServed(SetupError):
    """The registry answered, and has no such package or version."""


def versions(package: str) -> list[str]:
    """The package's releases, oldest first, without pre-releases."""
    listed = view(package, "versions")
    return sorted((v for v in ([listed] if isinstance(listed, str) else listed) if "-" not in v), key=order)


def order(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.partition("-")[0].split(".")))


def view(spec: str, field: str) -> Any:
    output = run("view", spec, field, "--json")
    if not output.strip():
        raise NotServed(f"the npm registry does not serve {spec}")
    return json.loads(output)


def pack(spec: str, folder: Path) -> Path:
    """Download a package's tarball into an empty folder. npm checks it against the registry's hash."""
    run("pack", spec, "--ignore-scripts", "--json", cwd=folder)
    return next(folder.glob("*.tgz"))


def integrity(tarball: Path) -> str:
    with tarball.open("rb") as file:
        return "sha512-" + base64.b64encode(hashlib.file_digest(file, "sha512").digest()).decode()


def run(*arguments: str, cwd: Path | None = None) -> str:
    npm = shutil.which("npm")
    if npm is None:
        raise SetupError("npm is not on PATH. It fetches omp and Bun: install Node.js, which includes it.")
    what = "npm " + " ".join(word for word in arguments if not word.startswith("-"))
    try:
        done = subprocess.run(
            [npm, *arguments, "--no-audit", "--no-fund", "--no-update-notifier"],
            cwd=cwd,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise SetupError(f"`{what}` did not finish in {TIMEOUT} s") from None
    if done.returncode == 0:
        return done.stdout
    said = "\n".join((done.stderr.strip() or done.stdout.strip()).splitlines()[:8])
    if re.search(r"\b(E404|ETARGET)\b", done.stdout + done.stderr):
        raise NotServed(f"`{what}` needs something that the npm registry does not serve:\n{said}")
    raise SetupError(f"`{what}` failed:\n{said}")
