"""The lines that omp shows beyond an excerpt: where a block starts or ends in it, the block's other end.

In a text that parses, blocks are the named syntax nodes. In any other they are pairs of brackets, outside of strings
and comments as C, JavaScript and the shell have them.

Upstream: `findBlockContextLines` in utils/block-context.ts, and its twin in pi-edit's diff_string.rs.
"""

import re
from collections.abc import Iterator

from ._source import Source

_TOKEN = re.compile(
    r"""[][(){}] | //.* | ^[ \t]*\#.* | /\*(?s:.*?)(?:\*/|\Z)
    | '(?:\\.?|[^'\\\n])*+'? | "(?:\\.?|[^"\\\n])*+"? | `(?:\\\n*+.?|[^`\\])*+`?""",
    re.MULTILINE | re.VERBOSE,
)
_OPENER_OF = {")": "(", "]": "[", "}": "{"}


def other_ends(source: Source, visible: set[int], total: int) -> set[int]:
    """Of `total` lines, those that are not visible and pair with one that is."""
    if not visible or len(visible) >= total:
        return set()
    nodes = source.endings.items() if source.parses else None
    pairs = _bracket_pairs(source.text) if nodes is None else ((a, b) for a, ends in nodes for b in ends)
    return {end for pair in pairs if not visible.isdisjoint(pair) for end in pair} - visible


def _bracket_pairs(text: str) -> Iterator[tuple[int, int]]:
    """A closer takes the last opener of its kind, and the openers since then stay without one."""
    opened: list[tuple[str, int]] = []
    counts = dict.fromkeys(_OPENER_OF.values(), 0)
    number, position = 1, 0
    for token in _TOKEN.finditer(text):
        number += text.count("\n", position, token.start())
        position = token.start()
        if token[0] in counts:
            opened.append((token[0], number))
            counts[token[0]] += 1
        elif (wanted := _OPENER_OF.get(token[0])) and counts[wanted]:
            opener = None
            while opener != wanted:
                opener, first = opened.pop()
                counts[opener] -= 1
            yield first, number
