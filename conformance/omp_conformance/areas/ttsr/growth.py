"""Long replies, large rule files, and the patterns that cannot be held against long text."""

import json
import random
import re
from functools import partial

from omp_conformance.inputs import ways
from omp_conformance.inputs.corpus import Corpus
from omp_conformance.inputs.growth import Aim, Growth, Way
from omp_conformance.inputs.spots import changed
from omp_conformance.protocol.messages import Json

from .sessions import call_event
from .strategies import rule_file

_REPLY, _RULE = 70_000, 40_000
_RULE_FILES = "*rules/*.md*"
_MOST_STEPS = 3 * 10**7
_CONDITION = re.compile(r"(?im)^[ \t]{0,8}(?:condition|ttsr.?trigger).*(?:\n[ \t-].*)*")
_LONG_PATTERN = re.compile(r"(?im)^ast.?condition.{2000}")
_CODE = {
    **dict.fromkeys(("py", "pyi", "rb", "ts", "tsx", "js", "mjs", "cts"), "value# = other(#, 'text');"),
    **dict.fromkeys(("c", "h", "cpp"), "int f#() { return #; }"),
    "rs": "fn f#() { g(#); }",
    "go": "func f#() { g(#) }",
    "java": "class C# {}",
    "sh": "echo #",
    "yml": "k#: #",
}
_TANGLED = re.compile(r'(?m)^condition: ".*\(\?:')
_REPEAT = re.compile(r"[*+]|\{\d+,\}")


def _many_chunks(width: int, aim: Aim) -> Json:
    """A long reply in pieces of the size that providers send, around the events of a short one."""
    kind = next((kind for event in aim.spot.value for kind in event if kind in ("text", "thinking")), "text")
    events = [{kind: aim.filler.words(width, at * width)} for at in range(aim.size - len(aim.spot.value))]
    before, _ = aim.split(len(events))
    return changed(aim.seed.args, aim.spot.path, lambda own: [*events[:before], *own, *events[before:]])


def _one_reply(aim: Aim, events: list[Json], condition: str = "red fox") -> Json:
    """With a rule that is sure to fire on a red fox, beside the small input's own."""
    rules = [{"name": "fox", "text": rule_file({"condition": condition})}, *aim.seed.args["rules"][1:]]
    return aim.seed.args | {"rules": rules, "settings": {}, "replies": [{"resume": False, "events": events}]}


def _long_reply(width: int, aim: Aim) -> Json:
    """What the rule looks for lies across two chunks."""
    chunks = [aim.filler.words(width, at * width) for at in range(aim.size - 2)]
    before, _ = aim.split(len(chunks))
    return _one_reply(aim, [{"text": chunk} for chunk in (*chunks[:before], " red f", "ox ", *chunks[before:])])


def _long_match(aim: Aim) -> Json:
    """What the rule looks for begins in the first chunk and ends in the last."""
    chunks = [aim.filler.words(130, at * 130) for at in range(aim.size - 2)]
    return _one_reply(aim, [{"text": chunk} for chunk in ("red ", *chunks, " fox")], r"^red[\s\S]*fox")


def _many_that_fire(per_reply: int, aim: Aim) -> Json:
    """Each of many rules has its turn, and then they all have a second."""
    rules = [{"name": f"r{n}", "text": rule_file({"condition": f"word{n};"})} for n in range(aim.size)]
    texts = ["".join(f"word{n};" for n in range(at, at + per_reply)) for at in range(0, aim.size, per_reply)]
    replies = [{"resume": False, "events": [{"text": text}]} for text in texts * 2]
    return aim.seed.args | {"rules": rules, "settings": {}, "replies": replies}


def _said_again(aim: Aim) -> Json:
    """The first and the last of many replies break the same rule."""
    args = _one_reply(aim, [{"text": "red fox"}])
    between = [{"resume": False, "events": []}] * (aim.size - 2)
    return args | {"replies": [*args["replies"], *between, *args["replies"]]}


def _deep_glob(aim: Aim) -> Json:
    path = "/".join(["src", *(f"{'.' * (n % 5 == 1)}d{n}" for n in range(aim.size - 2)), "a.py"])
    rule = rule_file({"condition": "BAD", "globs": aim.chance.choice(["src/**/*.py", "**/a.py", "src/**"])})
    return {"rule": rule, "source": "tool", "tool": "write", "path": path, "text": "BAD"}


def _long_write(aim: Aim) -> Json:
    """A file that is written in many chunks, with what the rules look for in one of them."""
    chunks = [f"# {line}\n" for line in aim.filler.lines(aim.size - 1, 70)]
    chunks.insert(aim.split(len(chunks))[0], 'fox(1)\n"red fox"\n')
    steps = [*enumerate(chunks, 1), (len(chunks), None)]
    path = "src/a.py"
    events = [call_event("long", "write", {"path": path}, new, {path: "".join(chunks[:at])}) for at, new in steps]
    return _one_reply(aim, events)


def _many_calls(aim: Aim) -> Json:
    commands = [{"command": line} for line in aim.filler.lines(aim.size)]
    calls = [
        [call_event(f"c{n}", "bash", one, new) for new in (json.dumps(one), None)] for n, one in enumerate(commands)
    ]
    before, _ = aim.split(len(calls))
    events = [event for call in (*calls[:before], aim.spot.value, *calls[before:]) for event in call]
    return changed(aim.seed.args, aim.spot.path, lambda _: events)


def _reminder_among_calls(aim: Aim) -> Json:
    commands = aim.filler.lines(aim.size)
    commands.insert(aim.split(aim.size)[0], "red fox")
    events = [call_event(f"c{n}", "bash", {"command": one}, None) for n, one in enumerate(commands)]
    return _one_reply(aim, events) | {"settings": {"interruptMode": "never"}}


def _many_rules(aim: Aim) -> Json:
    """Rules that watch for something else."""
    rules = [{"name": f"r{n}", "text": rule_file({"condition": f"absent{n}"})} for n in range(aim.size)]
    before, _ = aim.split(len(rules))
    return aim.seed.args | {"rules": [*rules[:before], *aim.spot.value, *rules[before:]]}


def _longer_list(aim: Aim) -> Json | None:
    """One field of the front matter, such as the conditions or the globs, lists much else too."""
    own = aim.spot.value
    rule = own if "\ncondition" in own or "\nastCondition" in own else own.replace("\n", "\ncondition: BAD\n", 1)
    fields = re.finditer(r'(?m)^(condition|astCondition|globs|scope|agents): (".*"|\w+)$', rule)
    if (field := aim.chance.choice([*fields] or [None])) is None:
        return None
    items = [f"absent{n}" for n in range(aim.size - 1)]
    items.insert(aim.split(len(items))[0], field[2])
    listed = aim.chance.choice([f" [{', '.join(items)}]", "".join(f"\n  - {item}" for item in items)])
    return aim.seed.edited(aim.spot, lambda _: rule.replace(field[0], f"{field[1]}:{listed}"))


def _long_code(aim: Aim) -> Json | None:
    """A whole program for an AST rule to search."""
    args = aim.seed.args
    if not (line := _CODE.get((args["path"] or "").rpartition(".")[2])):
        return None
    lines = [line.replace("#", str(n)) for n in range(aim.size)]
    before, _ = aim.split(len(lines))
    return args | {"text": "\n".join([*lines[:before], aim.spot.value, *lines[before:], ""])}


def _call_in_long_code(aim: Aim) -> Json:
    """As `_long_code`, with a rule that is sure to fire."""
    extension = aim.chance.choice(["py", "rb", "ts", "js"])
    lines = [_CODE[extension].replace("#", str(n)) for n in range(aim.size)]
    lines.insert(aim.split(aim.size)[0], "fox(1)")
    rule, text = rule_file({"astCondition": "fox($A)"}), "\n".join([*lines, ""])
    return {"rule": rule, "source": "tool", "tool": "write", "path": f"src/a.{extension}", "text": text}


def _unless_parsed(way: Way) -> Way:
    """omp can take minutes to parse long prose as code."""
    return Way(lambda aim: None if "astCondition" in aim.seed.args["rule"] else way.grow(aim), way.most)


def _real_match(args: Json, corpus: Corpus, chance: random.Random) -> Json:
    """One of the user's rules, or one for a word of theirs, against one of their files as it is written."""
    path, text = corpus.any(chance)
    rule = corpus.named(chance, _RULE_FILES)
    word = chance.choice(re.findall(r"\w{3,}", text) or ["absent"])
    source = rule.text if rule and chance.random() < 0.75 else rule_file({"condition": rf"\b{word}\b"})
    args = {"rule": source, "source": chance.choice(["tool", "tool", "text"]), "tool": "write", "path": path}
    # A pattern with many repeats gets less: a stretch around one of its own words, if the file has any.
    words = re.findall(r"[A-Za-z]{3,}", " ".join(_CONDITION.findall(source)))
    at = chance.choice([text.index(word) for word in words if word in text] or [0])
    stretches = (text[max(0, at - size // 4) :][:size] for size in (2 * len(text), 5000, 300, 70, 20))
    return next(whole for part in stretches if _ends_soon(whole := args | {"text": part}))


def _ends_soon(args: Json) -> bool:
    """Each repeat in a pattern can multiply a backtracking search by the text's length, and a repeated group can
    double it for each character. An engine that gives up has no answer to compare.
    Nor has one that crashes, as omp does on an AST pattern of many thousands of stray characters,
    or that cannot repeat a group billions of times.
    """
    if _LONG_PATTERN.search(args["rule"]) or re.search(r"[{,][0-9]{9}", args["rule"]):
        return False
    size = len(args["text"])
    conditions = " ".join(_CONDITION.findall(args["rule"]))
    if re.search(r"\)[*+{]", conditions) and re.search(r"[*+?|{].*\)[*+{]", conditions.replace("(?", "(")):
        return size <= 20
    return size <= 20 or size ** (1 + len(_REPEAT.findall(conditions))) <= _MOST_STEPS


def _calls_make_sense(args: Json) -> bool:
    """A `write` has code for just the file that it names, or none."""
    writes = (event for reply in args["replies"] for event in reply["events"] if event.get("tool") == "write")
    return all([*event["code"]] in ([], [event["arguments"].get("path")]) for event in writes)


def _session_ends_soon(args: Json) -> bool:
    """The nested patterns of a table, which all have a `(?:`, get only short replies."""
    if not any(_TANGLED.search(rule["text"]) for rule in args["rules"]):
        return True
    return all(sum(len(event.get("text", "")) for event in reply["events"]) <= 20 for reply in args["replies"])


_RULE_WAYS = [*ways.of_text(_RULE), Way(_longer_list, 70, cheap=True)]
_EVENT = "replies.*.events.*"
_NAMES = dict.fromkeys(("agent", "cwd", "settings.disabledRules.*", f"{_EVENT}.arguments.**"), 300)

GROWTH = {
    "ttsr.match": Growth(
        ways={
            "path": [*ways.of_text(400), Way(_deep_glob, ways.MOST_FOLDERS, cheap=True)],
            "rule": _RULE_WAYS,
            "text": [*map(_unless_parsed, ways.of_text(_REPLY)), Way(_long_code, 2200), Way(_call_in_long_code, 2200)],
        },
        longest={"path": 400, "tool": 100},
        answerable=_ends_soon,
        real=_real_match,
    ),
    "ttsr.parse": Growth(ways={"rule": _RULE_WAYS}, kept_in={"rule": _RULE_FILES}, effort=2),
    "ttsr.session": Growth(
        ways={
            "rules": [
                *ways.of_list(70),
                Way(_many_rules, 140),
                *(Way(partial(_many_that_fire, count), 70) for count in (1, 70)),
            ],
            "rules.*.text": _RULE_WAYS,
            "replies": [*ways.of_list(140), Way(_said_again, 540)],
            "replies.*.events": [
                Way(partial(_many_chunks, 60), 270),
                Way(partial(_long_reply, 4), 1100),
                Way(partial(_long_reply, 130), 540),
                Way(_long_match, 270),
                Way(_long_write, 140),
                Way(_many_calls, 70),
                Way(_reminder_among_calls, 70),
            ],
            f"{_EVENT}.code": [],
            f"{_EVENT}.code.*": [],
        },
        longest=_NAMES | {f"{_EVENT}.{field}": _RULE for field in ("text", "thinking", "chunk")},
        answerable=lambda args: _calls_make_sense(args) and _session_ends_soon(args),
        telling=lambda _, ok: any(reply["injected"] or reply["reminders"] for reply in ok["replies"]),
        kept_in={"rules.*.text": _RULE_FILES},
    ),
}
