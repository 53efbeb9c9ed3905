"""The download cache: folders that are built once, appear whole, and are checked before each use.

An entry is built beside its final place under a lock and renamed into it, so neither a second run nor
an interruption can expose half of one. Its seal lists every file. As in git's index, a file is hashed
again only if its size or change time differs from the seal's.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import platformdirs
from filelock import FileLock

from .errors import SetupError

SEAL = ".seal.json"

_checked: set[Path] = set()


def root() -> Path:
    return Path(os.environ.get("OMP_CONFORMANCE_CACHE") or platformdirs.user_cache_dir("omp-conformance")).absolute()


def entry(name: str, build: Callable[[Path], object]) -> Path:
    """The folder `name`, which `build` fills if it is not there yet. Checked once per process."""
    folder = root() / name
    if folder not in _checked:
        try:
            if not folder.exists():
                _create(folder, build)
            _verify(folder)
        except OSError as error:
            raise SetupError(f"cannot use the cache at {root()}: {error}") from error
        _checked.add(folder)
    return folder


def sha256(path: Path | str) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stamps(folder: Path | str, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each file below a folder, with a stamp that any write changes. Links are not followed."""
    with os.scandir(folder) as children:
        for child in children:
            if child.is_dir(follow_symlinks=False):
                yield from stamps(child.path, f"{prefix}{child.name}/")
            elif prefix or child.name != SEAL:
                status = child.stat(follow_symlinks=False)
                yield prefix + child.name, f"{status.st_size}:{status.st_ctime_ns}"


def _create(folder: Path, build: Callable[[Path], object]) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if folder.exists():
            return
        partial = folder.with_name(f"{folder.name}.partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir()
        try:
            build(partial)
            files = {name: [stamp, _content(partial / name)] for name, stamp in stamps(partial)}
            (partial / SEAL).write_text(json.dumps(files))
            partial.rename(folder)
        finally:
            shutil.rmtree(partial, ignore_errors=True)


def _verify(folder: Path) -> None:
    def changed(what: str) -> SetupError:
        return SetupError(f"the cache was changed: {what}. Delete {folder} and it will be fetched again.")

    try:
        sealed = json.loads((folder / SEAL).read_bytes())
    except (FileNotFoundError, ValueError):
        raise changed("its list of files is missing or damaged") from None
    present = dict(stamps(folder))
    for name in sorted(sealed.keys() ^ present.keys()):
        raise changed(f"{name} is {'gone' if name in sealed else 'new'}")
    for name, (stamp, content) in sealed.items():
        if present[name] != stamp and _content(folder / name) != content:
            raise changed(f"{name} differs from what was fetched")


def _content(path: Path) -> str:
    return f"-> {os.readlink(path)}" if path.is_symlink() else sha256(path)
