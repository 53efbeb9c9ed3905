"""Folders as they travel: from a path to an entry, in which each character stands for one byte."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from omp_oracle.errors import SetupError

Files = Mapping[str, Any]


def lay(root: Path, files: Files) -> None:
    """Each entry replaces what is at its path or in its way, in the order of the paths. No link is followed."""
    for name, entry in sorted(files.items()):
        path = root / name
        above = [root / folder for folder in reversed(Path(name).parents[:-1])]
        if entry is None and not all(map(_is_folder, above)):
            continue
        for folder in above:
            if not _is_folder(folder):
                remove(folder)
                folder.mkdir()
        remove(path)
        match entry:
            case str(text):
                path.write_bytes(text.encode("latin-1"))
            case {"executable": text}:
                path.write_bytes(text.encode("latin-1"))
                path.chmod(0o755)
            case {"link": target}:
                path.symlink_to(target)
            case {"folder": _}:
                path.mkdir()


def laid(*layers: Files) -> dict[str, Any]:
    """What `survey` finds once `lay` has put each of these into an empty folder."""
    found: dict[str, Any] = {}
    folders: set[str] = set()
    for layer in layers:
        for name, entry in sorted(layer.items()):
            if entry is not None:
                for folder in Path(name).parents:
                    found.pop(folder.as_posix(), None)
            if found.pop(name, None) is None and name in folders:
                found = {path: one for path, one in found.items() if not path.startswith(f"{name}/")}
            if entry is not None and entry != {"folder": True}:
                found[name] = entry
                folders.update(folder.as_posix() for folder in Path(name).parents)
    return found


def three_way(old: str, one: str, other: str) -> str | None:
    """Two edits of a file as git joins them, or None if they conflict."""
    if len({old, one, other}) < 3:
        return other if one == old else one
    with tempfile.TemporaryDirectory(prefix="omp-isolation-") as top:
        lay(Path(top), {"old": old, "one": one, "other": other})
        command = ["git", "merge-file", "--stdout", "one", "old", "other"]
        done = subprocess.run(command, cwd=top, env=git_environment(Path(top)), capture_output=True)
    return None if done.returncode else done.stdout.decode("latin-1")


def remove(path: Path) -> None:
    if _is_folder(path):
        shutil.rmtree(path)
    elif os.path.lexists(path):
        path.unlink()


def paths(root: Path) -> Iterator[str]:
    """Of everything below a folder."""
    for folder, folders, files in os.walk(root):
        yield from (Path(folder, leaf).relative_to(root).as_posix() for leaf in folders + files)


def survey(root: Path) -> dict[str, Any]:
    """The files and links of a working tree."""
    found: dict[str, Any] = {}
    for path in sorted(root.iterdir()):
        if path.name == ".git":
            continue
        if path.is_symlink():
            found[path.name] = {"link": os.readlink(path)}
        elif path.is_dir():
            found |= {f"{path.name}/{name}": entry for name, entry in survey(path).items()}
        else:
            text = path.read_bytes().decode("latin-1")
            found[path.name] = {"executable": text} if path.stat().st_mode & 0o100 else text
    return found


def git_environment(home: Path) -> dict[str, str]:
    """With none of the user's settings."""
    person = {"NAME": "Test", "EMAIL": "test@example.invalid"}
    return {
        "PATH": os.environ.get("PATH", os.defpath),
        "HOME": str(home),
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_ATTR_NOSYSTEM": "1",
        **{f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in person.items()},
    }


def make_repository(root: Path, committed: Files, staged: Files, unstaged: Files) -> None:
    root.mkdir(exist_ok=True)
    _git(root, "init", "--template=")
    lay(root, committed)
    commit(root, "--force")
    if staged:
        lay(root, staged)
        _git(root, "add", "--all", "--force")
    lay(root, unstaged)


def commit(root: Path, *adding: str) -> None:
    _git(root, "add", "--all", *adding)
    _git(root, "-c", "maintenance.auto=false", "commit", "--allow-empty", "--message=Work")


def in_sight(root: Path) -> dict[str, Any]:
    """The files and links of a working tree that are tracked or not ignored."""
    names = set(os.fsdecode(_git(root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")).split("\0"))
    return {name: entry for name, entry in survey(root).items() if name in names}


def _git(root: Path, *words: str) -> bytes:
    done = subprocess.run(["git", *words], cwd=root, env=git_environment(root.parent), capture_output=True)
    if done.returncode:
        raise SetupError(f"git {' '.join(words)} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def _is_folder(path: Path) -> bool:
    return not os.path.islink(path) and os.path.isdir(path)
