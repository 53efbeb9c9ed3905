"""Merges in which the reference does not follow omp.

Each divergence names the paths that omp mishandles. It explains a disagreement only if the reference gives the stated
answer, and omp either gives up or differs from it at those paths alone.
"""

import re
from collections.abc import Callable
from typing import Any

from omp_conformance.protocol.messages import Answer, Json, Request

from .stated_merge import StatedMerge, differing, nested, text_of

_TREES = "committed", "staged", "unstaged", "child", "meanwhile"

Entries = list[tuple[str, Any]]


def _confined_to(mishandled: Callable[[Entries], set[str]]) -> Callable[[Request, Answer, Answer], bool]:
    def explains(request: Request, got: Answer, expected: Answer) -> bool:
        if request.op != "isolation.merge" or not got.ok:
            return False
        entries = [pair for tree in _TREES for pair in request.args[tree].items()]
        if not (paths := mishandled(entries)):
            return False
        stated = StatedMerge.of(request.args)
        if not stated.admits(got.ok):
            return False
        if expected.ok is None:
            return True
        # A name that no tree has is one that omp has misread.
        misread = expected.ok["files"].keys() - dict(entries).keys()
        return _differs_only_at(stated.with_renames(paths) | misread, stated, got.ok, expected.ok)

    return explains


def _differs_only_at(paths: set[str], stated: StatedMerge, ours: Json, omps: Json) -> bool:
    if not differing(ours["copy"], omps["copy"]) <= paths:
        return False
    written = differing(omps["files"], stated.parent)
    if omps["outcome"] == "conflict":  # It may have given up halfway.
        return written <= stated.changed | paths
    if omps["outcome"] == "unchanged":
        return not written and stated.changed & differing(stated.child, stated.parent) <= paths
    if ours["outcome"] != "applied":
        return bool(stated.contested & paths) and written <= stated.changed | paths
    return differing(ours["files"], omps["files"]) <= paths


def _file_and_folder(entries: Entries) -> set[str]:
    """With what lies behind a link that has taken a folder's place."""
    paths = dict(entries).keys()
    folders = {path[: slash.start()] for path in paths for slash in re.finditer("/", path)} & paths
    folders |= {path for path, entry in entries if entry == {"folder": True}} & {
        path for path, entry in entries if entry not in (None, {"folder": True})
    }
    folders |= _targets([(path, entry) for path, entry in entries if path in folders])
    return folders | {path for path in paths if any(nested(path, folder) for folder in folders)}


def _quote_in_name(entries: Entries) -> set[str]:
    odd = {path for path, _ in entries if re.search(r'^"|"$|[\\\t\n]', path)}
    return odd | {path.strip('"').replace("\\", "/") for path in odd}


def _space_in_name(entries: Entries) -> set[str]:
    """Only a change without hunks leaves the name to the header: a new mode, no text, or binary."""
    bare = (path for path, entry in entries if isinstance(entry, dict) or entry == "" or "\0" in text_of(entry))
    return {name for path in bare if " " in path for name in (path, path.partition(" ")[0])}


def _named_nul(entries: Entries) -> set[str]:
    return {path for path, _ in entries if path.lower() == "nul"}


def _text_not_utf_8(entries: Entries) -> set[str]:
    files = ((path, text_of(entry).encode("latin-1")) for path, entry in entries if not _is_link(entry))
    return {path for path, text in files if b"\0" not in text and text.decode(errors="ignore").encode() != text}


def _replaced_link(entries: Entries) -> set[str]:
    """The link, and where links lead."""
    links = [(path, entry) for path, entry in entries if _is_link(entry)]
    replaced = {name for name, link in links for path, entry in entries if path == name and entry not in (link, None)}
    return replaced and replaced | _targets(links)


def _attributes(entries: Entries) -> set[str]:
    """All below a folder that has such a file."""
    ruled = tuple(path.removesuffix(".gitattributes") for path, _ in entries if f"/{path}".endswith("/.gitattributes"))
    return {path for path, _ in entries if path.startswith(ruled)}


def _targets(entries: Entries) -> set[str]:
    return {path[: path.rfind("/") + 1] + entry["link"] for path, entry in entries if _is_link(entry)}


def _is_link(entry: Any) -> bool:
    return isinstance(entry, dict) and "link" in entry


OF_MERGES = {
    "file-and-folder": _confined_to(_file_and_folder),
    "quote-in-name": _confined_to(_quote_in_name),
    "space-in-name": _confined_to(_space_in_name),
    "named-nul": _confined_to(_named_nul),
    "text-not-utf-8": _confined_to(_text_not_utf_8),
    "replaced-link": _confined_to(_replaced_link),
    "attributes": _confined_to(_attributes),
}
