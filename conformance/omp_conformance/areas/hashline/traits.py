"""Names for what a shrunk Hashline input is about, the most telling first."""

import re

from omp_conformance.declarations import Trait

from . import anatomy, predicates
from .predicates import applying, in_hunk, in_patch, in_text, refused


def _any(op: str) -> predicates.Test:
    return lambda request: request.op == op


TRAITS = [
    Trait(
        "notebook",
        "A notebook is read, tagged and edited as the text of its cells, each under a `# %% [type] cell:N` line, "
        "and is written back as JSON indented by one space",
        predicates.in_notebook,
    ),
    Trait(
        "unnameable-file",
        "Outer blanks, quotes, a leading * and a label such as `Update File:` are no part of a header's path, "
        "and a path with # or an unmatched ] is refused",
        applying(predicates.names_in_vain),
    ),
    Trait(
        "byte-order-mark",
        "One leading BOM is left out of the tag and of line 1, and is put back when the file is written",
        in_text("\ufeff"),
    ),
    Trait(
        "lone-carriage-return",
        "A CR without an LF ends a line too, in the tag and in line numbers, and is written back as a full line end",
        in_text("\r(?!\n)"),
    ),
    Trait(
        "crlf",
        "CRLF counts as LF in the tag; if the file's first line end is CRLF every line is written with it, else none",
        in_text("\r\n"),
    ),
    Trait(
        "patch-line-ends",
        "The patch's own BOM, and the CRs at the ends of its rows, are dropped",
        in_patch("\r|\\A\ufeff"),
    ),
    Trait(
        "other-line-breaks",
        "Only LF and CR end a line: form feed, VT, U+001C, U+0085 and U+2028 are text, and count in the tag",
        in_text("[\v\f\x1c-\x1e\x85\u2028\u2029]"),
    ),
    Trait(
        "non-ascii",
        "The tag hashes UTF-8 bytes, with no Unicode normalisation; a no-break space is not a trailing blank",
        in_text("[^\0-\x7f\ufeff]"),
    ),
    Trait(
        "trailing-blanks",
        "Spaces and tabs at the end of a line are left out of the tag, but stay in the file and count in recovery",
        in_text(r"[ \t](?:[\r\n]|\Z)"),
    ),
    Trait(
        "tag-collision",
        "If the tag is that of the file as it is now, the patch applies, even if another text was read",
        applying(predicates.collides),
    ),
    Trait(
        "generated-file",
        "A file that looks generated, by its name or by a comment at its top, is refused",
        refused("protected_file"),
    ),
    Trait(
        "stale-tag",
        "A stale patch is refused unless every line that it names survives, all moved equally, each run "
        "with a neighbour (all its neighbours if its text occurs twice)",
        refused("stale"),
    ),
    Trait("missing-tag", "A header without a #TAG is refused", refused("missing_tag")),
    Trait(
        "overlap",
        "Overlapping ranges, REM with anything else, and two tags or two spellings for one file are refused",
        refused("conflict"),
    ),
    Trait(
        "past-the-end",
        "A line past the end is refused; the empty piece after a final newline is not past it",
        refused("out_of_range", "too_large"),
    ),
    Trait(
        "bad-path",
        "A missing file, a path outside the project, and a move onto itself or a folder are refused",
        refused("bad_path", "missing_file"),
    ),
    Trait(
        "no-block",
        "N* is refused unless a syntax node of several lines, with no error in it, starts on line N",
        refused("no_block"),
    ),
    Trait(
        "empty-register",
        "An unnamed paste needs exactly one unnamed CUT before it; a paste over lines needs a filled register",
        refused("register"),
    ),
    Trait(
        "unsure-repair",
        "A body is refused if it repeats a neighbour and is too short without it, or could go on either "
        "side of a line that the file needs to parse",
        refused("ambiguous"),
    ),
    Trait(
        "malformed-patch",
        "Line 0, leading zeros, reversed ranges, <$, @@, prose, a bare number as a row and empty inserts are refused",
        refused("syntax"),
    ),
    Trait(
        "no-change",
        "A patch that changes nothing succeeds if it has one file, and is refused if it has more",
        refused("unchanged", "no_change"),
    ),
    Trait(
        "recovery",
        "A stale patch follows its lines to where Myers' diff of the text read and the text now puts them",
        applying(lambda args: predicates.stale(args) and predicates.anchored(args)),
    ),
    Trait(
        "any-tag",
        "REM, MV and inserts at <1 or >$ go through with any four hex digits as the tag",
        applying(lambda args: predicates.stale(args) and not predicates.anchored(args)),
    ),
    Trait(
        "never-read",
        "A file need not have been read: the right tag is enough",
        applying(lambda args: any(path and path not in args["seen"] for path, _ in predicates.headers(args))),
    ),
    Trait(
        "block",
        "N* is the outermost named tree-sitter node that starts on line N; >N* falls back to >N if there is none",
        in_patch(r"^\s*(?:PUT|CUT)[^@\n]*\d\W*\*"),
    ),
    Trait(
        "repeated-neighbour",
        "Body rows that repeat the lines just outside a range are dropped: on both sides if the rest is as "
        "long as the range, on one side if the range has several lines",
        in_hunk(predicates.echoes),
    ),
    Trait(
        "insert-slides",
        "A >N body that is indented less than line N lands below the closing brackets that follow",
        in_hunk(predicates.may_slide),
    ),
    Trait(
        "odd-file-name",
        "Inside a file's name, blanks, punctuation and characters beyond ASCII count as they are",
        applying(lambda args: any(anatomy.ODD_IN_A_NAME.search(path) for path, _ in predicates.headers(args))),
    ),
    Trait(
        "syntax-repair",
        "In a source file, a swallowed or repeated opener or closer is mended if that makes it parse, and "
        "an outdented construct leaves the block; other broken syntax is written",
        applying(lambda args: any(path and not path.endswith(".txt") for path, _ in predicates.headers(args))),
    ),
    Trait(
        "lost-indentation",
        "A body as long as its range, under a line that ends in {, gets its indentation back if most rows "
        "are otherwise unchanged",
        in_hunk(predicates.under_a_brace),
    ),
    Trait(
        "empty-file",
        "An empty file has one empty line, and filling it adds no final newline",
        applying(lambda args: "" in args["files"].values()),
    ),
    Trait(
        "final-newline",
        "A missing final newline stays missing, and makes another tag",
        applying(lambda args: any(re.search(r"[^\r\n]\Z", text) for text in args["files"].values())),
    ),
    Trait(
        "line-after-the-last",
        "The empty piece after the final newline has a number: it can be written to or beside, but not deleted",
        in_hunk(predicates.names_the_end),
    ),
    Trait(
        "header-spelling",
        "A file header may have quotes, blanks, ./ or a lower-case tag; a missing path stands for the one "
        "file that was read under that name and tag",
        applying(predicates.misspelt_header),
    ),
    Trait(
        "hunk-spelling",
        "A range may be N alone, or have -, .., … or a space in it; the verb may be missing; N:text replaces line N",
        applying(lambda args: any(re.match(r"\s*(?:PUT|CUT|MV|\d)", row) for row in predicates.loose_rows(args))),
    ),
    Trait(
        "rows-without-plus",
        "In a body a row without + is content, less outer blank rows, -old rows and N: prefixes; *** End "
        "Patch ends the patch",
        applying(predicates.loose_rows),
    ),
    Trait(
        "empty-body",
        "A PUT over lines with no rows deletes them, and a colon after a CUT is passed over",
        in_hunk(lambda hunk: hunk.header[0].endswith(":") and not hunk.body),
    ),
    Trait(
        "register",
        "CUT and paste run in patch order, across files; pasting an unknown name at a gap adds nothing",
        in_patch(r"^(?:PUT [^:\n]*$|CUT .*@)"),
    ),
    Trait(
        "move",
        "MV makes folders, overwrites its target, and writes the file with one kind of line end",
        in_patch("^MV"),
    ),
    Trait("remove", "REM removes the file, which the answer gives as null", in_patch("^REM")),
    Trait(
        "several-files",
        "Sections for one path are joined; the answer holds every file, touched or not",
        applying(lambda args: len(args["files"]) > 1 or len(predicates.headers(args)) > 1),
    ),
    Trait(
        "several-hunks",
        "All numbers refer to the original; at one line the order is <N rows, the line or its replacement, "
        ">N rows; a later hunk on exactly the range of a PUT wins",
        applying(lambda args: len(anatomy.hunks(args)) > 1),
    ),
    Trait("insert", "<N inserts above line N, >N below it, and >$ at the end", in_patch("^PUT [<>]")),
    Trait("cut", "CUT removes its lines, and cutting all of them leaves an empty file", in_patch("^CUT")),
    Trait(
        "tag-hash",
        "The tag is the low 16 bits of xxHash32 (seed 0) of the whole text with its final newline, as four "
        "upper-case hex digits",
        _any("hashline.tag"),
        broad=True,
    ),
    Trait(
        "view",
        "The view is [path#TAG], then N:line for each line, and none for what follows the final newline; "
        "an empty file has one empty line",
        _any("hashline.view"),
        broad=True,
    ),
    Trait(
        "plain-patch",
        "A patch is applied otherwise than in omp, and none of the features that the suite knows is the cause",
        _any("hashline.apply"),
        broad=True,
    ),
]
