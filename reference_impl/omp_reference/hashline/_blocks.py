"""Turning `N*` into line numbers.

The block of line N is the largest syntax node that starts with the line's first character that is not a space or a
tab. `PUT N*` and `CUT N*` name its lines, and `PUT >N*` names the gap below its last line. A block of one line is
refused. Where no block starts, or the block holds a syntax error, `>N*` means `>N` and the other forms are refused.

Upstream: `resolve_block_edits` in pi-edit's modes/hashline/block.rs.
"""

from dataclasses import replace

from ._hunks import Hunk, Place
from ._refusal import Refusal
from ._source import Source


def resolve(hunk: Hunk, source: Source) -> Hunk:
    if not hunk.block:
        return hunk
    edit = hunk.edit
    span = source.outermost(edit.first)
    if span is None or span.broken:
        if edit.place is Place.AFTER:
            return replace(hunk, block=False)
        cause = "no block that parses starts there" if source.language else "this file type has no grammar"
        raise Refusal("no_block", f"row {hunk.row}: cannot use {edit.first}*: {cause}; give a range")
    if span.first == span.last:
        raise Refusal("no_block", f"row {hunk.row}: line {edit.first} stands alone; drop the *")
    if edit.place is Place.AFTER:
        edit = replace(edit, first=span.last, last=span.last, opener=span.first)
    else:
        edit = replace(edit, last=span.last)
    return replace(hunk, edit=edit, block=False)
