"""Refusing a patch that names a line which the model was never shown.

Only a version that was read is guarded, and only under its own tag: not one that an edit made, and not a stale patch.
Of a block, the first line counts. The refusal quotes the lines, so the same patch goes through the second time,
unless they are too many or too long to quote.

Upstream: `assert_seen_lines` in pi-edit's modes/hashline/patcher.rs.
"""

from itertools import chain, islice

from ._history import History
from ._hunks import Hunk, runs
from ._refusal import Refusal
from ._source import Source

_QUOTED_LINES, _QUOTED_COLUMNS = 40, 512


def require_shown(history: History, path: str, hunks: list[Hunk], current: Source) -> None:
    read = history.with_text(path, current.text)
    if read is None or not read.shown:
        return
    named = chain.from_iterable(runs(hunk.edit for hunk in hunks))
    unseen = list(islice((number for number in named if number not in read.shown), _QUOTED_LINES + 1))
    if not unseen:
        return
    quotable = (n <= len(current.lines) and len(current.line(n)) <= _QUOTED_COLUMNS for n in unseen)
    if len(unseen) > _QUOTED_LINES or not all(quotable):
        raise Refusal("unseen", f"line {unseen[0]} was never shown; read the lines that the patch names")
    (history.with_tag(path, read.tag) or read).shown.update(unseen)
    quoted = "".join(f"\n{number}:{current.line(number)}" for number in unseen)
    raise Refusal("unseen", f"these lines were never shown; if they are the right ones, send the patch again:{quoted}")
