"""Runs git apart from the caller's repository and settings. omp has no counterpart: its git is built in.

A git that starts here gets no `GIT_DIR`, `GIT_INDEX_FILE` or their like, reads neither the user's nor the system's
configuration, and runs no hook or monitor. Two settings that protect the user are passed on by name: their own list
of ignored files, and the repositories of other owners that they trust.
"""

import os
import subprocess
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

_INHERITED = "PATH", "GIT_EXEC_PATH", "GIT_CEILING_DIRECTORIES"
_LOCATE_SETTINGS = "HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"
_APART = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
_QUIET = "core.fsmonitor=false", f"core.hooksPath={os.devnull}"


class GitError(Exception):
    """git is missing or refused, for instance because the folder is in no repository."""


@dataclass(frozen=True)
class Git:
    """git in one folder."""

    folder: Path
    variables: Mapping[str, str]
    settings: tuple[str, ...] = _QUIET

    @classmethod
    def around(cls, folder: Path, environment: Mapping[str, str]) -> Self:
        """At the top of the working tree that holds the folder."""
        inherited = {name: environment[name] for name in _INHERITED if name in environment}
        users = cls(folder, inherited | {name: environment[name] for name in _LOCATE_SETTINGS if name in environment})

        def setting(name: str) -> list[str]:
            return users.names("config", "-z", "--path", "--get-all", name, fine=(0, 1))

        ignored = setting("core.excludesFile")[-1:]
        if not ignored and (home := environment.get("XDG_CONFIG_HOME") or environment.get("HOME")):
            ignored = [os.path.join(home, "" if environment.get("XDG_CONFIG_HOME") else ".config", "git", "ignore")]
        git = cls(folder, inherited | _APART).setting(*(f"core.excludesFile={path}" for path in ignored))
        wary = git.setting(*(f"safe.directory={path}" for path in setting("safe.directory")))
        # Once the project is trusted, so are its own folders.
        return git.inside(wary.path("--show-toplevel")).setting("safe.directory=*")

    def inside(self, folder: Path, **variables: str) -> Self:
        return replace(self, folder=folder, variables={**self.variables, **variables})

    def setting(self, *settings: str) -> Self:
        return replace(self, settings=self.settings + settings)

    def clone(self, target: Path, *options: str) -> None:
        """To a folder that only this user can enter. The objects are borrowed, and no file is checked out."""
        target.mkdir(mode=0o700)
        serving = "--upload-pack=git -c 'safe.directory=*' upload-pack"
        self.run("clone", "--shared", "--no-checkout", "--template=", serving, *options, ".", str(target))

    def path(self, *question: str) -> Path:
        return self.folder.absolute() / os.fsdecode(self.run("rev-parse", *question)[:-1])

    def names(self, *words: str, fine: Container[int] = (0,)) -> list[str]:
        """From a command that ends each with a NUL."""
        return os.fsdecode(self.attempt(*words, fine=fine).stdout).split("\0")[:-1]

    def run(self, *words: str, given: bytes = b"") -> bytes:
        return self.attempt(*words, given=given).stdout

    def attempt(
        self, *words: str, given: bytes = b"", fine: Container[int] = (0,)
    ) -> subprocess.CompletedProcess[bytes]:
        """Raises GitError unless the exit status is `fine`."""
        settings = [word for setting in self.settings for word in ("-c", setting)]
        command = ["git", "-C", str(self.folder), *settings, *words]
        try:
            done = subprocess.run(command, input=given, env=self.variables, capture_output=True)
        except OSError as error:
            raise GitError(f"cannot run git: {error}") from error
        if done.returncode not in fine:
            raise GitError(f"git {words[0]} failed in {self.folder}: {done.stderr.decode(errors='replace').strip()}")
        return done
