"""Writing a file of known differences again, with the user's comments, order and spelling kept."""

import io
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedBase, CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString
from ruamel.yaml.tokens import CommentToken

from omp_conformance import atomic
from omp_conformance.protocol.messages import Json
from omp_oracle.errors import SetupError

from . import known
from .known import Entry, Pinned


def write(file: Path, entries: Iterable[Entry], *, version: int = known.FORMAT) -> list[str]:
    """Notes for the user: the reasons of theirs that went with their entries."""
    wanted = {entry.check: entry for entry in entries}
    before = known.read(file) if file.exists() else {}
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, known.MAX_BYTES
    dumped = io.StringIO()
    try:
        old = file.read_bytes() if file.exists() else b""
        if (document := yaml.load(old)) is None:  # It may still hold comments.
            document = yaml.load(old + b"\nformat: 1" if old else "format: 1")
        document["format"] = version
        _update(document, before, wanted)
        yaml.dump(document, dumped)
        # The library drops a few comments, such as one above `---`. They go to the top.
        lost = _scanned(old) - _scanned(dumped.getvalue().encode())
        text = "".join(f"# {line}\n" for line in lost.elements()) + dumped.getvalue()
    except (OSError, YAMLError) as error:
        raise SetupError(f"cannot rewrite {file}: {error}") from None
    if known.parse(text.encode(), f"the new {file}") != wanted:
        raise SetupError(f"{file} is left as it is: in its present form it cannot be rewritten without a change")
    atomic.write(file.resolve(), text)
    gone = [entry for name, entry in before.items() if name not in wanted]
    return [
        f"{entry.check} is no longer listed. Its reason was: {entry.reason}"
        for entry in gone
        if not entry.reason.startswith(known.UNEXPLAINED)
    ]


def _update(document: CommentedMap, before: known.Entries, wanted: known.Entries) -> None:
    """The library ties a comment to the value above it, so one in a part that goes is moved to the next entry."""
    old = document.get("known") or CommentedSeq()
    listed = CommentedSeq()
    loose: list[str] = []

    def add(item: CommentedMap) -> None:
        listed.append(item)
        if loose:
            listed.yaml_set_comment_before_after_key(len(listed) - 1, before="\n".join(loose))
            loose.clear()

    for at, (item, entry) in enumerate(zip(old, before.values(), strict=True)):
        loose += _comments(old.ca.items.get(at))
        if (new := wanted.get(entry.check)) is None:
            loose += _comments(item)
            continue
        add(item)
        for key, value in (("reason", new.reason), ("release", new.release)):
            if value != getattr(entry, key):
                item[key] = _quoted(value)
        if new.request != entry.request:
            loose += _taken_out(item, "input")
            item.update({"input": _quoted(new.request.to_json())} if new.request else {})
    for name in sorted(wanted.keys() - before.keys()):
        add(_item(wanted[name]))
    loose += _taken_out(document, known.PINS)
    document["known"] = listed
    if pins := {name: _stored(entry.pinned) for name, entry in sorted(wanted.items()) if entry.pinned}:
        document[known.PINS] = pins
    if loose:
        document.yaml_set_comment_before_after_key(known.PINS if pins else "known", before="\n".join(loose))


def _scanned(content: bytes) -> Counter[str]:
    return Counter(_comments([token.comment for token in YAML().scan(content)]))


def _taken_out(mapping: CommentedMap, key: str) -> list[str]:
    return _comments([mapping.ca.items.pop(key, None), mapping.pop(key, None)])


def _comments(node: object) -> list[str]:
    """The text of each comment line in and under a node. One token can be tied to two places."""
    tokens = {id(token): token for token in _tokens(node)}.values()
    lines = (line.strip() for token in tokens for line in token.value.splitlines())
    return [line[1:].strip() for line in lines if line]


def _tokens(node: object) -> Iterator[CommentToken]:
    if isinstance(node, CommentToken):
        yield node
    if isinstance(node, CommentedBase):
        yield from _tokens([node.ca.comment, node.ca.items, node.ca.end])
    if isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from _tokens(inner)


def _item(entry: Entry) -> CommentedMap:
    item = CommentedMap(check=entry.check, reason=_quoted(entry.reason))
    item.update({"release": _quoted(entry.release)} if entry.release else {})
    item.update({"input": _quoted(entry.request.to_json())} if entry.request else {})
    return item


def _quoted(value: Any) -> Any:
    """YAML 1.1 and 1.2 read a quoted text alike."""
    if isinstance(value, dict):
        return {_quoted(key): _quoted(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_quoted(inner) for inner in value]
    return DoubleQuotedScalarString(value) if isinstance(value, str) else value


def _stored(pinned: Pinned) -> Json:
    """An input is one line of ASCII, so that no editor changes it."""
    inputs = [json.dumps({"answer": mark, **request.to_json()}) for request, mark in pinned.inputs]
    return {key: value for key, value in (("checks", dict(pinned.checks)), ("inputs", inputs)) if value}
