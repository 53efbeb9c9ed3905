"""Inputs and answers as text in which nothing is invisible."""

import json
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from deepdiff import DeepDiff

from . import operations
from .protocol import Json, unpack
from .results import Finding

_NAMED = {"\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\", '"': '\\"'}
_RUN = re.compile(r"(\\u[0-9a-f]{4}|[^\\])\1{23,}")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffd"


def visible(text: str | bytes) -> str:
    """Controls, odd spaces, marks and lone surrogates as escapes; bytes that are not UTF-8 as `\\xNN`."""
    if isinstance(text, bytes):
        decoded = text.decode(errors="surrogateescape")
        return "".join(
            f"\\x{ord(c) - 0xDC00:02x}" if "\udc80" <= c <= "\udcff" else _shown(c) for c in decoded
        )
    return "".join(map(_shown, text))


def printable(text: str) -> str:
    """Prose that is safe to print or to put into XML: lines and tabs stay, other controls are escaped."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", lambda m: _shown(m.group()), text)


def arguments(finding: Finding) -> Json:
    """The shrunk input, with `bytes` fields decoded."""
    request = finding.request or {}
    operation = operations.find(request.get("op", ""))
    return _decoded(request.get("args", {}), operation.args if operation else {})


def answers(finding: Finding) -> tuple[Any, Any]:
    """What was expected and what came, with `bytes` fields decoded."""
    if finding.request is None:
        return finding.expected, finding.got
    operation = operations.find(finding.request["op"])
    expected, got = (
        _decoded(answer["ok"], operation.ok if operation else {}) if "ok" in answer else answer
        for answer in (finding.expected, finding.got)
    )
    return expected, got


def differences(finding: Finding) -> list[tuple[str, Any, Any]]:
    """Each place where the two answers differ: its path, and the two values."""
    expected, got = answers(finding)
    if not (isinstance(expected, dict) and isinstance(got, dict)) or expected.keys() != got.keys():
        return [] if expected is None and got is None else [("", expected, got)]
    tree = DeepDiff(_opaque(expected), _opaque(got), view="tree", zip_ordered_iterables=True)
    paths = [level.path(output_format="list") for levels in tree.values() for level in levels]
    return [(".".join(map(str, path)), _at(expected, path), _at(got, path)) for path in paths] or [
        ("", expected, got)
    ]


def value(item: object, room: int | None = None) -> str:
    """One line. Long runs of a character are counted, and past `room` the middle is left out."""
    if isinstance(item, str | bytes):
        text = '"' + _RUN.sub(lambda m: f"{m[1]}⟨×{len(m[0]) // len(m[1])}⟩", visible(item)) + '"'
    elif isinstance(item, dict):
        text = "{" + ", ".join(f"{visible(str(key))}: {value(inner)}" for key, inner in item.items()) + "}"
    elif isinstance(item, list):
        text = "[" + ", ".join(map(value, item)) + "]"
    else:
        text = "absent" if item is ... else json.dumps(item)
    if room is None or len(text) <= room:
        return text
    return f"{text[: room // 2]}⟨{len(text) - room} more⟩{text[-room // 2 :]}"


def lines(finding: Finding, *, sides: tuple[str, str], room: int = 300) -> Iterator[str]:
    """A finding's input and both answers, long texts from just before their first difference."""
    width = max(map(len, (*sides, "input")))
    if finding.request:
        yield f"{'input':{width}}  {finding.request['op']}"
        for name, item in arguments(finding).items():
            yield f"{'':{width}}    {name} = {value(item, room)}"
    for path, expected, got in differences(finding)[:4]:
        skip = 0
        if (
            isinstance(expected, str | bytes)
            and type(got) is type(expected)
            and max(len(expected), len(got)) > room
        ):
            skip = max(0, len(os.path.commonprefix([expected, got])) - 40)  # type: ignore[type-var]
        for side, item in zip(sides, (expected, got), strict=True):
            label = (f"{path} = " if path else "") + (f"⟨{skip} equal⟩" if skip else "")
            match item:
                case {"error": {"kind": kind, "message": message}}:
                    said = printable(message).strip().replace("\n", "\n" + " " * (width + 4))
                    yield f"{side:{width}}  error `{printable(kind)}`: {said}"
                case _:
                    yield f"{side:{width}}  {label}{value(item[skip:] if skip else item, room)}"


def _shown(character: str) -> str:
    if character in _NAMED:
        return _NAMED[character]
    if character == " " or (unicodedata.category(character)[0] in "LNPS" and character not in _BLANK_LETTERS):
        return character
    return f"\\u{ord(character):04x}" if ord(character) < 0x10000 else f"\\U{ord(character):08x}"


def _decoded(fields: Json, schemas: Mapping[str, Json]) -> Json:
    decoded = dict(fields)
    for name, item in fields.items():
        if isinstance(item, str) and schemas.get(name, {}).get("contentEncoding") == "base64":
            try:
                decoded[name] = unpack(item)
            except ValueError:
                decoded[name] = {"not base64": item}
    return decoded


def _opaque(item: Any) -> Any:
    """Texts as digests: DeepDiff is wanted for the structure, and would diff long ones slowly."""
    if isinstance(item, dict):
        return {key: _opaque(inner) for key, inner in item.items()}
    if isinstance(item, list):
        return [_opaque(inner) for inner in item]
    return hash(item) if isinstance(item, str | bytes) else repr(item)


def _at(item: Any, path: list[Any]) -> Any:
    try:
        for step in path:
            item = item[step]
    except LookupError:
        return ...
    return item
