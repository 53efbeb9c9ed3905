"""What must be on the machine already. Each is asked for only by the work that needs it."""

import importlib.util
import platform
import shutil
import sys

from packaging import tags, utils

from . import pinned
from .errors import UnfitMachine

PLATFORMS = ("darwin-arm64", "darwin-x64", "linux-arm64", "linux-x64")

_ADVICE = {
    "npm": "It fetches omp and Bun: install Node.js, which includes it.",
    "git": "Sub-agent isolation is judged in git repositories: install git, or choose other areas with --area.",
}


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise UnfitMachine(f"{name} is not on PATH. {_ADVICE[name]}")


def host() -> str:
    """This machine, as npm packages name it."""
    machine = platform.machine().lower()
    name = f"{sys.platform}-" + {"x86_64": "x64", "aarch64": "arm64"}.get(machine, machine)
    if name not in PLATFORMS:
        raise UnfitMachine(f"the oracle runs on {', '.join(PLATFORMS)}; this is {name}. On Windows, use WSL.")
    if name.startswith("linux") and platform.libc_ver()[0] != "glibc":
        raise UnfitMachine("the oracle needs a Linux with glibc, such as Debian; musl, as on Alpine, will not do.")
    return name


def require_dsh_wheel() -> None:
    wheels = [name for name in pinned.hashes() if name.endswith(".whl")]
    offered = {tag.platform for name in wheels for tag in utils.parse_wheel_filename(name)[3]}
    here = list(tags.platform_tags())
    if offered.isdisjoint(here):
        raise UnfitMachine(
            f"dsh {pinned.pins().dsh} is built for {', '.join(sorted(offered))} or later; this is {here[0]}. "
            "Name a dsh that runs here with --dsh-command."
        )


def require_ensurepip() -> None:
    if importlib.util.find_spec("ensurepip") is None:
        raise UnfitMachine(
            "dsh is fetched with pip, and this Python has neither pip nor ensurepip. "
            "On Debian and Ubuntu, install python3-venv."
        )
