"""Changing a file of a request to `hashline.apply`, and the patch's tags and line numbers with it."""

import re
from collections.abc import Callable

from omp_conformance.protocol.messages import Json

from .anatomy import as_read, is_file_header, rows, tag_of

_ADDRESS = re.compile(r"\s*(?:PUT|CUT|\d)[^@:|]*")


def renumbered(row: str, moved: Callable[[int], int]) -> str:
    if not (address := _ADDRESS.match(row)):
        return row
    return re.sub(r"\b[1-9][0-9]{0,8}\b", lambda line: str(moved(int(line[0]))), address[0]) + row[address.end() :]


def with_texts(args: Json, path: str, read: str, now: str) -> Json:
    """With the file as given, and the tags of its old texts exchanged for those of the new."""
    versions = [(args["files"][path], now), (as_read(args, path), read)]
    tags = {f"#{tag_of(path, old)}": f"#{tag_of(path, new)}" for old, new in versions}
    tags = {old.lower(): new.lower() for old, new in tags.items()} | tags

    def retagged(row: str) -> str:
        return re.sub(r"#\w{4}", lambda old: tags.get(old[0], old[0]), row) if is_file_header(row) else row

    seen = args["seen"] | ({path: read} if path in args["seen"] else {})
    return with_rows(args, path, retagged) | {"files": args["files"] | {path: now}, "seen": seen}


def with_rows(args: Json, path: str, change: Callable[[str], str]) -> Json:
    return args | {"patch": "\n".join(change(row) if owner == path else row for owner, row in rows(args))}
