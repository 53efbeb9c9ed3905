"""The usual ways in which a text, a key, a list or a map can be large."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from omp_conformance.protocol.messages import Json

from .growth import Aim, Way
from .spots import Edit, Sort, Spot

LONGEST_TEXT = 280_000
"""A learned.md of the 100 longest lessons, or a source file of 10,000 lines."""
LONGEST_KEY = 180
LONGEST_NAME = 1000
"""A text that is no longer than this is a name or a path, and is given no lines."""
LONGEST_RUN = 17_000
LONGEST_WORD = 2100
MOST_ITEMS = 300
MOST_FOLDERS = 40
MOST_LEVELS = 20
"""Of JSON. The protocol allows 32 in all."""

_LINE, _LONG_LINE = 22, 2400
_MARKER = re.compile(r"[ \t]*(?:[-*+#>]+ ?|// )?")


def usual(spot: Spot, longest: int | None) -> Sequence[Way]:
    if spot.sort is Sort.NUMBER:
        return []
    if spot.sort in (Sort.LIST, Sort.MAP):
        ways = of_list(MOST_ITEMS) if spot.sort is Sort.LIST else [_way(_more_entries, MOST_ITEMS)]
        return [*ways, _way(_nested, MOST_LEVELS)] if spot.dimension.endswith("**") else ways
    if spot.sort is Sort.KEY or spot.ruled:
        return of_text(min(longest or LONGEST_KEY, LONGEST_KEY))
    return of_text(longest or LONGEST_TEXT)


def of_list(most: int) -> list[Way]:
    return [_way(_more_items, most), _way(_same_items, most)]


def of_text(longest: int) -> list[Way]:
    if longest <= LONGEST_NAME:
        return [_way(_long_name, longest, cheap=True), _way(_deep_path, min(MOST_FOLDERS, longest // 5), cheap=True)]
    return [
        *(_way(grow, longest // _LINE) for grow in (_many_lines, _lines_inside)),
        *(_way(grow, longest) for grow in (_long_lines, _one_line, _across)),
        *(_way(grow, min(longest, LONGEST_RUN)) for grow in (_stretched, _among_blanks)),
        _way(_among_others, longest // 4),
        _way(_long_words, LONGEST_WORD, cheap=True),
    ]


def _way(plan: Callable[[Aim], Edit], most: int, *, cheap: bool = False) -> Way:
    return Way(lambda aim: aim.seed.edited(aim.spot, plan(aim)), most, cheap)


def _rows(aim: Aim, count: int, width: int, like: str) -> list[str]:
    """Filler lines with the bullet or margin of the line `like`, and the text's own line end."""
    marker, end = _MARKER.match(like), "\r\n" if "\r\n" in aim.spot.value else "\n"
    assert marker
    return [f"{marker[0]}{line}{end}" for line in aim.filler.lines(count, width)]


def _among_lines(aim: Aim, count: int, width: int) -> Edit:
    rows = _rows(aim, count, width, aim.chance.choice(aim.spot.value.split("\n")))
    before, _ = aim.split(len(rows))
    above, below = "".join(rows[:before]), "".join(rows[before:])

    def edit(text: str) -> str:
        bom = "\ufeff" * text.startswith("\ufeff")
        return bom + above + text[len(bom) :] + "\n" * bool(below and text[-1:] != "\n") + below

    return edit


def _many_lines(aim: Aim) -> Edit:
    return _among_lines(aim, aim.size - aim.spot.value.count("\n"), _LINE)


def _long_lines(aim: Aim) -> Edit:
    return _among_lines(aim, aim.size // _LONG_LINE + 1, _LONG_LINE)


def _lines_inside(aim: Aim) -> Edit:
    lines = aim.spot.value.split("\n")
    at = aim.chance.randrange(len(lines))
    rows = "".join(_rows(aim, aim.size - len(lines) + 1, _LINE, lines[at]))

    def edit(text: str) -> str:
        *above, below = text.split("\n", at)
        return "".join(line + "\n" for line in above) + rows + below

    return edit


def _among_words(aim: Aim, before: int, after: int) -> Edit:
    left, right = aim.filler.words(before - 1) + " " * (before > 0), " " * (after > 0)
    right += aim.filler.words(after - 1, max(0, before))
    return lambda text: left + text + right


def _one_line(aim: Aim) -> Edit:
    return _among_words(aim, *aim.split(aim.size - len(aim.spot.value)))


def _across(aim: Aim) -> Edit:
    """The text lies across a boundary: the size itself or, if that is no round number, the power of two below it."""
    boundary = 2 ** (aim.size.bit_length() - 1) if aim.size > 2**14 + 1 and aim.size % 100 > 1 else aim.size
    return _among_words(aim, boundary - aim.chance.randint(0, len(aim.spot.value)), 40)


def _stretched(aim: Aim) -> Edit:
    """One character becomes a run: a long word, number, margin or gap."""
    at = aim.chance.randrange(len(aim.spot.value) or 1)
    return lambda text: text[:at] + text[at : at + 1] * max(1, aim.size - len(text) + 1) + text[at + 1 :]


def _long_words(aim: Aim) -> Edit:
    """The first few long words, as in a token's parts, are all stretched."""
    return lambda text: re.sub(r"\w{8}(\w)", lambda word: word[0] + word[1] * aim.size, text, count=6)


def _among_blanks(aim: Aim) -> Edit:
    blank = aim.chance.choice(" \n")
    before, after = aim.split(aim.size - len(aim.spot.value))
    return lambda text: blank * before + text + blank * after


def _among_others(aim: Aim) -> Edit:
    """Something that decides lies everywhere, hundreds of times."""
    glue, parts, size = aim.chance.choice(" \n"), [], 0
    while size < aim.size:
        parts.append(aim.chance.choice([aim.spot.value, aim.chance.choice(aim.others)]))
        size += len(parts[-1]) + 1
    before, _ = aim.split(len(parts))
    return lambda text: glue.join([*parts[:before], text, *parts[before:]])


def _long_name(aim: Aim) -> Edit:
    """A path keeps its root and its extension, unless the filler is to come last."""
    room = aim.size - len(aim.spot.value)
    more = aim.filler.words(room).replace(" ", "-").encode()[: max(0, room)].decode(errors="ignore")

    def edit(text: str) -> str:
        leaf = max(text.rfind("/"), text.rfind("\\")) + 1
        at = len(text) if aim.place == 0 else leaf if aim.place == 1 else max(leaf, text.rfind("."))
        return text[:at] + more + text[at:]

    return edit


def _deep_path(aim: Aim) -> Edit:
    def edit(text: str) -> str:
        slash = "\\" if "\\" in text else "/"
        parts = text.split(slash)
        at = len(parts) if aim.place == 0 else len(parts) - 1 if aim.place == 1 else len(parts) // 2
        return slash.join([*parts[:at], *(f"d{n}" for n in range(aim.size - len(parts))), *parts[at:]])

    return edit


def _among_items(aim: Aim, models: Sequence[Any]) -> Edit:
    schema = aim.spot.schema.get("items", {})
    room = aim.size - len(aim.spot.value) if models else 0
    items = [_twin(aim.chance.choice(models), schema, number) for number in range(1, room + 1)]
    before, _ = aim.split(room)
    return lambda own: [*items[:before], *own, *items[before:]]


def _more_items(aim: Aim) -> Edit:
    return _among_items(aim, [item for other in aim.others for item in other])


def _same_items(aim: Aim) -> Edit:
    return _among_items(aim, aim.chance.sample(aim.spot.value, min(1, len(aim.spot.value))))


def _twin(item: Any, schema: Json, number: int) -> Any:
    """Like an item, but with a name or number of its own: whatever its schema has a rule for."""
    if isinstance(item, dict) and "properties" in schema:
        fields = schema["properties"]
        ruled = [name for name in item if fields[name].keys() & {"pattern", "maximum"}]
        return item | {name: _twin(item[name], {}, number) for name in ruled}
    if isinstance(item, str):
        return f"{item}-{number}"
    return 10_000 + number if type(item) is int else item


def _more_entries(aim: Aim) -> Edit:
    models = list(aim.spot.value.items()) or [entry for other in aim.others for entry in other.items()]
    room = aim.size - len(aim.spot.value) if models else 0
    before, _ = aim.split(room)
    # The initial puts an entry on the same side for a port that sorts the keys.
    drawn = aim.chance.choices(models, k=max(0, room))
    entries = [(f"{'Az'[n >= before]}{n}_{key}", value) for n, (key, value) in enumerate(drawn)]
    return lambda own: dict(entries[:before]) | own | dict(entries[before:])


def _nested(aim: Aim) -> Edit:
    def edit(value: Any) -> Any:
        for _ in range(min(aim.size, MOST_LEVELS - len(aim.spot.path))):
            value = [value] if isinstance(value, list) else {"a": value}
        return value

    return edit
