"""Generated repositories, with a sub-agent's changes and the parent's."""

from typing import Any

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json

_PATHS = st.sampled_from(["a", "b", "src/c", "a", "b", "src/c", "x.log", "two words", "é", "src", 'q"'])
_WHOLE: list[Any] = [
    "one\n", "", "no newline", "a\r\nb\r\n", "\0\xff", "\0\x01", "\xc3\xa9\n", "caf\xe9\n", "-- a\n++ b\n",
    {"executable": "one\n"}, {"link": "a"},
]  # fmt: skip


def _numbered(path: str) -> str:
    return "".join(f"{path.encode().hex()} line {number}\n" for number in range(12))


@st.composite
def _edited(draw: st.DrawFn, text: str, author: str) -> str:
    lines = text.splitlines(keepends=True)
    at = draw(st.integers(0, len(lines)))
    removed, added = draw(st.sampled_from([(1, 1), (1, 1), (0, 1), (1, 0)]))
    lines[at : at + removed] = [f"by {author}\n"] * added
    return "".join(lines)


@st.composite
def _changes(draw: st.DrawFn, files: Json, author: str, least: int, most: int) -> Json:
    changes: Json = {}
    for _ in range(draw(st.integers(least, most))):
        kind = draw(st.sampled_from(["edit"] * 5 + ["write", "write", "remove", "move", "chmod", "ignore"]))
        path = draw(st.sampled_from(sorted(files)) if files and kind != "write" else _PATHS)
        entry = (files | changes).get(path)
        if kind == "ignore":
            changes[".gitignore"] = draw(st.sampled_from(["*.log\n", "b\n", "src/\n"]))
        elif kind == "remove":
            changes[path] = None
        elif kind == "write" or not isinstance(entry, str):
            changes[path] = draw(st.just(_numbered(path)) | st.sampled_from(_WHOLE))
        elif kind == "edit":
            changes[path] = draw(_edited(entry, author))
        elif kind == "chmod":
            changes[path] = {"executable": entry}
        else:
            changes |= {path: None, draw(_PATHS): draw(st.just(entry) | _edited(entry, author))}
    return changes


@st.composite
def merges(draw: st.DrawFn) -> Json:
    committed = {"a": _numbered("a")} | draw(_changes({}, "the past", 0, 2))
    staged = draw(_changes(committed, "the index", 0, 1))
    unstaged = draw(_changes(committed | staged, "the user", 0, 2))
    files = committed | staged | unstaged
    child = draw(_changes(files, "the child", 1, 3))
    return {
        "committed": committed,
        "staged": staged,
        "unstaged": unstaged,
        "child": child,
        "child_commits": draw(st.sampled_from([False, False, True])),
        "meanwhile": child if draw(st.integers(0, 7)) == 7 else draw(_changes(files, "the parent", 0, 2)),
    }
