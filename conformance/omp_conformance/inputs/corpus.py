"""A folder of the user's own files, from which `fuzz --corpus` builds inputs. It is only ever read."""

import fnmatch
import os
import random
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from omp_oracle import prerequisites
from omp_oracle.errors import SetupError

LARGEST = 300_000
"""Bytes. A larger file is passed over."""


class Sample(NamedTuple):
    path: str
    """Below the folder."""
    text: str


@dataclass(frozen=True)
class Corpus:
    folder: Path
    names: tuple[str, ...]

    @classmethod
    def of(cls, folder: Path) -> Self:
        """The UTF-8 text files that git does not ignore. No link is followed."""
        if not folder.is_dir():
            raise SetupError(f"--corpus: {folder} is not a folder")
        folder = folder.resolve()
        names = tuple(name for name in sorted(set(_not_ignored(folder))) if _text(folder, name))
        if not names:
            raise SetupError(f"--corpus: {folder} has no text file of up to {LARGEST:,} bytes that git does not ignore")
        return cls(folder, names)

    def named(self, chance: random.Random, pattern: str) -> Sample | None:
        """One of the files whose path fits a shell pattern."""
        if not (names := fnmatch.filter(self.names, pattern)):
            return None
        name = chance.choice(names)
        return Sample(name, _text(self.folder, name))

    def any(self, chance: random.Random) -> Sample:
        name = chance.choice(self.names)
        return Sample(name, _text(self.folder, name))


def _text(folder: Path, name: str) -> str:
    """Empty for a file that is passed over, or has gone since it was listed."""
    path = folder / name
    try:
        if not (name.isprintable() and path.is_file() and path.resolve() == path) or path.stat().st_size > LARGEST:
            return ""
        text = path.read_bytes().decode()
    except (OSError, UnicodeError):
        return ""
    return "" if "\0" in text else text


def _not_ignored(folder: Path) -> list[str]:
    def git(*words: str) -> subprocess.CompletedProcess[bytes]:
        command = [prerequisites.program("git"), "-c", "core.fsmonitor=false", *words]
        return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True)

    listing = "ls-files", "-z", "--cached", "--others", "--exclude-standard"
    if any((above / ".git").exists() for above in (folder, *folder.parents)):
        done = git(*listing)
    else:  # An empty repository elsewhere lets git read the folder's .gitignore files all the same.
        with tempfile.TemporaryDirectory(prefix="omp-corpus-") as empty:
            git("init", "--bare", empty)
            done = git(f"--git-dir={empty}", "--work-tree=.", *listing)
    if done.returncode:
        raise SetupError(f"--corpus: git cannot list {folder}: {done.stderr.decode(errors='replace').strip()}")
    return [os.fsdecode(name) for name in done.stdout.split(b"\0") if name]
