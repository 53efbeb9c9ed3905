"""YAML as Bun reads it: version 1.2 with the core schema, on top of PyYAML, which implements 1.1.

What matters to a rule is which values are strings and which documents are refused, since a refusal sends omp
to its line-by-line fallback. No number is ever used, so each is read as 0.
"""

# mypy: allow-untyped-calls

import re
from collections.abc import Iterator
from typing import Any

import yaml

from omp_reference import _js

_CORE_SCHEMA = [
    ({"!!null"}, re.compile("~|null|Null|NULL|"), None),
    ({"!!bool"}, re.compile("true|True|TRUE"), True),
    ({"!!bool"}, re.compile("false|False|FALSE"), False),
    (
        {"!!int", "!!float"},
        re.compile(r"[-+]?(?:0x[0-9a-fA-F]+|0o[0-7]+|\.(?:inf|Inf|INF))|\.(?:nan|NaN|NAN)"),
        0,
    ),
    ({"!!int", "!!float"}, re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"), 0),
]
_ANCHOR = re.compile(r"[&*][^\0 \t\n,\[\]{}]+")
_URI = r"(?:[-0-9A-Za-z#;/?:@&=+$_.~*'()]|%[0-9a-fA-F]{2})"
_TAG = re.compile(rf"!(?:<(?:{_URI}|[!,\[\]])+>|!{_URI}+|[-0-9A-Za-z]{_URI}*|)")
_DOCUMENT_END = re.compile(r"^\.\.\.(?:[ \t]+#.*|[ \t]*)$", re.MULTILINE)
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_BLANK = "\0 \t\n"


def parse_yaml(text: str) -> object:
    """The value of a document, or a list for several. Raises ValueError where Bun refuses the text."""
    try:
        parts = _DOCUMENT_END.split(_js.well_formed(text).removeprefix("\ufeff"))
        documents = [document for part in parts[:-1] for document in list(_Reader(part).documents()) or [None]]
        documents += _Reader(parts[-1]).documents()
    except (yaml.YAMLError, RecursionError, OverflowError) as error:
        raise ValueError(str(error)) from None
    return documents if len(documents) > 1 else next(iter(documents), None)


class _Reader(yaml.BaseLoader):
    """PyYAML's scanner and parser, with the places where 1.2 differs overridden."""

    def documents(self) -> Iterator[object]:
        self._anchored: dict[str, object] = {}
        for event in iter(self.get_event, None):
            if isinstance(event, yaml.DocumentStartEvent):
                yield self._value()

    # Values

    def _value(self) -> object:
        event: Any = self.get_event()
        value: object
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchored:
                raise ValueError(f"no anchor is named {event.anchor}")
            return self._anchored[event.anchor]
        if isinstance(event, yaml.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._children()
        else:
            value = _mapping(self._children())
        if event.anchor:
            self._anchored[event.anchor] = value
        return value

    def _children(self) -> list[object]:
        children = []
        while not self.check_event(yaml.CollectionEndEvent):
            children.append(self._value())
        self.get_event()
        return children

    def parse_block_mapping_key(self) -> Any:
        if not self.check_token(yaml.ValueToken):
            return super().parse_block_mapping_key()
        self.state = self.parse_block_mapping_value  # The key may be empty.
        return self.process_empty_scalar(self.get_mark())

    # Characters

    def check_printable(self, data: str) -> None:
        if "\0" in data:
            raise ValueError("YAML cannot hold a NUL")

    def peek(self, index: int = 0) -> str:
        """The scanner decides by `peek` and copies by `prefix`, so a character can pass for a letter."""
        char: str = self.buffer[self.pointer + index]
        if char in "\x85\u2028\u2029" or (char == "?" and self.buffer[self.pointer + index + 1] not in _BLANK):
            return "é"
        return " " if char == "\t" else char

    def forward(self, length: int = 1) -> None:
        passed = self.prefix(length)
        self.pointer += length
        self.index += length
        self.line += passed.count("\n")
        self.column = length - 1 - passed.rfind("\n") if "\n" in passed else self.column + length

    # Tokens

    def scan_to_next_token(self) -> None:
        if self.peek() == "#" and self.column and self.peek(-1) not in _BLANK:
            raise ValueError("a comment needs a space before it")
        line = self.line
        super().scan_to_next_token()
        if self.flow_level and self.line > line and self.peek() not in "]},":
            self._require_indent()

    def scan_flow_scalar_breaks(self, double: bool, start_mark: yaml.Mark) -> list[str]:
        breaks: list[str] = super().scan_flow_scalar_breaks(double, start_mark)
        self._require_indent()
        return breaks

    def _require_indent(self) -> None:
        if self.column <= self.indent:
            raise ValueError("a value that goes on in the next line must be indented")

    def check_value(self) -> bool:
        after_json_key = self.flow_level and self.peek(-1) in "\"']}"
        return bool(after_json_key) or self.peek(1) in _BLANK + (",[]{}" if self.flow_level else "")

    def check_plain(self) -> bool:
        if self.peek() == "-":
            return not (self.flow_level and self.peek(1) in ",[]{}")
        return self.peek() in ",:" or bool(super().check_plain())

    def fetch_flow_entry(self) -> None:
        if self.flow_level:
            super().fetch_flow_entry()
        else:
            self.fetch_plain()

    def fetch_block_scalar(self, style: str) -> None:
        self._require_indent()
        super().fetch_block_scalar(style)

    def scan_anchor(self, TokenClass: Any) -> Any:
        start = self.get_mark()
        return TokenClass(self._take(_ANCHOR)[1:], start, self.get_mark())

    def scan_tag(self) -> yaml.TagToken:
        start = self.get_mark()
        return yaml.TagToken((None, self._take(_TAG)), start, self.get_mark())

    def _take(self, form: re.Pattern[str]) -> str:
        match = form.match(self.buffer, self.pointer)
        ends = _BLANK + (",]}" if self.flow_level else "")
        if not match or not (self.peek(len(match[0])) in ends or re.match("!.", match[0])):
            raise ValueError(f"nothing that YAML knows starts with this {self.peek()}")
        self.forward(len(match[0]))
        return match[0]


def _scalar(event: yaml.ScalarEvent) -> object:
    if event.style:
        text = _js.joined(event.value)
        if _LONE_SURROGATE.search(text):
            raise ValueError("an escape names half a character")
        return text
    for tags, form, value in _CORE_SCHEMA:
        if (event.tag is None or event.tag in tags) and form.fullmatch(event.value):
            return value
    return event.value if event.value or event.tag in ("!", "!!str") else None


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
