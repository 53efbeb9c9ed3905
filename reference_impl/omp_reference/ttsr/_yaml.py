"""YAML as Bun reads it: version 1.2 with the core schema, on top of PyYAML, which implements 1.1.

Answers to Bun's `YAML.parse`, as `parseYamlRecord` calls it in `frontmatter.ts` of omp's package pi-utils. A plain
value is a string unless it is null, true, false or a number, so `yes` and `2024-01-01` are strings.

What matters to a rule is which values are strings and which documents are refused, since a refusal sends omp
to its line-by-line fallback. No number is ever used, so each is read as 0.
"""

import itertools
import re
from collections.abc import Iterator
from typing import Any

import yaml

from omp_reference import _js
from omp_reference.ttsr._yaml_tokens import BunLoader

_CORE_SCHEMA = [
    ({"null"}, re.compile("~|null|Null|NULL|"), None),
    ({"bool"}, re.compile("true|True|TRUE"), True),
    ({"bool"}, re.compile("false|False|FALSE"), False),
    (
        {"int", "float"},
        re.compile(r"[-+]?(?:0x[0-9a-fA-F]+|0o[0-7]+|\.(?:inf|Inf|INF))|\.(?:nan|NaN|NAN)"),
        0,
    ),
    ({"int", "float"}, re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"), 0),
]
_DOCUMENT_END = re.compile(r"^\.\.\.(?:[ \t]+#.*|[ \t]*)$", re.MULTILINE)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_yaml(text: str) -> object:
    """The value of a document, or a list for several. Raises ValueError where Bun refuses the text."""
    try:
        first, *rest = _DOCUMENT_END.split(_js.well_formed(text).removeprefix("\ufeff"))
        documents = (_documents(first) or [None]) + [document for part in rest for document in _documents(part)]
    except (yaml.YAMLError, RecursionError, OverflowError) as error:
        raise ValueError(str(error)) from None
    return documents if len(documents) > 1 else documents[0]


def _documents(text: str) -> list[object]:
    events = yaml.parse(text, BunLoader)
    anchored: dict[str, object] = {}
    return [_value(next(events), events, anchored) for event in events if isinstance(event, yaml.DocumentStartEvent)]


def _value(event: Any, events: Iterator[yaml.Event], anchored: dict[str, object]) -> object:
    """The value that begins with this event."""
    if isinstance(event, yaml.AliasEvent):
        if event.anchor not in anchored:
            raise ValueError(f"no anchor is named {event.anchor}")
        return anchored[event.anchor]
    if isinstance(event, yaml.ScalarEvent):
        value = _scalar(event)
    else:
        inside = itertools.takewhile(lambda one: not isinstance(one, yaml.CollectionEndEvent), events)
        children = [_value(child, events, anchored) for child in inside]
        value = children if isinstance(event, yaml.SequenceStartEvent) else _mapping(children)
    if event.anchor:
        anchored[event.anchor] = value
    return value


def _scalar(event: yaml.ScalarEvent) -> object:
    if event.style:
        text = _js.joined(event.value)
        if _LONE_SURROGATE.search(text):
            raise ValueError("an escape names half a character")
        return text
    tag = event.tag and event.tag.lstrip("!")  # Bun reads `!int` as `!!int`.
    for tags, form, value in _CORE_SCHEMA:
        if (tag is None or tag in tags) and form.fullmatch(event.value):
            return value
    return event.value if event.value or tag in ("", "str") else None


def _mapping(children: list[object]) -> dict[str, object]:
    """Keys and values in turn, as a dict. The last of a repeated key wins; `<<` fills in the missing."""
    mapping: dict[str, object] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if key == "<<" and isinstance(value, dict | list):
            for merged in value if isinstance(value, list) else [value]:
                if isinstance(merged, dict):
                    mapping |= {name: item for name, item in merged.items() if name not in mapping}
        elif isinstance(key, str):
            mapping[key] = value
    return mapping
