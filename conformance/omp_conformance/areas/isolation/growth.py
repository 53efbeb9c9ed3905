"""Large repositories, crowded worktree folders and long yields."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from omp_conformance.inputs import traps, ways
from omp_conformance.inputs.corpus import Corpus
from omp_conformance.inputs.growth import END, Aim, Growth, Way
from omp_conformance.protocol.messages import Json
from omp_reference.isolation import MARKER

from . import stories
from .results import is_answerable

_TREES = "committed", "staged", "unstaged", "child", "meanwhile"


def _many_sandboxes(aim: Aim) -> Json:
    files = aim.spot.value
    inside = [(path.removeprefix("wt/"), entry) for path, entry in files.items() if path.startswith("wt/")]
    more = {f"wt/{'Az'[n % 2]}{n}{path}": entry for n in range(aim.size) for path, entry in inside}
    return aim.seed.args | {"files": files | more}


def _busy_machine(aim: Aim) -> Json:
    """Many processes, and owners among and between them, so that one's number is a part of another's."""
    pids = range(100, 100 + 3 * aim.size, 3)
    processes = [{"pid": pid, "foreign": False, "report": None} for pid in pids]
    owners = {f"wt/busy{pid}/{MARKER}": f'{{"pid":{pid}}}' for pid in (10, 100, 101, 1000, pids[-1])}
    folders = {path.replace(MARKER, "m"): {"folder": True} for path in owners}
    return aim.seed.args | {"files": owners | folders, "all": False, "processes": processes}


def _calm(aim: Aim) -> Json:
    """A conflict would hide what has grown. So the parent's changes go and, when it is tried last, all others too."""
    plain: Json = {tree: {} for tree in _TREES} | {"committed": {"a": "one\n"}, "child": {"a": "two\n"}}
    return aim.seed.args | (plain if aim.place == END else {"meanwhile": {}})


def _beside(args: Json, names: list[str], aim: Aim, mostly: str = "child") -> Json:
    """More files, each changed in one of the trees."""
    trees = {tree: dict(args[tree]) for tree in _TREES}
    for number, name in enumerate(names):
        text = f"file {number}\n" + "kept\n" * 3
        if number % 4:
            trees["committed"][name] = text
        change = None if number % 8 == 3 else f"{text}changed\n"
        trees[aim.chance.choice([mostly] * 6 + ["staged", "unstaged", "meanwhile"])][name] = change
    return args | trees


def _many_files(aim: Aim) -> Json:
    before, _ = aim.split(aim.size)
    folders = [f"{'Az'[n >= before]}{n % 7}/" + "deep/" * (32 * (n % 50 < 2)) for n in range(aim.size)]
    return _beside(_calm(aim), [f"{folder}f{n}.txt" for n, folder in enumerate(folders)], aim)


def _awkward_names(mostly: str, aim: Aim) -> Json:
    """A merge is dear, so one has many. omp garbles some names, and those would hide what a port does to the rest."""
    pieces = [f"a{piece}b" for piece in traps.PIECES if piece.isprintable() and not {*piece} & {*' "\\/'}]
    names = [name for name in (*traps.NAMES, *pieces) if name != "nul"]
    return _beside(_calm(aim), aim.chance.sample(names, min(aim.size, len(names))), aim, mostly)


def _many_hunks(aim: Aim) -> Json:
    """The child changes a long file all over, and the parent may have changed its last line."""
    lines = [f"{line}\n".encode().decode("latin-1") for line in aim.filler.lines(10 * aim.size + 10, 100)]
    child = [f"by the child {at}\n" if at % 10 == 4 and at < len(lines) - 10 else line for at, line in enumerate(lines)]
    args = _calm(aim)
    texts = {"committed": lines, "child": child} | ({"meanwhile": [*lines[:-1], "mine\n"]} if aim.place < 1 else {})
    return args | {tree: args[tree] | {"long.txt": "".join(text)} for tree, text in texts.items()}


def _with_file(content: Callable[[Aim], str]) -> Callable[[Aim], Json]:
    return lambda aim: _calm(aim) | {"child": _calm(aim)["child"] | {"large": content(aim)}}


def _by_both(before: str | None, after: str) -> Callable[[Aim], Json]:
    """The child and the parent make the same change, as when both run a tool."""
    trees = {"committed": before, "child": after, "meanwhile": after}
    return lambda aim: _calm(aim) | {tree: _calm(aim)[tree] | {"both": text} for tree, text in trees.items()}


def _telling(group: Sequence[stories.Story], aim: Aim) -> Json:
    origins = aim.chance.choice([["committed"], ["committed", "staged", "unstaged"]])
    return aim.seed.args | stories.told(group, aim.chance, origins)


def _clashing(clash: stories.Story, aim: Aim) -> Json:
    """Between two changes that fit, neither of which may be written."""
    first, last = aim.chance.sample(stories.EDITS, 2)
    return _telling([first, clash, last], aim)


def _real_merge(args: Json, corpus: Corpus, chance: random.Random) -> Json:
    """Some of the user's files, in each of which the child and perhaps the parent rewrite a line."""
    files = {path: text.encode().decode("latin-1") for path, text in (corpus.any(chance) for _ in range(6))}

    def edited(author: str, odds: float) -> Json:
        split = {path: text.split("\n") for path, text in files.items() if chance.random() < odds}
        for lines in split.values():
            lines[chance.randrange(len(lines))] += f" by {author}"
        return {path: "\n".join(lines) for path, lines in split.items()}

    trees = {"committed": files, "child": edited("the child", 0.8), "meanwhile": edited("the parent", 0.2)}
    return args | {"staged": {}, "unstaged": {}} | trees


def _report(form: int, aim: Aim) -> Json:
    """A long result under a schema as large, with one part that may not fit it."""
    texts: list[Any] = list(aim.filler.lines(aim.size, 60))
    if aim.place == END or aim.chance.random() < 0.5:
        texts[min(aim.split(aim.size)[0], aim.size - 1)] = 7
    fields = {f"f{n}": text for n, text in enumerate(texts)}
    strings = {"type": "object", "properties": {name: {"type": "string"} for name in fields}, "required": [*fields]}
    listed = {"type": "object", "properties": {"all": {"type": "array", "items": {"type": "string"}}}}
    chosen = {"type": "object", "properties": {"one": {"enum": aim.filler.lines(aim.size, 60)}}}
    forms = [
        (strings, [{"data": fields}]),
        (listed, [{"data": {"all": texts}}]),
        (chosen, [{"data": {"one": aim.filler.lines(aim.size, 60)[-1]}}]),
        (listed, [{"type": ["all"], "data": text} for text in texts]),
    ]
    schema, calls = forms[form]
    return aim.seed.args | {"schema": schema, "calls": calls}


def _long_answer(aim: Aim) -> Json:
    return aim.seed.args | {"schema": None, "calls": [{"data": {"report": aim.filler.words(aim.size)}}]}


def _deep_result(aim: Aim) -> Json:
    schema: Json = {"type": "string"}
    data: Any = "x" if aim.place == END else 7
    for _ in range(min(aim.size, 12)):
        schema, data = {"type": "object", "properties": {"a": schema}, "required": ["a"]}, {"a": data}
    return aim.seed.args | {"schema": schema, "calls": [{"data": data}]}


def _fit_a_folder(args: Json) -> bool:
    names = [name for tree in (*_TREES, "files") for name in args.get(tree, ())]
    return all(len(part.encode()) <= 255 for name in names for part in name.split("/"))


def _has_folder_to_sweep(args: Json) -> bool:
    """With a file in the place of `wt`, omp's command crashes before it looks at anything."""
    return _fit_a_folder(args) and args["files"].get("wt") in (None, {"folder": True})


_SHORT = {"processes.*.report": 400, "id": 1000}

GROWTH = {
    "isolation.judge_marker": Growth(longest=_SHORT | {"marker": 20_000}),
    "isolation.write_marker": Growth(longest=_SHORT),
    "isolation.clear": Growth(
        ways={"files": [Way(_many_sandboxes, 70), Way(_busy_machine, 300)], "files.*": [], "processes.*.report": []},
        answerable=_has_folder_to_sweep,
        effort=0.5,
    ),
    "isolation.yield": Growth(
        ways={
            "calls": [
                *ways.of_list(140),
                *(Way(partial(_report, form), 300) for form in range(4)),
                Way(_long_answer, 140_000),
                Way(_deep_result, 12),
            ]
        },
        longest={"schema": 20_000, "schema.**": 200, "calls.**": 70_000, "text": 70_000},
        answerable=is_answerable,
        telling=lambda _, ok: ok["status"] == "completed",
    ),
    "isolation.merge": Growth(
        ways={
            "child": [
                Way(_many_files, 300),
                *(Way(partial(_awkward_names, tree), 200) for tree in ("child", "unstaged")),
                Way(_many_hunks, 300),
                Way(_with_file(lambda aim: "".join(f"line {n:07}\n" for n in range(aim.size // 13))), 1_100_000),
                Way(_with_file(lambda aim: "\0" + aim.chance.randbytes(aim.size).decode("latin-1")), 140_000),
                Way(_by_both("one\n", "one\ntwo\n"), 1),
                Way(_by_both(None, ""), 1),
                *(Way(partial(_telling, group), 1) for group in (*stories.FITTING, stories.DONE_BY_BOTH)),
                *(Way(partial(_clashing, clash), 1) for clash in stories.CLASHES),
            ],
            "child.*": ways.of_text(140_000)[:1],
            "child.*.executable": [],
            "child.*.link": [],
        },
        alone=("committed", "staged", "unstaged", "meanwhile"),
        answerable=_fit_a_folder,
        real=_real_merge,
        effort=0.02,
    ),
}
