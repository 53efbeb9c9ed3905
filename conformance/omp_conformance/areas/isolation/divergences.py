"""Where the reference knowingly does not follow omp. Reasons: divergences.yaml."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from omp_conformance.protocol.messages import Answer, Json, Request

_TREES = "committed", "staged", "unstaged", "child", "meanwhile"
_NOT_SHOWN = (
    *("not", "if", "then", "else", "contains", "propertyNames"),
    *("dependentSchemas", "unevaluatedProperties", "unevaluatedItems"),
)


def _file_and_folder(request: Request, got: Answer, expected: Answer) -> bool:
    if request.op != "isolation.merge" or not got.ok:
        return False
    paths = {path for tree in _TREES for path in request.args[tree]}
    gave_up = expected.ok is None or (expected.ok["outcome"], expected.ok["copy"]) == ("conflict", got.ok["copy"])
    return gave_up and any(other.startswith(f"{path}/") for path in paths for other in paths)


def _quote_in_name(request: Request, got: Answer, expected: Answer) -> bool:
    if request.op != "isolation.merge" or not got.ok:
        return False
    moved = [tree for tree in _TREES if tree not in ("committed", "meanwhile")]
    return any(re.search(r'^"|"$|[\\\t\n]', path) for tree in moved for path in request.args[tree])


def _entries(request: Request, got: Answer) -> list[tuple[str, object]]:
    """Of a merge that the reference could do."""
    if request.op != "isolation.merge" or not got.ok:
        return []
    return [pair for tree in _TREES for pair in request.args[tree].items()]


def _space_in_name(request: Request, got: Answer, expected: Answer) -> bool:
    """Only a change without hunks leaves the name to the header: a new mode, no text, or binary."""
    return any(
        " " in path and (isinstance(entry, dict) or entry == "" or "\0" in str(entry))
        for path, entry in _entries(request, got)
    )


def _text_not_utf_8(request: Request, got: Answer, expected: Answer) -> bool:
    texts = [entry.get("executable") if isinstance(entry, dict) else entry for _, entry in _entries(request, got)]
    files = [text.encode("latin-1") for text in texts if isinstance(text, str) and "\0" not in text]
    return any(file.decode(errors="ignore").encode() != file for file in files)


def _replaced_link(request: Request, got: Answer, expected: Answer) -> bool:
    entries = _entries(request, got)
    links = [(path, entry) for path, entry in entries if isinstance(entry, dict) and "link" in entry]
    return any(path == name and entry not in (link, None) for name, link in links for path, entry in entries)


def _attributes(request: Request, got: Answer, expected: Answer) -> bool:
    return any(path.rpartition("/")[2] == ".gitattributes" for path, _ in _entries(request, got))


def _shared_section(request: Request, got: Answer, expected: Answer) -> bool:
    if request.op != "isolation.yield" or not (got.ok and expected.ok) or got.ok["accepted"] != expected.ok["accepted"]:
        return False
    calls = [call for call, taken in zip(request.args["calls"], got.ok["accepted"], strict=False) if taken]
    sections = [call for call in calls if isinstance(call.get("type"), list)]
    uses = Counter(label.strip() for call in sections for label in call["type"])
    return any(
        call["type"][1:]
        and json.dumps(call.get("data")).startswith(("[", '"['))
        and any(uses[label.strip()] > 1 for label in call["type"])
        for call in sections
    )


def _schema(request: Request) -> object:
    schema = request.args["schema"]
    return json.loads(schema) if isinstance(schema, str) else schema


def _objects(value: object) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _objects(inner)


def _proto_field(request: Request, got: Answer, expected: Answer) -> bool:
    if request.op != "isolation.yield" or not got.ok:
        return False
    kinds = [call.get("type") for call in request.args["calls"] if isinstance(call, dict)]
    labels = [str(label).strip() for kind in kinds if isinstance(kind, list) for label in kind]
    return "__proto__" in labels or any(
        "__proto__" in part or part.get("discriminator") == "__proto__" for part in _objects(_schema(request))
    )


def _dropped_reference(request: Request, got: Answer, expected: Answer) -> bool:
    if request.op != "isolation.yield" or not (got.ok and expected.ok):
        return False
    parts = list(_objects(_schema(request)))
    dropped = any("$ref" in inner for part in parts for word in _NOT_SHOWN for inner in _objects(part.get(word)))
    inlined = any(len(part) > 1 and re.match(r"#/(?!\$defs/)", str(part.get("$ref"))) for part in parts)
    return got.ok["accepted"] != expected.ok["accepted"] and (dropped or inlined)


DIVERGENCES = {
    "file-and-folder": _file_and_folder,
    "quote-in-name": _quote_in_name,
    "space-in-name": _space_in_name,
    "text-not-utf-8": _text_not_utf_8,
    "replaced-link": _replaced_link,
    "attributes": _attributes,
    "shared-section": _shared_section,
    "proto-field": _proto_field,
    "dropped-reference": _dropped_reference,
}
