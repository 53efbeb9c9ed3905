"""The relation for a prompt: omp's lines within the budget, and whole lines from both ends beyond it."""

import itertools
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from omp_conformance.protocol.messages import Json
from omp_reference.internal import javascript

from .truth import is_doubtful

ROOM = 20_000
"""5,000 tokens at four characters each."""
_GAP = "...[truncated]..."
_ABOUT = 0.04
"""How far the head's share may be from omp's."""
_MARKER = 200
"""What a plugin may set aside for its own sign of the gap."""
_NEVER_CUT = {"summary": 400, "lessons": 2416}
"""A longer line is prose, of which a part is better than none."""
_TELLING = 12
"""So many characters tell a piece of a line from a plugin's own words."""


class _Line(NamedTuple):
    text: str
    start: int
    end: int


def bare_lines(text: str) -> list[str]:
    """Without blanks, empty lines and the rules of tables, all of which may differ."""
    return list(filter(None, map(_bare, text.split("\n"))))


def _bare(line: str) -> str:
    bare = re.sub(r"[\s\ufeff]+", "", line)
    return "" if re.fullmatch(r"\|[-:|]*", bare) else bare


def own_words(prompt: str) -> set[str]:
    """For `faults`, from a prompt with a small summary and few lessons."""
    return {re.sub(r"\d+", "", line) for line in bare_lines(prompt)}


def faults(prompt: str, shown: Json, cleaned: Json, usual: Collection[str]) -> Iterator[str]:
    """`shown` and `cleaned` are omp's two texts, with and without its budget."""
    lines = bare_lines(prompt)
    parts = {name: _lines(cleaned[name]) for name in ("summary", "lessons")}
    at = 0
    for name, part in parts.items():
        for line in part if shown[name] == cleaned[name] else ():
            if is_doubtful(original := cleaned[name][line.start : line.end]):
                continue
            try:
                at = lines.index(line.text, at) + 1
            except ValueError:
                yield f"within budget, this line of the {name} is missing or out of order: {original[:120]!r}"
                return
    if shown == cleaned:
        return

    # Only a line that stands once in the files tells how far the prompt reaches.
    counts = Counter(line.text for part in parts.values() for line in part)
    present, used = set(lines), -2
    foreign = [line not in counts and re.sub(r"\d+", "", line) not in usual for line in lines]
    for name, part in parts.items():
        text = cleaned[name]
        doubtful = {line for line in part if is_doubtful(text[line.start : line.end])}
        marks = [one for one in part if counts[one.text] == 1 and one.text not in usual and one not in doubtful]
        used += sum(javascript.length(text[one.start : one.end].strip()) + 1 for one in marks if one.text in present)
        missing = [one for one in marks if one.text not in present]
        if missing and _GAP in shown[name] and not doubtful:
            yield from _ends(name, text, shown[name], marks, lines)
            yield from _pieces(name, text, missing, list(itertools.compress(lines, foreign)))
            if not (any(foreign) or _has_own_line_inside(marks, lines, counts)):
                yield f"a part of the {name} is left out with no sign of the gap"
    if used > ROOM:
        yield f"the prompt holds {used:,} characters of memory, and the budget is {ROOM:,}"


def _lines(text: str) -> list[_Line]:
    return [_Line(bare, *one.span()) for one in re.finditer("[^\n]+", text) if (bare := _bare(one[0]))]


def _ends(name: str, text: str, window: str, marks: Sequence[_Line], lines: Sequence[str]) -> Iterator[str]:
    present, known = set(lines), {one.text for one in marks}
    head = list(itertools.takewhile(lambda one: one.text in present, marks))
    tail = list(itertools.takewhile(lambda one: one.text in present, marks[::-1]))[::-1]
    if [line for line in lines if line in known] != [one.text for one in head + tail]:
        yield f"over budget, the prompt must hold a head and a tail of the {name}, in order, and nothing between"
        return
    size = javascript.length
    omp_head, _, omp_tail = map(size, window.partition(_GAP))
    # For each end: what is shown for certain, and what would be with one more line.
    least = size(text[: head[-1].end]) if head else 0, size(text[tail[0].start :]) if tail else 0
    most = size(text[: marks[len(head)].end]), size(text[marks[-len(tail) - 1].start :])
    slack = _ABOUT * (omp_head + omp_tail) + _MARKER
    told = (
        f"{least[0]:,} characters from the head and {least[1]:,} from the tail; omp has {omp_head:,} and {omp_tail:,}"
    )
    if most[0] < omp_head - slack or most[1] < omp_tail - slack or sum(most) < omp_head + omp_tail - _MARKER:
        yield f"of the {name} the prompt has {told}"


def _pieces(name: str, text: str, missing: Sequence[_Line], foreign: Sequence[str]) -> Iterator[str]:
    first, last = missing[0], missing[-1]
    for line in foreign:
        piece = line.strip(".…\ufffd")
        starts = line.startswith(first.text[:_TELLING]) or (len(piece) > 3 and first.text.startswith(piece))
        ends = line.endswith(last.text[-_TELLING:]) or (len(piece) > 3 and last.text.endswith(piece))
        for cut, whole in ((starts, first), (ends, last)):
            if (
                cut
                and len(whole.text) >= _TELLING
                and javascript.length(text[whole.start : whole.end]) <= _NEVER_CUT[name]
            ):
                yield f"the prompt holds a piece of a line of the {name}: {line[:120]!r}"


def _has_own_line_inside(marks: Sequence[_Line], lines: Sequence[str], memory: Collection[str]) -> bool:
    known = {one.text for one in marks}
    places = [at for at, line in enumerate(lines) if line in known]
    return bool(places) and any(line not in memory for line in lines[places[0] : places[-1]])
