"""Tables of globs and of the paths that tool calls name."""

import posixpath
from random import Random

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json

from .sessions import call_event
from .strategies import Pieces
from .tables import RULES, table

_PIECES: Pieces = [
    *[("a", "a"), ("b", "b"), ("/", "/"), (".", "."), ("*", ["", "a", "ab", "b/a"]), ("?", "ab/")] * 4,
    *[("**/", ["", "a/", "a/b/"]), ("/**", ["", "/", "/a", "/a/b"]), ("**", ["", "b", "a/b"])] * 2,
    ("**/*", ["", "a/", "a/b"]), ("/**/**/", ["/", "/a/b/"]), ("[ab]", "ab-"), ("[!a]", "ab/!"), ("[^b]", "ab^"),
    ("[b-d]", "abde-"), ("[]-]", "]-"), ("[X]", "X["), (r"[\]a]", "]a"), (r"[\t-\r]", "\nt"), (r"\n", "n\n"),
    (r"\r", "r\r"), (r"\t", "t\t"), (r"\b", "b\b"), (r"\a", "a"), (r"\?", "?a"), (r"\{", "{"), ("X", "Xx"),
    ("{b..d}", "abde"), ("{D..B}", "ABDE"),
]  # fmt: skip
_BRACKETS = [("{", ",", "}")] * 3 + [(f"{sign}(", "|", ")") for sign in "@?*+!"]
_STRAYS = ["{", "}", ",", "|", ")", "@(", "[", "!"]

_STEPS = ["src", "src", "a.py", "project", ".", "..", "", "..a"]
_ROOTS = ["", "", "", "./", "/", "//", "/project/", "/project/", " "]
_SHAPES = ["/*", "/*/*", "/*/*/*", "*/*", "*/*/*", "**/", "./**", "../**", "//**", "/project/*", "src/*", "[.]", ".."]
_KEYS = ["path", "path", "Path", "file_path", "paths", "OLDPATHS", "pathname", "file"]


def tables() -> st.SearchStrategy[Json]:
    kinds = [_globs, _globs, _globs, _numbers, _spellings, _spellings]
    return st.randoms(use_true_random=True).map(lambda random: random.choice(kinds)(random))


def _calls(globs: list[str], arguments: list[Json], cwd: str = "/project") -> Json:
    rules = ({"condition": ".", "globs": glob} for glob in globs)
    return table(rules, ([call_event("call", "read", one, None)] for one in arguments), cwd)


def _globs(random: Random) -> Json:
    """Each glob comes with two paths that it fits or just misses."""
    made = [_sequence(random, 2) for _ in range(RULES)]
    globs = [random.choice(["", "", "", "", "", "!", "!!"]) + glob for glob, _ in made]
    return _calls(globs, [{"path": path} for _, paths in made for path in paths])


def _sequence(random: Random, depth: int) -> tuple[str, list[str]]:
    parts = [_part(random, depth) for _ in range(random.randint(depth, depth + 2))]
    return "".join(glob for glob, _ in parts), ["".join(random.choice(texts) for _, texts in parts) for _ in range(2)]


def _part(random: Random, depth: int) -> tuple[str, list[str]]:
    roll = random.random()
    if roll < 0.04:
        return (stray := random.choice(_STRAYS)), [stray]
    if roll < 0.8 or not depth:
        glob, texts = random.choice(_PIECES)
        return glob, list(texts)
    opener, between, closer = random.choice(_BRACKETS)
    branches = [_sequence(random, depth - 1) for _ in range(random.randint(1, 3))]
    texts = [text for _, some in branches for text in some]
    return opener + between.join(glob for glob, _ in branches) + closer, [*texts, "", texts[0] + texts[-1]]


def _numbers(random: Random) -> Json:
    """Counting globs such as `{01..12..2}`, against numbers with and without their padding."""
    base = random.choice([0, 0, 0, 100, 10**17])

    def number() -> str:
        return str(base + random.randint(-4, 12)).zfill(random.choice((0, 0, 0, 2, 3)))

    steps, tails = ["", "", "..2", "..3", "..-2", "..0"], ["", "", "", "0", "*"]
    globs = [f"v{{{number()}..{number()}{random.choice(steps)}}}{random.choice(tails)}" for _ in range(RULES)]
    return _calls(globs, [{"path": f"v{name}"} for name in ("", "-", "-0", "a", *(number() for _ in range(20)))])


def _spellings(random: Random) -> Json:
    """Untidy paths, against globs that fit only one of the ways to write them."""
    cwd = random.choice(["/project", "/project", "/project/src", "/"])
    paths = []
    for _ in range(RULES):
        steps = random.choices(_STEPS, k=random.randint(1, 3))
        paths.append(random.choice(_ROOTS) + random.choice("///\\").join(steps) + random.choice(["", "", "", "/"]))
    tidied = [posixpath.normpath(posixpath.join(cwd, path)).replace("\\", "/") for path in random.sample(paths, 4)]
    globs = [form for path in tidied for form in (path, f"{path}/", posixpath.relpath(path, cwd))]
    arguments = []
    for path, key in zip(paths, random.choices(_KEYS, k=len(paths)), strict=True):
        listed = key.lower().endswith("s") != (random.random() < 0.1)
        arguments.append({key: [1, path] if listed else path})
    return _calls([*globs, *random.sample(_SHAPES, 6)], arguments, cwd)
