"""The lenient front matter of a rule file.

Answers to `parseFrontmatter` in `frontmatter.ts` of omp's package pi-utils.

Line ends become LF, and HTML comments are cut from the whole file. If it then begins with `---`, the front matter
runs to the next line that does. It is read as YAML, with each tab as two spaces. If that fails, plain values that
hold `: ` are quoted and it is read again. If that fails too, each line of the form `key: value` is read alone and
all others are ignored. So no file is ever refused.
"""

import contextlib
import json
import re

from omp_reference import _js
from omp_reference.ttsr._yaml import parse_yaml

_SPACE = f"[{_js.WHITESPACE}]"
_REST_OF_LINE = f"[^{_js.LINE_TERMINATORS}]*"
_COMMENT = re.compile(r"<!--(?:.*?-->|(.*))", re.DOTALL)
_INDENTED_KEY = re.compile(rf"{_SPACE}*[A-Za-z_][-\w]*:{_SPACE}+", re.ASCII)
_FIELD = re.compile(rf"([-\w]+):{_SPACE}*+({_REST_OF_LINE})", re.ASCII)


def split_front_matter(markdown: str) -> tuple[dict[str, object], str]:
    """The fields, with kebab-case keys in camelCase, and the body. HTML comments are cut from both."""
    text = markdown.replace("\r\n", "\n").replace("\r", "\n")
    text = _js.joined(_COMMENT.sub(lambda match: "" if match[1] is None else match[0], text))
    head, fence, body = text.partition("\n---")
    if not (fence and head.startswith("---")):
        return {}, text
    fields = _read_fields(_js.cut(head, 4))
    return {_camel_case(key): value for key, value in fields.items()}, _js.trim(body)


def _read_fields(head: str) -> dict[str, object]:
    lines = head.split("\n")
    for attempt in dict.fromkeys([head, "\n".join(map(_with_colons_quoted, lines))]):
        with contextlib.suppress(ValueError):
            document = parse_yaml(attempt.replace("\t", "  "))
            return document if isinstance(document, dict) else {}
    return {field[1]: _lone_value(_js.trim(field[2])) for field in map(_FIELD.fullmatch, lines) if field}


def _with_colons_quoted(line: str) -> str:
    """`key: a: b` is no YAML, but omp takes it to mean `key: "a: b"`."""
    key = _INDENTED_KEY.match(line)
    if not key:
        return line
    value = _js.trim_end(line[key.end() :])
    if ": " not in value or value[0] in "\"'[{|>!&*#" or not re.fullmatch(_REST_OF_LINE, value):
        return line
    return key[0] + json.dumps(value) + line[key.end() + len(value) :]


def _lone_value(text: str) -> object:
    """A value read without the rest of the document. It stays text unless it is a YAML scalar or list."""
    try:
        value = parse_yaml(text)
    except ValueError:
        return text
    return text if value is None or isinstance(value, dict) else value


def _camel_case(key: str) -> str:
    return re.sub("-([a-z])", lambda match: match[1].upper(), key)
