"""Slips in a port of Hashline that only large or awkward input shows."""

import re

from omp_conformance.protocol.messages import Refusal
from tests.planted.planting import bug

HUNK = re.compile(r"^(?:PUT|CUT) ", re.M)
HEADER = re.compile(r"^\[.*#[0-9A-F]{4}\]$", re.M)


def each_written(args, answer, change):
    """The answer, with `change` applied to each file that the patch wrote."""
    files = answer["files"].items()
    return {"files": {path: text if text in (None, args["files"].get(path)) else change(text) for path, text in files}}


def before_match(pattern, number, text):
    starts = [found.start() for found in pattern.finditer(text)]
    return text[: starts[number]] if len(starts) > number else text


@bug("hashline.tag", witness=200_000)
def hashes_only_the_first_64_kb(args, right):
    return right({"text": args["text"][:65536]})


@bug("hashline.view", witness=7_000)
def shows_only_2000_lines(args, right):
    return {"text": "\n".join(right(args)["text"].split("\n")[:2001])}


@bug("hashline.view", witness=2_500)
def shortens_lines_over_2000_characters(args, right):
    return {"text": "\n".join(line[:2000] for line in right(args)["text"].split("\n"))}


@bug("hashline.view", witness=3_100)
def groups_the_digits_of_a_line_number(args, right):
    return {"text": re.sub(r"(?m)^(\d)(\d{3}):", r"\1,\2:", right(args)["text"])}


@bug("hashline.apply", witness=20_000)
def writes_only_500_lines(args, right):
    return each_written(args, right(args), lambda text: "\n".join(text.split("\n")[:500]))


@bug("hashline.apply", witness=40_000)
def reads_at_most_three_digits_of_a_line_number(args, right):
    def shorten(line):
        return re.sub(r"(\d{3})\d+", r"\1", line[0])

    return right(args | {"patch": re.sub(r"(?m)^(?:PUT|CUT) .*", shorten, args["patch"])})


@bug("hashline.apply", witness=5_000)
def applies_only_20_hunks(args, right):
    return right(args | {"patch": before_match(HUNK, 20, args["patch"])})


@bug("hashline.apply", witness=1_500)
def edits_only_8_files(args, right):
    return right(args | {"patch": before_match(HEADER, 8, args["patch"])})


@bug("hashline.apply")
def expands_dollar_patterns_in_new_rows(args, right):
    return right(args | {"patch": re.sub(r"(?m)^\+.*", lambda row: row[0].replace("$$", "$"), args["patch"])})


@bug("hashline.apply")
def finds_a_file_on_the_prototype(args, right):
    if any(path in ("__proto__", "constructor", "toString") for path in args["files"]):
        raise Refusal("missing_file", "text.split is not a function")
    return right(args)


@bug("hashline.apply", witness=10_000)
def recovers_a_stale_tag_only_in_300_lines(args, right):
    return right(args | {"seen": {path: text for path, text in args["seen"].items() if text.count("\n") <= 300}})


@bug("hashline.apply", witness=120_000)
def parses_no_file_over_32_kb(args, right):
    if re.search(r"(?m)^(PUT|CUT) [<>]?\d+\*", args["patch"]) and max(map(len, args["files"].values())) > 32768:
        raise Refusal("no_block", "invalid argument")
    return right(args)


@bug("hashline.apply", witness=15_000)
def takes_only_200_rows_in_a_hunk(args, right):
    return right(args | {"patch": re.sub(r"(?m)((?:^\+.*\n){200})(?:^\+.*\n?)+", r"\1", args["patch"])})
