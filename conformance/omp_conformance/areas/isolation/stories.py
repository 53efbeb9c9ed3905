"""What can happen to one file in a merge. A merge is dear, so one tells many stories that do not disturb each other.

A clash stops the whole merge, so each needs a merge of its own.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from omp_conformance.inputs import traps
from omp_conformance.protocol.messages import Json


class Story(NamedTuple):
    before: Json
    child: Json
    parent: Json = {}  # noqa: RUF012 (it is never changed)


def _text(*edited: int, by: str = "", also: int = 0) -> str:
    """24 lines. Those that are `edited` are rewritten `by` somebody, and the parent has rewritten line `also`."""
    return "".join(f"{by}\n" if n in edited else "mine\n" if n == also else f"line {n}\n" for n in range(1, 25))


def _edit(before: object, child: object, *parent: object) -> Story:
    return Story({"f": before}, {"f": child}, {"f": parent[0]} if parent else {})


def _run(text: str) -> Json:
    return {"executable": text}


_OLD, _NEW = _text(), _text(10, by="new")
_MOVED: Json = {"f": None, "g": _OLD}
_TRAPS = "".join(f"{piece}\n" for piece in traps.PIECES if piece != "\0").encode().decode("latin-1")
_LIKE_A_PATCH = "-- a\n++ b\n@@ -1 +1 @@\n\\ No newline at end of file\ndiff --git a/f b/f\n\n"

EDITS = [
    # The parent's line is the first outside the three of context.
    *(_edit(_OLD, _text(at, by="new"), _text(also=far)) for at, far in ((1, 5), (10, 6), (10, 14), (24, 20))),
    _edit(_OLD, _text(4, 12, by="one\ntwo"), _text(also=8)),
    _edit(_OLD, _OLD.replace("line 4\n", "").replace("line 20\n", ""), _text(also=12)),
    _edit("one\n", "two\n", "one\nmine\n"),
    _edit("one\n", "two\nthree\n", "one\nmine\n"),
    _edit("one\ntwo\n", "two\n", "one\ntwo\nmine\n"),
    _edit(_OLD[:-1], _OLD, _text(also=1)[:-1]),
    _edit(_OLD, _OLD + "end", _text(also=1)),
    *(_edit(*(one.replace("e ", end) for one in (_OLD, _NEW, _text(also=14)))) for end in ("\r", "\f", "\r\n")),
    _edit(_LIKE_A_PATCH + _OLD, _LIKE_A_PATCH[::-1] + _OLD, _LIKE_A_PATCH + _text(also=20)),
    _edit(_OLD, _LIKE_A_PATCH + _OLD, _text(also=20)),
    _edit(_OLD, _text(10, by=_TRAPS), _text(also=20)),
    _edit("", "first\n"),
    _edit("last\n", ""),
]
NAMES = [
    Story({"f": _OLD}, _MOVED, {"f": _text(also=3)}),
    Story({"f": "to be moved\n" * 9}, {"f": None, "d/e/g": "to be moved\n" * 9 + "and edited\n"}),
    Story({"f": _TRAPS + "1\n"}, {"f": None, "g": _TRAPS + "2\n"}, {"f": f"mine{_TRAPS}1\n"}),
    Story({"d/e/f": "removed\n", "d/g": "kept\n"}, {"d/e/f": None}),
    Story({}, {"d/e/f": "new\n", "empty": {"folder": True}}, {"d/e/g": "mine\n"}),
    Story({"é": "composed\n", "e\u0301": "apart\n"}, {"e\u0301": "edited\n"}),
    Story({"f": "small\n", "F": "capital\n"}, {"F": "edited\n"}),
    Story({"f": "its name changes case\n"}, {"f": None, "F": "its name changes case\n"}),
    Story({"f": "untouched\n"}, {"f": "untouched\n"}, {"f": None}),
]
MODES = [
    _edit(_OLD, _run(_OLD), _text(also=1)),
    _edit(_run(_OLD), _OLD),
    _edit(_run(_OLD), _run(_NEW), _run(_text(also=1))),
    _edit(_OLD, _run(_NEW), _text(also=1)),
    Story({"f": _OLD}, _MOVED, {"f": _run(_OLD)}),
    Story({"f": _run("a tool\n")}, {"f": None, "g": _run("a tool\n"), "h": _run(_TRAPS)}),
]
LINKS = [
    Story({"f": {"link": "nowhere"}}, {"f": None, "g": {"link": "nowhere"}}),
    Story({"f": {"link": "d"}, "d/g": "behind it\n"}, {"f": None, "h": {"link": "d/g"}}),
    Story({"f": {"link": "g"}, "g": "one\n"}, {"g": "two\n"}),
    _edit({"link": "here"}, {"link": "$& %s {0} `id` é"}),
]
BINARIES = [
    _edit("\0\xff\r\n", "\0\xfe\n\r"),
    _edit(_OLD, "\0"),
    _edit("\0", _OLD),
    Story({"f": "\0gone"}, {"f": None, "g": "".join(map(chr, range(256)))}),
]
FITTING = EDITS, NAMES, MODES, LINKS, BINARIES
"""In groups, since a port may leave out modes, links or binary files."""

DONE_BY_BOTH = [
    _edit(_OLD, _NEW, _NEW),
    _edit(_OLD, _text(4, 12, by="one\ntwo"), _text(4, 12, by="one\ntwo", also=8)),
    _edit("a\nb\nc\n" * 2 + _OLD, "c\nb\na\nb\n" + _OLD, "c\nb\na\nb\n" + _text(also=20)),
    _edit("removed\n", None, None),
    Story({}, {"f": "new\n"}, {"f": "new\n"}),
    Story({"f": _OLD}, _MOVED, _MOVED),
]

CLASHES = [
    *(_edit(_OLD, _NEW, parent) for parent in (_text(also=7), _text(also=13), None, _run(_OLD))),
    _edit(_OLD, None, _text(also=24)),
    Story({}, {"d/e/f": "new\n"}, {"d": "mine\n"}),
    Story({}, {"d": "new\n"}, {"d/e/f": "mine\n"}),
]


def told(stories: Iterable[Story], chance: Random, origins: Sequence[str]) -> Json:
    """The trees of a merge, with a folder for each story. Its files begin in one of the trees `origins`."""
    trees: Json = {tree: {} for tree in ("committed", "staged", "unstaged", "child", "meanwhile")}
    for number, story in enumerate(stories):
        # A careful port may refuse to remove uncommitted work, and would then show nothing of the other stories.
        origin = "committed" if None in story.child.values() else chance.choice(origins)
        for tree, files in zip((origin, "child", "meanwhile"), story, strict=True):
            trees[tree] |= {f"{number:02}/{name}": entry for name, entry in files.items()}
    return trees
