"""The places where Bun's YAML 1.2 splits a text into other tokens than PyYAML's 1.1 does.

In Bun a tab is a blank, U+0085 and U+2028 end no line, and every character but NUL may be written. A plain value
may begin with `,`, `:` or `?`. A key may be empty or of any length, and in braces it may span lines. Anchors and tags
may hold more characters. A comment needs a space before it, and a value that goes on in the next line must be indented.

PyYAML has no public way to change its scanner, so this module, and no other, overrides its inner methods.
pyproject.toml caps the version for that reason, and tests/ttsr/test_yaml.py shows that each override still applies.
"""

# mypy: allow-untyped-calls

import re
from typing import Any

import yaml

_ANCHOR = re.compile(r"[&*][^\0 \t\n,\[\]{}]+")
_URI = r"(?:[-0-9A-Za-z#;/?:@&=+$_.~*'()]|%[0-9a-fA-F]{2})"
_TAG = re.compile(rf"!(?:<(?:{_URI}|[!,\[\]])+>|!{_URI}+|[-0-9A-Za-z]{_URI}*|)")
_UNINDENTED_BLOCK = re.compile(r".(?![-+]?[1-9]).*\n+[^ \n]")
_REST_OF_LINE = re.compile(r"[ \t]*+(?![\0\n#])")
_EXPLICIT_KEY = re.compile(r"(?:[ \t\n]|#.*)*+\?[\0 \t\n]")
_BLANK = "\0 \t\n"
_DEEPEST = 300
"""For each token, PyYAML looks at every bracket that is open."""
_PASSES_FOR = dict.fromkeys("?\x85\u2028\u2029", "é") | {"\t": " "}


class BunLoader(yaml.BaseLoader):
    def __init__(self, stream: str) -> None:
        super().__init__(stream)
        self._in_braces: dict[int, bool] = {}
        """For each depth of brackets and braces, which of the two was opened last."""
        self._flow_began_in = 0

    # Parsing

    def parse_block_mapping_key(self) -> Any:
        if not self.check_token(yaml.ValueToken):
            return super().parse_block_mapping_key()
        self.state = self._parse_value_of_empty_key
        return self.process_empty_scalar(self.get_mark())

    def _parse_value_of_empty_key(self) -> Any:
        colon: Any = self.peek_token()
        event = self.parse_block_mapping_value()
        if getattr(event, "flow_style", None) is False and event.end_mark.line == colon.end_mark.line:
            raise ValueError("a block cannot begin on the line of its key")
        return event

    # Characters

    def check_printable(self, data: str) -> None:
        if "\0" in data:
            raise ValueError("YAML cannot hold a NUL")

    def peek(self, index: int = 0) -> str:
        """The scanner decides by `peek` and copies by `prefix`, so a character can pass for a letter."""
        char: str = self.buffer[self.pointer + index]
        return _PASSES_FOR.get(char, char)

    def forward(self, length: int = 1) -> None:
        passed = self.prefix(length)
        self.pointer += length
        self.index += length
        self.line += passed.count("\n")
        self.column = length - 1 - passed.rfind("\n") if "\n" in passed else self.column + length

    # Tokens

    def stale_possible_simple_keys(self) -> None:
        for depth, key in self.possible_simple_keys.items():
            key.index = self.index  # PyYAML gives up on a key that began over 1024 characters ago.
            if self._in_braces.get(depth):
                key.line = self.line
        self._admit_key_without_colon()
        super().stale_possible_simple_keys()

    def _admit_key_without_colon(self) -> None:
        """Bun allows one before a `?` in a later line."""
        key = self.possible_simple_keys.get(0)
        if not (key and key.required and key.line < self.line and _EXPLICIT_KEY.match(self.buffer, self.pointer)):
            return
        last = self.tokens[-1]
        if last.end_mark.line == key.line and not isinstance(last, yaml.TagToken | yaml.AnchorToken):
            del self.possible_simple_keys[0]
            self.tokens.insert(key.token_number - self.tokens_taken, yaml.KeyToken(key.mark, key.mark))

    def scan_to_next_token(self) -> None:
        if self.peek() == "#" and self.column and self.peek(-1) not in _BLANK:
            raise ValueError("a comment needs a space before it")
        line, after_scalar = self.line, self.peek(-1) in "\"' \n"  # A plain one takes the blanks after it.
        super().scan_to_next_token()
        self._require_indent_in_flow(line, but="]}," if after_scalar else "]}")

    def scan_plain_spaces(self, indent: int, start_mark: yaml.Mark) -> Any:
        line = self.line
        spaces = super().scan_plain_spaces(indent, start_mark)
        self._require_indent_in_flow(line, but="]},#")
        if self.flow_level:
            self.allow_simple_key = False  # There only a bracket or a comma begins an entry.
        return spaces

    def scan_flow_scalar_breaks(self, double: bool, start_mark: yaml.Mark) -> list[str]:
        breaks: list[str] = super().scan_flow_scalar_breaks(double, start_mark)
        self._require_indent()
        return breaks

    def _require_indent_in_flow(self, last_line: int, but: str) -> None:
        if self.flow_level and self.line > last_line and self.peek() not in but:
            self._require_indent()

    def _require_indent(self) -> None:
        if self.column <= self.indent:
            raise ValueError("a value that goes on in the next line must be indented")

    def check_value(self) -> bool:
        after_json_key = self.flow_level and self.peek(-1) in "\"']}"
        return bool(after_json_key) or self._stands_alone()

    def _stands_alone(self) -> bool:
        return self.peek(1) in _BLANK + (",[]{}" if self.flow_level else "")

    def check_plain(self) -> bool:
        if self.peek() == "-":
            return not self._stands_alone()
        return self.peek() in ",:" or bool(super().check_plain())

    def fetch_plain(self) -> None:
        if self.prefix() == "?" and self._stands_alone():
            self.fetch_key()
        else:
            super().fetch_plain()

    def fetch_flow_collection_start(self, TokenClass: Any) -> None:
        super().fetch_flow_collection_start(TokenClass)
        if self.flow_level > _DEEPEST:
            raise ValueError(f"brackets nest over {_DEEPEST} deep")
        self._in_braces[self.flow_level] = TokenClass is yaml.FlowMappingStartToken
        if self.flow_level == 1:
            self._flow_began_in = self.line

    def fetch_flow_collection_end(self, TokenClass: Any) -> None:
        """After brackets that span lines, the rest of the last line counts as a line of its own."""
        super().fetch_flow_collection_end(TokenClass)
        rest = _REST_OF_LINE.match(self.buffer, self.pointer)
        if rest and not self.flow_level and self.line > self._flow_began_in:
            line = self.buffer[self.pointer - self.column : self.pointer]
            indent = line.removesuffix(line.lstrip(" "))
            self.buffer = f"{self.buffer[: self.pointer]}\n{indent}{self.buffer[rest.end() :]}"

    def fetch_flow_entry(self) -> None:
        if self.flow_level:
            super().fetch_flow_entry()
        else:
            self.fetch_plain()

    def fetch_value(self) -> None:
        if self.flow_level and self.allow_simple_key:
            self.save_possible_simple_key()  # An empty one.
        super().fetch_value()

    def fetch_block_scalar(self, style: str) -> None:
        self._require_indent()
        if self.indent < 0 and _UNINDENTED_BLOCK.match(self.buffer, self.pointer):  # Outside any key, that is allowed.
            self.buffer = self.buffer[: self.pointer] + self.buffer[self.pointer :].replace("\n", "\n ")
        super().fetch_block_scalar(style)

    def scan_anchor(self, TokenClass: Any) -> Any:
        start = self.get_mark()
        return TokenClass(self._take(_ANCHOR)[1:], start, self.get_mark())

    def scan_tag(self) -> yaml.TagToken:
        start = self.get_mark()
        return yaml.TagToken((None, self._take(_TAG)), start, self.get_mark())

    def _take(self, form: re.Pattern[str]) -> str:
        match = form.match(self.buffer, self.pointer)
        ends = _BLANK + (",]}" if self.flow_level and match and match[0] != "!" else "")
        if not match or not (self.peek(len(match[0])) in ends or re.match("![^!]", match[0])):
            raise ValueError(f"nothing that YAML knows starts with this {self.peek()}")
        self.forward(len(match[0]))
        return match[0]
