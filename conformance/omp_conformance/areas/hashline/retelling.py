"""Shorter and longer forms of a conversation. Each edit's tags are brought along, or all would look stale."""

import contextlib
import re
from collections.abc import Callable, Iterator, Sequence

from omp_conformance.inputs.growth import Aim, Growth, Way
from omp_conformance.protocol.messages import Json
from omp_reference import hashline

from . import cuts
from .anatomy import is_file_header, lines_of, tag_of
from .conversation import Conversation, patches, versions
from .rewriting import renumbered

_TAG = re.compile(r"^(\[.*#)([0-9A-F]{4})", re.MULTILINE)
_NAME = re.compile(r"(?:sub/|pkg\d+/)?(?!(?:sub|pkg\d+)\Z)\w[\w.-]{0,40}", re.ASCII)
_MOVE = re.compile(r"^\s*MV\s+(.*)", re.MULTILINE)
_OTHER_ESCAPE = re.compile(r"\x1b(?!\[[0-9;]*m)|[\x90\x98\x9b\x9d-\x9f]")


def retold(args: Json, files: dict[str, str], steps: Sequence[Json | None]) -> Json:
    """With other files, and for each step the one that takes its place, if any."""
    told: list[Json] = []
    tags: dict[str, str] = {}

    def retagged(step: Json) -> Json:
        if "edit" not in step:
            return step
        return {"edit": _TAG.sub(lambda tag: tag[1] + tags.get(tag[2], tag[2]), step["edit"])}

    old, new = Conversation(args), Conversation(args | {"files": files})
    with contextlib.suppress(hashline.Refusal):
        for step, instead in zip(args["steps"], steps, strict=True):
            was = old.take(step)
            if instead:
                told.append(retagged(instead))
                new.take(told[-1])
            for path in [*was["files"], *(step[key] for key in ("read", "change") if key in step)]:
                with contextlib.suppress(KeyError):
                    before, after = (tag_of(path, side.session.files[path]) for side in (old, new))
                    tags[before] = after
    return args | {"files": files, "steps": told}


def _each_step(args: Json, change: Callable[[Json], Json], files: dict[str, str] | None = None) -> Json:
    return retold(args, args["files"] if files is None else files, list(map(change, args["steps"])))


def _rewritten(args: Json, path: str, rewrite: Callable[[str], str], moved: Callable[[int], int] = int) -> Json:
    """With each version of a file rewritten, and the numbers that point into it moved."""

    def follow(step: Json) -> Json:
        if step.get("change") == path and step["text"] is not None:
            return step | {"text": rewrite(step["text"])}
        if step.get("read") == path and (first := moved(step.get("from", 1))) != step.get("from", 1):
            return step | {"from": first}
        if "edit" not in step:
            return step
        rows, inside = [], False
        for row in step["edit"].split("\n"):
            inside = f"{path}#" in row if is_file_header(row) else inside
            rows.append(renumbered(row, moved) if inside else row)
        return {"edit": "\n".join(rows)}

    return _each_step(args, follow, args["files"] | {path: rewrite(args["files"][path])})


def smaller(args: Json) -> Iterator[Json]:
    """The boldest cuts come first."""
    files, steps = args["files"], args["steps"]
    for run in reversed(list(cuts.runs(len(steps)))[:2]):
        yield args | {"steps": steps[: run.start] + steps[run.stop :]}
    for run in cuts.runs(len(steps)):
        yield retold(args, files, [None if at in run else step for at, step in enumerate(steps)])
    yield args | {"settings": {}}
    named = repr(steps)
    yield args | {"files": {path: text for path, text in files.items() if path in named}}
    yield _each_step(args, lambda step: {"read": step["read"]} if "read" in step else step)
    if len(steps) > cuts.PIECES:
        return
    for step in steps:
        for patch in cuts.fewer_rows(step["edit"]) if "edit" in step else ():
            yield _each_step(args, lambda other: {"edit": patch} if other == step else other)  # noqa: B023
    for path in list(files)[: cuts.MOST_FILES]:
        for pattern, plain in cuts.PLAINER_TEXT:
            yield _rewritten(args, path, lambda text: re.sub(pattern, plain, text))  # noqa: B023
        yield from (_without_lines(args, path, run) for run in cuts.runs(len(lines_of(files[path]))))


def _without_lines(args: Json, path: str, gone: range) -> Json:
    def shorten(text: str) -> str:
        return "".join(line for at, line in enumerate(lines_of(text)) if at not in gone)

    return _rewritten(args, path, shorten, lambda line: max(1, line - len(gone[: max(0, line - 1 - gone.start)])))


def _among_lines(make: Callable[[Aim], list[str]]) -> Callable[[Aim], Json | None]:
    def grow(aim: Aim) -> Json | None:
        path, lines = str(aim.spot.key), [f"{line}\n" for line in make(aim)]
        if not path.endswith(".txt"):
            return None
        count = aim.split(len(lines))[0]
        above, below = "".join(lines[:count]), "".join(lines[count:])
        grown = _rewritten(aim.seed.args, path, lambda text: above + text + below, lambda line: line + count)
        return grown | {"steps": [{"read": path}, {"read": path, "count": len(lines) + 1}, *grown["steps"]]}

    return grow


def _interrupted(aim: Aim, files: dict[str, str], steps: list[Json]) -> Json:
    """With other work in the middle of the conversation. What came before must still be known after it, or not."""
    args = aim.seed.args
    at = aim.chance.randint(1, len(args["steps"]))
    return args | {"files": args["files"] | files, "steps": [*args["steps"][:at], *steps, *args["steps"][at:]]}


def _many_edits(aim: Aim) -> Json:
    """Each cuts a line to a register of its own, and puts back one that was cut long before."""
    lines = [f"line {number}" for number in range(12)]
    files, held = {"log.txt": "\n".join([*lines, ""])}, ["line 0"]
    steps: list[Json] = [{"read": "log.txt"}]
    for number in range(aim.size):
        header, earlier = "[log.txt#{}]".format(hashline.tag("\n".join([*lines, ""]))), number // 8
        steps.append({"edit": f"{header}\nCUT 1.=1 @r{number}\nPUT >$ @r{earlier}\n"})
        held[number:] = [lines.pop(0)]
        lines.append(held[earlier])
    return _interrupted(aim, files, steps)


def _many_reads(aim: Aim) -> Json:
    files = {f"pkg{number}/part.txt": f"{line}\n" for number, line in enumerate(aim.filler.lines(aim.size))}
    return _interrupted(aim, files, [{"read": path} for path in files])


def _many_rows(aim: Aim) -> Json | None:
    head, plus, rest = aim.spot.value.partition("\n+")
    if not plus or not all(path.endswith(".txt") for path in aim.seed.args["files"]):
        return None
    longer = {"edit": "\n+".join([head, *aim.filler.lines(aim.size), rest])}
    return _each_step(aim.seed.args, lambda step: longer if step.get("edit") == aim.spot.value else step)


def _mend(before: Json, after: Json) -> Json:
    if len(before["steps"]) != len(after["steps"]) or not _is_in_the_contract(after):
        return after
    return retold(before, after["files"], after["steps"])


def _is_in_the_contract(args: Json) -> bool:
    """Plain names, of which none is a folder's. `read` takes others for URLs, archives or ranges."""
    paths = [*args["files"], *(step[key] for step in args["steps"] for key in ("read", "change") if key in step)]
    paths += [target for patch in patches(args) for target in _MOVE.findall(patch)]
    texts = [*patches(args), *(text for _, text in versions(args))]
    numbers = [step[key] for step in args["steps"] for key in ("from", "count") if key in step]
    escaped = any("\x1b" in text for text in texts)  # Without an ESC, omp looks for no escape at all.
    plain = all(map(_NAME.fullmatch, paths)) and not (escaped and any(map(_OTHER_ESCAPE.search, texts)))
    return plain and all(isinstance(number, int) and number > 0 for number in numbers)


GROWTH = Growth(
    ways={
        "steps": [Way(_many_edits, 300)],
        "files": [Way(_many_reads, 300)],
        "files.*": [
            Way(_among_lines(lambda aim: aim.filler.lines(aim.size)), 3300),
            Way(_among_lines(lambda aim: [aim.filler.words(aim.size)]), 4000),
        ],
        "steps.*.edit": [Way(_many_rows, 300)],
        "steps.*.text": [],
        "steps.*.read": [],
        "steps.*.change": [],
        "files.KEY": [],
    },
    alone=("settings",),
    mend=_mend,
    answerable=_is_in_the_contract,
    effort=0.5,
)
