"""Inputs and answers as text in which nothing is invisible."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from deepdiff import DeepDiff

from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Json, unpack
from omp_conformance.results import Finding

MOST_DIFFERENCES = 4
ROOM = 300
"""Characters of one text in a finding's lines."""
LONGEST_ERROR = 4500
"""Room for what is kept of a crashed subject's standard error."""

_NAMED = {"\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\", '"': '\\"'}
_NOT_PLAIN = re.compile(r"[^ !#-\[\]-~]")
_NOT_PRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_RUN = re.compile(r"(.)\1{23,}+", re.DOTALL)
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffd"


def visible(text: str | bytes) -> str:
    """Controls, odd spaces, marks and lone surrogates as escapes; bytes that are not UTF-8 as `\\xNN`."""
    return escaped(characters(text), of_bytes=isinstance(text, bytes))


def characters(text: str | bytes) -> str:
    """Text that can be cut without splitting a character. A stray byte stands as a low surrogate."""
    return text.decode(errors="surrogateescape") if isinstance(text, bytes) else text


def escaped(text: str, *, of_bytes: bool) -> str:
    """`visible`, for a piece of what `characters` gave."""
    return _NOT_PLAIN.sub(lambda match: _shown(match[0], of_bytes), text)


def printable(text: str) -> str:
    """Prose that is safe to print or to put into XML: lines and tabs stay, other controls are escaped."""
    return _NOT_PRINTABLE.sub(lambda match: _shown(match[0], False), text)


def one_line(text: str, room: int) -> str:
    """Words that a subject may have chosen, where they must neither begin a line nor fill the screen."""
    return printable(clipped(text, room)).replace("\n", "\\n")


def clipped(text: str, room: int) -> str:
    if len(text) <= room + 20:
        return text
    return f"{text[: room // 2]}⟨{len(text) - room:,} more⟩{text[-room // 2 :]}"


def arguments(request: Json) -> Json:
    """With `bytes` fields decoded."""
    operation = operations.find(request.get("op", ""))
    return _decoded(request.get("args", {}), operation.args if operation else {})


def differences(finding: Finding) -> list[tuple[str, Any, Any]]:
    """Each place where the two answers differ: its path, and the two values. `...` stands for none."""
    expected, got = finding.expected, finding.got
    if finding.request:
        operation = operations.find(finding.request["op"])
        expected, got = (_answer(one, operation.ok if operation else {}) for one in (expected, got))
    if expected is None and got is None:
        return []
    if not (isinstance(expected, dict) and isinstance(got, dict)):
        return [("", expected, got)]
    return places(expected, got) or [("", expected, got)]


def places(expected: Json, got: Json) -> list[tuple[str, Any, Any]]:
    tree = DeepDiff(
        _opaque(expected),
        _opaque(got),
        view="tree",
        zip_ordered_iterables=True,
        threshold_to_diff_deeper=0,
        ignore_private_variables=False,
    )
    paths = [level.path(output_format="list") for levels in tree.values() for level in levels]
    found = [(".".join(visible(str(step)) for step in at), _at(expected, at), _at(got, at)) for at in paths]
    return sorted(found, key=lambda place: place[0])


class ErrorAnswer(str):
    """An error answer, as prose."""


def value(item: object, room: int) -> str:
    """One line. Long runs of a character are counted, and past `room` the middle is left out."""
    if isinstance(item, str | bytes):
        return f'"{_text(characters(item), room, of_bytes=isinstance(item, bytes))}"'
    if isinstance(item, dict):
        text = "{" + ", ".join(f"{visible(str(key))}: {value(one, room)}" for key, one in item.items()) + "}"
    elif isinstance(item, list):
        text = "[" + ", ".join(value(one, room) for one in item) + "]"
    else:
        return "absent" if item is ... else json.dumps(item)
    return text if len(text) <= 2 * room else f"{text[:room]}⟨{len(text) - 2 * room} more⟩{text[-room:]}"


def lines(finding: Finding, *, sides: tuple[str, str]) -> Iterator[str]:
    """A finding's input and both answers, long texts from just before their first difference."""
    width = max(map(len, (*sides, "input")))
    if finding.request:
        yield f"{'input':{width}}  {finding.request['op']}"
        for name, item in arguments(finding.request).items():
            yield f"{'':{width}}    {visible(name)} = {value(item, ROOM)}"
    differing = differences(finding)
    for path, *pair in differing[:MOST_DIFFERENCES]:
        for side, said in zip(sides, _pair(*pair, room=ROOM), strict=True):
            said = said.replace("\n", "\n" + " " * (width + 4))
            yield f"{side:{width}}  {path} = {said}" if path else f"{side:{width}}  {said}"
    if len(differing) > MOST_DIFFERENCES:
        yield f"and {len(differing) - MOST_DIFFERENCES} more differences"


def common_start(a: Any, b: Any) -> int:
    """How many items two sequences share at their start."""
    return next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))


def are_texts(a: object, b: object) -> bool:
    return type(a) is type(b) and type(a) in (str, bytes)


def _pair(expected: Any, got: Any, *, room: int) -> list[str]:
    if not are_texts(expected, got):
        return [one if isinstance(one, ErrorAnswer) else value(one, room) for one in (expected, got)]
    texts = characters(expected), characters(got)
    skip = max(0, common_start(*texts) - 40) if max(map(len, texts)) > room else 0
    skipped = f"⟨{skip} equal⟩" if skip else ""
    return [f'{skipped}"{_text(text[skip:], room, of_bytes=isinstance(got, bytes))}"' for text in texts]


def _text(text: str, room: int, *, of_bytes: bool) -> str:
    text = _RUN.sub(lambda run: f"{run[1]}⟨×{len(run[0])}⟩", text)
    if len(text) > room:
        text = f"{text[: room // 2]}⟨{len(text) - room} more⟩{text[-room // 2 :]}"
    return escaped(text, of_bytes=of_bytes)


def _shown(character: str, of_bytes: bool) -> str:
    code = ord(character)
    if character in _NAMED:
        return _NAMED[character]
    if of_bytes and 0xDC80 <= code <= 0xDCFF:
        return f"\\x{code - 0xDC00:02x}"
    if unicodedata.category(character)[0] in "LNPS" and character not in _BLANK_LETTERS:
        return character
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def _answer(answer: Json, schemas: Mapping[str, Json]) -> Json | ErrorAnswer:
    if "error" not in answer:
        return _decoded(answer["ok"], schemas)
    kind, message = answer["error"]["kind"], answer["error"]["message"].strip()
    return ErrorAnswer(f"error `{one_line(kind, 100)}`" + printable(clipped(message and f": {message}", LONGEST_ERROR)))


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
