"""From the rows of one section to its hunks.

A row that starts with `+` belongs to the open body. Any other row is a hunk header if it can be read as one. The
grammar is lenient in one direction: a row that is no valid header is content if a body is open, and refused if none
is, unless it is a comment, a range without its verb, or a line or notice copied from a read.

Upstream: pi-edit's modes/hashline/tokenizer.rs (`classifyLine` in omp 17) and `parse_patch` in parser.rs beside it.
"""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from . import _body
from ._hunks import Action, Edit, Hunk, Place
from ._refusal import Refusal
from ._sections import Row, is_header, unquoted
from ._text import SPACE, S

MAX_RANGE = 100_000
_MAX_NUMBER = 2**32 - 1

_N = "[1-9][0-9]{0,9}+(?![0-9])"
_TO = f"[{SPACE}.=…-]"
_HUNK = re.compile(
    rf"""(?P<verb>PUT|CUT) {S}++
    (?: (?P<end> >{S}*+\$ )
      | (?P<side>[<>]) {S}*+ (?P<line>{_N}) (?P<gap_star>\*)?
      | (?P<first>{_N}) {_TO}*+ (?: (?P<last>{_N}) | (?P<star>\*) )? )
    {S}*+ (?: @(?P<register>[A-Za-z0-9_-]{{1,64}}) )? {S}*+ (?P<colon>:)?""",
    re.VERBOSE,
)
_MOVE = re.compile(rf"MV(?={S}|:){S}*+(.+)")
_VERBLESS_RANGE = re.compile(rf"{_TO}*+\+?0*+({_N}){_TO}++\+?0*+({_N}){_TO}*+:{S}*+")
_READ_LINE = re.compile(rf"{S}*+({_N})[:|](.*)")

# Rows of other patch formats, and headers that lost their verb. Never content.
_FOREIGN = re.compile(
    rf"{S}*+(?:@@|\*\*\* (?:(?:Update|Add|Delete) File|Move to):"
    rf"|[0-9]++[ \t\f\r]*+\Z|[0-9]++{S}++[0-9]++{S}*+:*+\Z)"
)
_DOTS = r"(?:…|\.\.\.)"
# What `read` prints in place of lines that it leaves out.
_READ_NOTICE = re.compile(
    rf"""{_DOTS}\Z | [1-9]\d*+{S}*+-{S}*+[1-9]\d*+:.*{_DOTS}
    | \[(?=.*\]\Z) (?: (?=Showing[ ]) (?=.*(?:[ ]line|lines[ ]|bytes[ ])) .*[ ](?:of[ ]|elided)
                    | (?=More[ ]lines[ ]in[ ]|\+?[0-9]++[ ]more[ ]line) (?=.*[ ]in[ ]) (?=.*\.[ ]Use[ ])
                      .*[ ]to[ ]continue\]\Z
                    | {_DOTS} (?=.*ln[ ]elided;) .*re-read[ ]needed[ ]ranges
                    | (?=Line[ ]) (?=.*[ ]exceeds[ ]) .*[ ]limit\. )""",
    re.VERBOSE,
)


@dataclass
class Script:
    """What a section asks for."""

    hunks: list[Hunk] = field(default_factory=list)
    remove: bool = False
    move_to: str | None = None


def parse(rows: list[Row]) -> Script:
    reader = _Reader()
    for number, text in rows:
        reader.read(number, text)
    return reader.finish()


class _Reader:
    def __init__(self) -> None:
        self._script = Script()
        self._open: Hunk | None = None
        self._body: list[_body.BodyRow] = []
        self._comment: int | None = None
        """The row of a comment that still waits for the header that makes it one."""
        self._read_lines: set[int] = set()

    def read(self, number: int, text: str) -> None:
        trimmed = text.strip(SPACE)
        if text.startswith("+"):
            self._add(_body.BodyRow(number, text[1:], marked=True))
        elif self._header(number, trimmed):
            self._comment = None
        elif self._open is None and trimmed.startswith("#"):
            self._comment = number
        else:
            self._reject_comment()
            self._unmarked(number, text, trimmed)

    def finish(self) -> Script:
        self._reject_comment()
        self._close()
        if self._script.remove and self._script.hunks:
            raise Refusal("conflict", "REM removes the whole file, so it goes with no other hunk")
        return replace(self._script, hunks=_without_overlaps(self._script.hunks))

    @property
    def _has_file_hunk(self) -> bool:
        return self._script.remove or self._script.move_to is not None

    def _header(self, number: int, text: str) -> bool:
        if hunk := _line_hunk(number, text):
            self._close()
            self._open = hunk
            return True
        target = _move_target(text)
        if target is None and text != "REM":
            return False
        if self._has_file_hunk:
            raise Refusal("conflict", f"row {number}: a file takes one REM or MV")
        self._close()
        self._script.remove, self._script.move_to = target is None, target
        return True

    def _unmarked(self, number: int, text: str, trimmed: str) -> None:
        if is_header(text.rstrip(SPACE)):  # Only `[*** Begin Patch …]` gets this far.
            self._close()
            return
        if self._open is None and _READ_NOTICE.match(trimmed):
            return
        if _FOREIGN.match(text):
            raise Refusal("syntax", f"row {number}: not a Hashline header; they look like PUT 2.=3:")
        if text and self._has_file_hunk:
            raise Refusal("syntax", f"row {number}: after REM or MV, every body row needs its +")
        if self._open or not trimmed:
            self._add(_body.BodyRow(number, text, marked=False))
        elif (match := _VERBLESS_RANGE.fullmatch(text)) and _fit(*match.groups()):
            self._open = Hunk(number, Action.WRITE, _range(number, int(match[1]), int(match[2])))
        elif (match := _READ_LINE.fullmatch(text)) and _fit(match[1]):
            self._overwrite(number, int(match[1]), match[2])
        else:
            raise Refusal("syntax", f"row {number}: expected PUT, CUT, REM or MV")

    def _overwrite(self, number: int, line: int, text: str) -> None:
        """`2:text`, as `read` shows a line, replaces that line."""
        if line in self._read_lines:
            raise Refusal("conflict", f"row {number}: line {line} is given twice")
        self._read_lines.add(line)
        self._script.hunks.append(Hunk(number, Action.WRITE, Edit(Place.RANGE, line, line, [text])))

    def _add(self, row: _body.BodyRow) -> None:
        if self._open and self._open.action is Action.WRITE:
            self._body.append(row)
        elif not row.is_gap:
            raise Refusal("syntax", f"row {row.number}: a body needs a PUT header that ends in a colon")

    def _close(self) -> None:
        hunk, rows = self._open, _body.content(self._body)
        self._open, self._body = None, []
        if hunk is None:
            return
        if hunk.action is Action.WRITE and hunk.edit.place is not Place.RANGE and not rows:
            raise Refusal("syntax", f"row {hunk.row}: nothing to insert")
        self._script.hunks.append(replace(hunk, edit=replace(hunk.edit, rows=rows)))

    def _reject_comment(self) -> None:
        if self._comment is not None:
            raise Refusal("syntax", f"row {self._comment}: a comment goes directly above a hunk header")


def _line_hunk(number: int, text: str) -> Hunk | None:
    match = _HUNK.fullmatch(text)
    if not match or not _fit(*match.group("line", "first", "last")):
        return None
    if match["first"]:
        edit = _range(number, int(match["first"]), int(match["last"] or match["first"]))
    elif match["verb"] == "CUT":
        return None
    elif match["end"]:
        edit = Edit(Place.END)
    elif match["side"] == "<" and match["line"] == "1":
        edit = Edit(Place.START)
    else:
        line = int(match["line"])
        edit = Edit(Place.AFTER if match["side"] == ">" else Place.BEFORE, line, line)

    register = match["register"]
    action = Action.CUT if match["verb"] == "CUT" else Action.WRITE if match["colon"] else Action.PASTE
    if register and match["colon"]:
        raise Refusal("syntax", f"row {number}: a header with a register takes no colon")
    if action is Action.PASTE and edit.place is Place.RANGE and not register:
        raise Refusal("syntax", f"row {number}: PUT over lines needs a colon and a body, or a @register")
    block = bool(match["star"] or (match["gap_star"] and edit.place is Place.AFTER))
    return Hunk(number, action, edit, block, register)


def _fit(*numbers: str | None) -> bool:
    """A number past 32 bits is no number to omp, so its row is no header."""
    return all(int(number) <= _MAX_NUMBER for number in numbers if number)


def _range(number: int, first: int, last: int) -> Edit:
    if last < first:
        raise Refusal("syntax", f"row {number}: the range ends at {last}, before its start at {first}")
    if last - first >= MAX_RANGE:
        raise Refusal("too_large", f"row {number}: a range holds at most {MAX_RANGE:,} lines")
    return Edit(Place.RANGE, first, last)


def _move_target(text: str) -> str | None:
    match = _MOVE.fullmatch(text)
    if not match:
        return None
    target = unquoted(match[1])
    unclosed = target == match[1] and target[0] in "\"'"
    return None if unclosed or not target else target


def _without_overlaps(hunks: list[Hunk]) -> list[Hunk]:
    """Ranges may not share a line, but a body is superseded by a later hunk on exactly its range.

    Blocks are not known yet, and omp never checks them.
    """
    latest: dict[tuple[int, int], Hunk] = {}
    superseded = set()
    for hunk in hunks:
        if hunk.edit.place is Place.RANGE and not hunk.block:
            span = hunk.edit.first, hunk.edit.last
            if earlier := latest.get(span):
                if earlier.action is not Action.WRITE:
                    raise _overlap(earlier, hunk)
                superseded.add(earlier.row)
            latest[span] = hunk
    for upper, lower in pairwise(sorted(latest)):
        if lower[0] <= upper[1]:
            raise _overlap(latest[upper], latest[lower])
    return [hunk for hunk in hunks if hunk.row not in superseded]


def _overlap(upper: Hunk, lower: Hunk) -> Refusal:
    return Refusal("conflict", f"rows {upper.row} and {lower.row} both change line {lower.edit.first}")
