"""The arguments of each memory operation. Sizes aim at one under, at and one over each threshold."""

import posixpath

from hypothesis import strategies as st

from omp_conformance.inputs.hints import Hints
from omp_conformance.protocol.messages import Json, pack

from . import files, texts

_PLATFORMS = st.sampled_from(["linux", "darwin", "win32"])


def redactions(hints: Hints) -> st.SearchStrategy[Json]:
    return st.fixed_dictionaries({"text": texts.secret_texts(hints)})


def contents(hints: Hints) -> st.SearchStrategy[str]:
    return st.one_of(st.sampled_from(files.LESSONS), texts.odd_texts(hints))


def writes(hints: Hints) -> st.SearchStrategy[Json]:
    context = st.one_of(st.none(), st.sampled_from([None, "b", "", " "]), texts.odd_texts(hints))
    file = files.lesson_files(hints).map(pack)
    return st.fixed_dictionaries({"file": file, "content": contents(hints), "context": context})


def long_writes(hints: Hints) -> st.SearchStrategy[Json]:
    content, context = (texts.padded(hints, hints.sizes(limit)) for limit in (2000, 400))
    return st.one_of(
        st.fixed_dictionaries({"file": st.none(), "content": content, "context": st.none()}),
        st.fixed_dictionaries({"file": st.none(), "content": st.just("a"), "context": context}),
    )


def pages(hints: Hints) -> st.SearchStrategy[Json]:
    page = files.markdown_files(hints).map(pack)
    return st.fixed_dictionaries({"summary": page, "file": st.one_of(page, files.lesson_files(hints).map(pack))})


def budgets(hints: Hints) -> st.SearchStrategy[Json]:
    return _filling(hints.sizes(5000, 5000, 5000, most=25_000))


def chosen_budgets(hints: Hints) -> st.SearchStrategy[Json]:
    def around(budget: int) -> st.SearchStrategy[Json]:
        return _filling(st.sampled_from([max(budget, 1), 5000])).map(lambda args: args | {"budget": budget})

    return st.sampled_from([100, 1, 2, 7, 0, -1, 1001, 4999, 12_000]).flatmap(around)


def _filling(tokens: st.SearchStrategy[int]) -> st.SearchStrategy[Json]:
    """Summary and lessons that fill a budget together, with something awkward at each cut."""
    marks = st.sampled_from(["", "", "😀", "😀", " ", "\n", "\n\n\n", "项", "\n```\n", "\n| a |\n"])
    steps = st.sampled_from([0, 1, -1, 2, 3, 4, -4, 40, 5000])
    shares = st.sampled_from([0, 1, 4, 5, 1001, 10_000, -9, -8, -5, -4, -3, -1, None])

    @st.composite
    def both(draw: st.DrawFn) -> Json:
        total = 4 * draw(tokens)
        share = draw(shares)
        summary = total + draw(steps) if share is None else min(share, total) % (total + 1)
        room = max(0, total - summary) // 4 * 4
        return {
            "summary": pack(_marked(summary, total, draw(marks), draw(marks))),
            "file": pack(_marked(room + draw(steps), room, draw(marks), draw(marks))),
        }

    return both()


def _marked(size: int, room: int, first: str, second: str) -> bytes:
    """About `size` UTF-16 units in which no stretch repeats, with a mark across each of the two cuts."""
    units = "".join(f"{number:04x}," for number in range(size // 5 + 1))[: max(0, size)]
    head = room * 6 // 10
    for cut, mark in ((size - (room - head), second), (head, first)):
        if 0 < cut < len(units):
            units = units[: cut - 1] + mark + units[cut - 1 + len(mark.encode("utf-16-le")) // 2 :]
    return units.encode()


def keys(hints: Hints) -> st.SearchStrategy[Json]:
    start = st.sampled_from(["/", "", "C:\\", "c:/", "\\\\", "//", "\\", ":"])
    letters = [
        "a",
        "App",
        "my app",
        "a-b",
        ".",
        "项目",
        "É",
        "İ",
        "ß",
        "ẞ",
        "ΟΔΟΣ",
        "Σ",
        "\ua7cb",
        "\U00010d50",
        "𐐀",
    ]
    names = st.one_of(st.sampled_from(letters), st.sampled_from("/\\:/"), texts.atoms(), hints.words("b"))
    return st.fixed_dictionaries(
        {
            "cwd": st.builds(lambda a, b: a + "".join(b), start, st.lists(names, max_size=6)),
            "platform": _PLATFORMS,
        }
    )


def roots(hints: Hints) -> st.SearchStrategy[Json]:
    profiles = [
        "work",
        "",
        "default",
        " work ",
        "Work",
        "a.b",
        "a.",
        "-a",
        "con",
        "com1.x",
        "cone",
        "a" * 64,
        "a" * 65,
    ]
    variables = {
        "OMP_PROFILE": profiles,
        "PI_PROFILE": ["work", "other", "", "default", "."],
        "PI_CONFIG_DIR": [".pi", "", "/etc/omp", "a/../b/"],
        "XDG_STATE_HOME": ["/state", "/state/", "", "//state", "state"],
        "XDG_DATA_HOME": ["/data"],
        "PI_CODING_AGENT_DIR": [
            "/else",
            "",
            "rel/dir",
            "../up/",
            "~/.omp/agent",
            "~/.omp/agent/",
            "~/.omp/profiles/work/agent",
        ],
    }
    folders = [
        posixpath.join(top, "omp", *rest) for top in ("/state", "state", "/data") for rest in ((), ("profiles", "work"))
    ]

    def build(env: dict[str, str], more: dict[str, str], platform: str, existing: list[str]) -> Json:
        home, cwd, slash = ("C:\\Users\\U", "D:\\src", "\\") if platform == "win32" else ("/home/u", "/src", "/")
        env = {name: home + value[1:].replace("/", slash) if value[:1] == "~" else value for name, value in env.items()}
        return {"env": more | env, "home": home, "cwd": cwd, "platform": platform, "existing": existing}

    return st.builds(
        build,
        st.fixed_dictionaries({}, optional={name: st.sampled_from(values) for name, values in variables.items()}),
        st.dictionaries(hints.words("HOME").filter(str.isidentifier), st.sampled_from(["/state", "work"]), max_size=1),
        _PLATFORMS,
        st.sampled_from([folders, [], folders[::2], folders[1::2]]),
    )
