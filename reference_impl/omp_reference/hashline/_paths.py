"""Paths as a patch spells them. The project is a mapping, so nothing outside it can be named.

`.` and `..` are folded away, and Unicode's wide spaces are read as a plain one. omp would follow an absolute path, a
`~` or a URL; the reference and the oracle's adapter both refuse them.

Upstream: `PathPolicy::resolve` in pi-edit's path_policy.rs.
"""

import posixpath
import re
from collections.abc import Iterable

from ._refusal import Refusal
from ._text import SPACE

_MAX_NAME_BYTES = 255
_MAX_PATH_BYTES = 4096

_AS_HEADER = re.compile(r"\[([^#]+)(?:#[0-9A-Fa-f]{4})?\]")
_NOT_RELATIVE = re.compile(r"\A[:@]?[/\\~]|:/")
_WIDE_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")


def resolve(spelling: str) -> str:
    """The key of the file in the project."""
    text = _WIDE_SPACE.sub(" ", unbracketed(spelling))
    path = posixpath.normpath(text[1:] if text.startswith((":./", ":../")) else text)
    if _NOT_RELATIVE.search(text) or path.split("/")[0] in (".", ".."):
        raise Refusal("bad_path", f"{spelling[:200]!r} is not the relative path of a file in the project")
    return path


def possible(path: str) -> str:
    """Refuses a path that no file can have."""
    if len(path.encode()) > _MAX_PATH_BYTES or any(len(n.encode()) > _MAX_NAME_BYTES for n in path.split("/")):
        raise Refusal("bad_path", f"the path that starts {path[:40]!r} is too long")
    if "\0" in path:
        raise Refusal("bad_path", f"{path!r} holds a NUL")
    return path


def unbracketed(spelling: str) -> str:
    """A path may be given as a whole header."""
    header = _AS_HEADER.fullmatch(spelling.rstrip(SPACE))
    return header[1] if header else spelling


def folders(paths: Iterable[str]) -> set[str]:
    """Every folder on the way to these files."""
    return {path[: slash.start()] for path in paths for slash in re.finditer("/", path)}
