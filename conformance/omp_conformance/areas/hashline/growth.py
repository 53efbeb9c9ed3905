"""Large requests to `hashline.apply`. A patch must still fit its file, so tags and line numbers are brought along."""

import dataclasses
import random
import re
from collections.abc import Callable

from omp_conformance.inputs.corpus import Corpus
from omp_conformance.inputs.growth import Aim, Growth, Way
from omp_conformance.inputs.spots import Seed
from omp_conformance.protocol.messages import Json
from omp_reference.hashline import tag

from .anatomy import as_read, is_file_header, lines_of, rows
from .generators import texts
from .generators.dice import Dice
from .generators.hunks import Author
from .rewriting import renumbered, with_rows, with_texts

_UNUSABLE = re.compile(r"\0|^[:@]?[/\\~]|:/|^\[[^#]+(#\w{4})?\]\s*$|(^|/)\.{0,2}(/|$)|^:\.\.?/")
"""In a file's name: what no folder can hold, and what omp takes for a path outside the project."""
_PROGRAM = 6600
"""Lines."""
_STATEMENT = re.compile(r"[^{}()\[\]<>@/*\"]*(\(\))?[^{}()\[\]<>:\"]*")


def _filling(aim: Aim, path: str, count: int, width: int = 20) -> list[str]:
    """About `count` lines for a file. A program gets more of its own code: prose can take omp minutes to parse."""
    read = as_read(aim.seed.args, path).lstrip("\ufeff")
    end = "\r\n" if "\r\n" in read else "\n"
    if path.endswith(".txt"):
        return [line + end for line in aim.filler.lines(count, width)]
    own = lines_of(read if read.endswith("\n") else read + end)
    return own * (min(count, _PROGRAM) // len(own))


def _inserted(text: str, at: int, lines: list[str]) -> str:
    bom = text[: len(text) - len(text.lstrip("\ufeff"))]
    own = lines_of(text[len(bom) :])
    above = "".join(own[:at])
    return bom + above + "\n" * bool(lines and above and above[-1] not in "\r\n") + "".join(lines + own[at:])


def _padded(args: Json, path: str, at: int, lines: list[str]) -> Json:
    """With more lines after line `at` of a file, as it is and as it was read."""
    both = (_inserted(text, at, lines) for text in (as_read(args, path), args["files"][path]))
    moved = with_rows(args, path, lambda row: renumbered(row, lambda line: line + len(lines) * (line > at)))
    return with_texts(moved, path, *both)


def _among_lines(width: int) -> Callable[[Aim], Json]:
    def grow(aim: Aim) -> Json:
        path, args = str(aim.spot.key), aim.seed.args
        lines = _filling(aim, path, aim.size - len(lines_of(aim.spot.value)), width)
        whole = 1 if path.endswith(".txt") else len(lines_of(as_read(args, path))) or 1
        before = aim.split(len(lines))[0] // whole * whole
        return _padded(_padded(args, path, 2**31, lines[before:]), path, 0, lines[:before])

    return grow


def _long_inside(aim: Aim) -> Json | None:
    """Long ranges and blocks, and hunks far apart. In a program, a simple statement is repeated."""
    path = str(aim.spot.key)
    own = lines_of(as_read(aim.seed.args, path))
    if len(own) < 2:
        return None
    at = aim.chance.randrange(1, len(own))
    if path.endswith(".txt"):
        return _padded(aim.seed.args, path, at, _filling(aim, path, aim.size))
    return _padded(aim.seed.args, path, at, [own[at - 1]] * aim.size) if _STATEMENT.fullmatch(own[at - 1]) else None


def _minified(aim: Aim) -> Json:
    path = str(aim.spot.key)
    return _padded(aim.seed.args, path, 0 if aim.place else 2**31, _filling(aim, path, 1, max(21, aim.size)))


def _moved_far(aim: Aim) -> Json:
    """Someone has added many lines since the file was read."""
    path, args = str(aim.spot.key), aim.seed.args
    lines = _filling(aim, path, aim.size)
    before, _ = aim.split(len(lines))
    now = _inserted(_inserted(args["files"][path], 2**31, lines[before:]), 0, lines[:before])
    return args | {"files": args["files"] | {path: now}}


def _new_rows(make: Callable[[Aim], list[str]]) -> Callable[[Aim], Json | None]:
    def grow(aim: Aim) -> Json | None:
        patch = aim.spot.value.split("\n")
        bodies = [at for at, row in enumerate(patch) if row.startswith("+")]
        if not bodies or not all(path.endswith(".txt") for path in aim.seed.args["files"]):
            return None
        at, more = aim.chance.choice(bodies), [f"+{row}" for row in make(aim)]
        before, _ = aim.split(len(more))
        patch[at : at + 1] = [*more[:before], patch[at], *more[before:]]
        return aim.seed.args | {"patch": "\n".join(patch)}

    return grow


def _many_hunks(aim: Aim) -> Json:
    """Hunks of each kind all over a long file, which may have changed since. The last may be one too many."""
    chance, lines, hunks = aim.chance, aim.filler.lines(12 * aim.size), []
    for number in range(aim.size):
        first = 12 * number + chance.randint(3, 5)
        span, new = f"{first}.={first + chance.randrange(3)}", f"+new {number}"
        forms = [f"PUT {span}:", new], [f"PUT >{first}:", new], [f"PUT <{first}:", new, "+"], [f"CUT {span}"]
        moves = [f"CUT {span} @r{number}", f"PUT >{12 * chance.randrange(aim.size) + 10} @r{number}"]
        hunks.append(chance.choice([*forms, *forms, moves]))
    if chance.random() < 0.5:
        chance.shuffle(hunks)
    if chance.random() < 0.15:
        hunks.append(hunks[0])
    read = "".join(f"{line}\n" for line in lines)
    for number in range(chance.choice([0, 0, 1, aim.size // 4])):
        lines.insert(12 * chance.randrange(aim.size) + number, f"added {number}")
    patch = [f"[a.txt#{tag(read)}]", *(row for hunk in hunks for row in hunk), ""]
    now = "".join(f"{line}\n" for line in lines)
    return {"files": {"a.txt": now}, "seen": {"a.txt": read}, "patch": "\n".join(patch)}


def _many_files(aim: Aim) -> Json:
    args = aim.seed.args
    others = {f"pkg{n}/part{n}.txt": f"{line}\nend\n" for n, line in enumerate(aim.filler.lines(aim.size))}
    sections = [f"[{path}#{tag(text)}]\nPUT >1:\n+new in {path}\n" for path, text in others.items()]
    before, _ = aim.split(len(sections))
    patch = "".join([*sections[:before], args["patch"].removesuffix("\n") + "\n", *sections[before:]])
    return {"files": args["files"] | others, "seen": args["seen"] | others, "patch": patch}


def _block_in_a_long_program(aim: Aim) -> Json | None:
    args, path = aim.seed.args, str(aim.spot.key)
    if path.endswith(".txt"):
        return None
    if "*" not in args["patch"]:
        args = args | {"patch": f"[{path}#{tag(as_read(args, path))}]\nCUT 1*\n"}
    return _among_lines(20)(dataclasses.replace(aim, seed=Seed(args, aim.seed.fields)))


def _real(_: Json, corpus: Corpus, chance: random.Random) -> Json:
    """Hunks for one of the user's files, which may have changed since it was read."""
    dice, (path, read) = Dice(chance), corpus.any(chance)
    lines = [line.rstrip("\r\n") for line in lines_of(read.removeprefix("\ufeff"))] or [""]
    author = Author(dice, lines, lambda: [dice.pick(lines).lstrip()], 4)
    now = "".join(texts.drifted(dice, lines_of(read))) if dice.one_in(4) else read
    patch = "\n".join([f"[{path}#{tag(read)}]", *author.hunks(), ""])
    return {"files": {path: now}, "seen": {path: read}, "patch": patch}


def _mend(before: Json, after: Json) -> Json:
    """The patch's headers follow a file that was given another name or text."""
    if len(before["files"]) != len(after["files"]) or before["patch"] != after["patch"]:
        return after
    args = before
    for old, new in zip(before["files"], after["files"], strict=True):
        if (as_read(before, old), before["files"][old]) != (as_read(after, new), after["files"][new]):
            args = with_texts(args, old, as_read(after, new), after["files"][new])
    names = dict(zip(before["files"], after["files"], strict=True))
    patch = [row.replace(path, names[path], 1) if path and is_file_header(row) else row for path, row in rows(args)]
    return after | {"patch": "\n".join(patch)}


def _fit_a_folder(args: Json) -> bool:
    names = args["files"].keys()
    folders = {name[: slash.start()] for name in names for slash in re.finditer("/", name)}
    too_long = any(len(part.encode()) > 255 for name in names for part in name.split("/"))
    return not (too_long or any(map(_UNUSABLE.search, names)) or folders & names) and names >= args["seen"].keys()


GROWTH = {
    "hashline.tag": Growth(longest={"text": 1_100_000}),
    "hashline.view": Growth(longest={"path": 400}),
    "hashline.apply": Growth(
        ways={
            "files": [Way(_many_files, 70)],
            "files.*": [
                Way(_among_lines(20), 11_000),
                Way(_among_lines(600), 120),
                Way(_block_in_a_long_program, _PROGRAM),
                Way(_long_inside, 2200),
                Way(_minified, 140_000),
                Way(_moved_far, 1200),
            ],
            "patch": [
                Way(_new_rows(lambda aim: aim.filler.lines(aim.size - 1)), 2200),
                Way(_new_rows(lambda aim: [aim.filler.words(aim.size)]), 70_000),
                Way(_many_hunks, 140),
            ],
        },
        alone=("seen",),
        mend=_mend,
        real=_real,
        answerable=_fit_a_folder,
    ),
}
