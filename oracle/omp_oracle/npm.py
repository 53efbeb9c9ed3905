"""Asking the user's own npm, so that their mirror, proxy and credentials apply. Nothing else of theirs does."""

import base64
import functools
import hashlib
import json
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import npmrc, prerequisites
from .errors import SetupError

TIMEOUT = 900
VERSION = re.compile(r"[0-9]+\.[0-9]+\.[0-9]+(?:-[0-9A-Za-z.-]+)?")


class NotServed(SetupError):
    """The registry answered, and has no such package or version."""


def versions(package: str) -> list[str]:
    """The package's releases, oldest first, without pre-releases."""
    return sorted((version for version in _values(package, "versions") if "-" not in version), key=order)


def order(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.partition("-")[0].split(".")))


def view(spec: str, field: str) -> str:
    """A field of one release."""
    return _values(spec, field)[0]


def pack(spec: str, folder: Path) -> Path:
    """Download a package's tarball into an empty folder. npm checks it against the registry's hash."""
    run("pack", spec, cwd=folder)
    return next(folder.glob("*.tgz"))


def integrity(tarball: Path) -> str:
    with tarball.open("rb") as file:
        return "sha512-" + base64.b64encode(hashlib.file_digest(file, "sha512").digest()).decode()


def run(*arguments: str, cwd: Path) -> str:
    """`cwd` is the project, whatever lies above it. No package's script is run."""
    npm = prerequisites.program("npm")
    user = npmrc.kept_lines(npmrc.user_file())
    machine_file = _global_file(npm, user, tuple(npmrc.kept_environment(user).items()))
    files = {"userconfig": user} | ({"globalconfig": npmrc.kept_lines(machine_file)} if machine_file else {})
    done = _start(npm, arguments, files, cwd)
    if done.returncode == 0:
        return done.stdout
    what, everything = _shown(arguments), done.stdout + done.stderr
    said = "\n".join((done.stderr.strip() or done.stdout.strip()).splitlines()[:8])
    if re.search(r"with a date before|\bENOVERSIONS\b", everything):  # An npm can have such a limit built in.
        raise SetupError(f"`{what}` needs a release that npm holds back:\n{said}")
    if re.search(r"\b(E404|ETARGET)\b", everything):
        raise NotServed(f"`{what}` needs something that the npm registry does not serve:\n{said}")
    raise SetupError(f"`{what}` failed:\n{said}")


def _values(spec: str, field: str) -> list[str]:
    """npm 12 always prints an array; earlier ones print a single value bare."""
    with tempfile.TemporaryDirectory() as folder:
        found = json.loads(run("view", spec, field, "--json", cwd=Path(folder)).strip() or "[]")
    if not found:
        raise NotServed(f"the npm registry does not serve {spec}")
    return found if isinstance(found, list) else [found]


@functools.cache
def _global_file(npm: str, user: str, _environment: object) -> Path | None:
    """The machine's npmrc. None if npm will not say, as for a path that it takes for a secret.

    It must not steer this very question, so an empty file is put in its place, and npm lists what that overrode.
    """
    with tempfile.TemporaryDirectory() as folder:
        done = _start(npm, ["config", "list", "--long"], {"userconfig": user, "globalconfig": ""}, Path(folder))
    named = re.findall(r'^; globalconfig = (".*") ; overridden by cli$', done.stdout, re.MULTILINE)
    prefixes = re.findall(r'^prefix = (".*")', done.stdout, re.MULTILINE)
    places = [*(f"{json.loads(prefix)}/etc/npmrc" for prefix in prefixes), *map(json.loads, named)]
    return Path(places[-1]) if places and "***" not in places[-1] else None


def _start(npm: str, arguments: Sequence[str], files: Mapping[str, str], cwd: Path) -> subprocess.CompletedProcess[str]:
    if not (cwd / "package.json").exists():  # npm would look for a project in the folders above.
        (cwd / "package.json").write_text("{}")
    flags = ["--workspaces=false", "--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier"]
    with tempfile.TemporaryDirectory() as private:  # The copies may hold credentials.
        for name, lines in files.items():
            Path(private, name).write_text(lines, "utf-8")
            flags.append(f"--{name}={Path(private, name)}")
        try:
            return subprocess.run(
                [npm, *arguments, *flags],
                cwd=cwd,
                env=npmrc.kept_environment("".join(files.values())),
                stdin=subprocess.DEVNULL,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=TIMEOUT,
            )
        except subprocess.TimeoutExpired:
            raise SetupError(f"`{_shown(arguments)}` did not finish in {TIMEOUT} s") from None


def _shown(arguments: Sequence[str]) -> str:
    return "npm " + " ".join(word for word in arguments if not word.startswith("-"))
