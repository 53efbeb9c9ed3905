"""Turning `N*` into line numbers."""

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
        cause = "no block that parses starts there" if source.grammar else "this file type has no grammar"
        raise Refusal("no_block", f"row {hunk.row}: cannot use {edit.first}*: {cause}; give a range")
    if span.first == span.last:
        raise Refusal("no_block", f"row {hunk.row}: line {edit.first} stands alone; drop the *")
    if edit.place is Place.AFTER:
        edit = replace(edit, first=span.last, last=span.last, opener=span.first)
    else:
        edit = replace(edit, last=span.last)
    return replace(hunk, edit=edit, block=False)
