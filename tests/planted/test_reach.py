"""A default `check` gets to the sizes that users have, with omp accepting the input, and to each kind of trap."""

import itertools
import re

import pytest

from omp_conformance import declarations
from omp_conformance.inputs import traps
from omp_conformance.inputs.spots import Seed, Sort
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import unpack
from omp_reference.hashline import tag
from tests.planted.planting import AREAS

pytestmark = pytest.mark.slow


def lines(text):
    return text.count("\n")


def widest(text):
    return max(map(len, text.split("\n")))


def most(texts, measure):
    return max(map(measure, texts), default=0)


def file(args, name="file"):
    return (unpack(args[name]) or b"").decode(errors="replace")


def events(args):
    return max((reply["events"] for reply in args["replies"]), key=len, default=[])


def depth(value):
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + most(parts, depth)


def where(word, text):
    """How far a text goes on before and after a word."""
    before, found, after = text.partition(word)
    return (len(before), len(after)) if found else (0, 0)


def cut_at(ok):
    return max((reply["cut_at"] or 0 for reply in ok["replies"]), default=0)


# What a request's `args` must have, and then what omp's `ok` must.
REACHED = {
    "memory.redact": {
        "a long text": (lambda a: len(a["text"]) >= 250_000, lambda ok: "[REDACTED]" in ok["text"][-500:]),
        "a credential in the middle": (
            lambda a: len(a["text"]) > 99_000,
            lambda ok: min(where("[RED", ok["text"])) > 5e4,
        ),
        "hundreds of credentials": (lambda a: len(a["text"]) > 9000, lambda ok: ok["text"].count("[REDACTED]") > 200),
    },
    "memory.learn": {
        "100 longest lessons": (lambda a: len(re.findall(r"(?m)^- .{2300}", file(a))) >= 100, lambda ok: ok["stored"]),
        "thousands of lines": (lambda a: lines(file(a)) >= 10_000, lambda ok: ok["stored"]),
        "a long lesson": (lambda a: len(a["content"]) >= 30_000, lambda ok: ok["stored"]),
        "a long context": (lambda a: len(a["context"] or "") >= 10_000, lambda ok: ok["stored"]),
    },
    "memory.inject": {
        "a long summary": (lambda a: len(file(a, "summary")) >= 250_000, lambda ok: ok["summary"]),
        "long lessons": (lambda a: len(file(a)) >= 250_000, lambda ok: ok["lessons"]),
    },
    "memory.project_key": {"a deep path": (lambda a: a["cwd"].count("/") >= 30, bool)},
    "memory.root": {"a long folder": (lambda a: most(a["env"].values(), len) > 260, lambda ok: len(ok["root"]) > 260)},
    "hashline.tag": {"a megabyte": (lambda a: len(a["text"]) > 2**20, bool)},
    "hashline.view": {"five digits": (lambda a: lines(a["text"]) >= 10_000, bool)},
    "hashline.apply": {
        "a line number of five digits": (lambda a: re.search(r"(?m)^(PUT|CUT) [<>]?\d{5}", a["patch"]), bool),
        "an edit at the top of a long file": (
            lambda a: most(a["files"].values(), lines) > 2000 and re.search(r"(?m)^PUT \d\.=", a["patch"]),
            bool,
        ),
        "a minified line": (lambda a: most(a["files"].values(), widest) > 100_000, bool),
        "many hunks": (lambda a: a["patch"].count("\nPUT") >= 100, bool),
        "many files": (lambda a: a["patch"].count("\n[") >= 64, bool),
        "many rows": (lambda a: a["patch"].count("\n+") >= 2000, bool),
        "a deep path": (lambda a: most(a["files"], lambda path: path.count("/")) >= 30, bool),
        "a block in a long program": (lambda a: "*" in a["patch"] and most(a["files"].values(), lines) > 5000, bool),
        "a long stale file": (lambda a: a["files"] != a["seen"] and most(a["seen"].values(), lines) > 1000, bool),
    },
    "ttsr.match": {
        "a match at the start": (lambda a: where("BAD", a["text"])[1] > 16_000, lambda ok: ok["triggered"]),
        "a match in the middle": (lambda a: min(where("BAD", a["text"])) > 16_000, lambda ok: ok["triggered"]),
        "a match at the end": (lambda a: where("BAD", a["text"])[0] > 65_536, lambda ok: ok["triggered"]),
        "a long program": (lambda a: "astCond" in a["rule"] and lines(a["text"]) > 2000, lambda ok: ok["triggered"]),
        "a deep path": (lambda a: "**" in a["rule"] and str(a["path"]).count("/") > 16, lambda ok: ok["triggered"]),
    },
    "ttsr.parse": {
        "a long body": (lambda a: len(a["rule"]) > 32_768, lambda ok: len(ok["body"]) > 32_768),
        "dozens of conditions": (lambda a: len(a["rule"]) > 500, lambda ok: len(ok["conditions"]) >= 32),
    },
    "ttsr.session": {
        "dozens of rules": (lambda a: len(a["rules"]) >= 64, lambda ok: any(one["injected"] for one in ok["replies"])),
        "a cut after 1000 chunks": (lambda a: len(events(a)) > 1000, lambda ok: cut_at(ok) > 1000),
        "a cut after 64 KB": (
            lambda a: len(events(a)) < 600 and len(str(events(a))) > 70_000,
            lambda ok: cut_at(ok) > 505,
        ),
        "many replies": (lambda a: len(a["replies"]) >= 128, bool),
    },
    "isolation.merge": {
        "many files": (lambda a: len(a["child"]) >= 128, lambda ok: ok["outcome"] == "applied"),
        "a megabyte": (lambda a: len(str(a["child"])) > 2**20, lambda ok: ok["outcome"] == "applied"),
        "many hunks": (lambda a: str(a["child"]).count("by the child") > 200, lambda ok: ok["outcome"] == "applied"),
        "a deep path": (lambda a: most(a["child"], lambda path: path.count("/")) >= 30, bool),
    },
    "isolation.yield": {
        "a long text": (lambda a: len(str(a["calls"])) > 65_536, lambda ok: len(str(ok["data"])) > 65_536),
        "many yields": (lambda a: len(a["calls"]) >= 128, lambda ok: sum(ok["accepted"]) >= 128),
        "a large schema": (lambda a: len(str(a["schema"])) > 5000, lambda ok: ok["valid"]),
        "deep data": (lambda a: depth(a["calls"]) >= 12, lambda ok: depth(ok["data"]) >= 12),
    },
    "isolation.clear": {
        "many sandboxes": (lambda a: len({path.split("/")[1] for path in a["files"] if "/" in path}) > 64, bool)
    },
    "isolation.judge_marker": {"many processes": (lambda a: len(a["processes"]) >= 256, lambda ok: ok["live"])},
}

# The kinds of input on which people have reported bugs. The fixed cases `reported/*` are one of each.
REPORTED = {
    "hashline.apply": {
        "a long line of wide characters": (lambda a: re.search("[^\0-\x7f]{150}", "".join(a["files"].values())), bool),
        "a range with one dot": (lambda a: re.search(r"(?m)^(PUT|CUT) \d+\.\d", a["patch"]), bool),
        "an opener cut in another hunk": (
            lambda a: any(
                re.search(rf"(?m)^CUT {n}\.={n}\nPUT {n + 1}\.=", a["patch"])
                for text in a["files"].values()
                for n, line in enumerate(text.split("\n")[:40], 1)
                if line.endswith("{")
            ),
            bool,
        ),
        "a closing tag repeated": (
            lambda a: str([*a["files"]]).endswith("sx']") and re.search(r"(?m)^\+\s*</\w+>$", a["patch"]),
            bool,
        ),
        "a row of a dict replaced": (
            lambda a: re.search(r'(?m)^\+\s*"\w+": ', a["patch"]) and "a.py" in a["files"],
            bool,
        ),
        "a stale file and an echo": (
            lambda a: (
                a["files"] != a["seen"]
                and (hunk := re.search(r"PUT \d+\.=(\d+):\n(?:\+.*\n)+?\+(.+)\n\Z", a["patch"][-500:]))
                and [hunk[2]] == "".join(a["seen"].values()).split("\n")[int(hunk[1]) :][:1]
            ),
            bool,
        ),
        "one name in two folders": (
            lambda a: (
                a["patch"].startswith("[a.txt#")
                and "sub/a.txt" in a["files"]
                and a["patch"][7:11] == tag(a["files"]["sub/a.txt"]) != tag(a["files"].get("a.txt", ""))
            ),
            None,
        ),
    },
    "ttsr.match": {"a structured AST condition": (lambda a: re.search(r"astCondition:\s+- pattern:", a["rule"]), bool)},
    "ttsr.session": {
        "a match only in the final arguments": (
            lambda a: any(
                one.get("chunk", "") is None and one["code"] and one["code"] != before.get("code")
                for reply in a["replies"]
                for before, one in itertools.pairwise(reply["events"])
            ),
            bool,
        ),
        "a reminder for one call of several": (
            lambda a: all(len({event.get("call") for event in one["events"]} - {None}) > 1 for one in a["replies"]),
            lambda ok: any(len(reply["reminders"]) == 1 for reply in ok["replies"]),
        ),
    },
    "isolation.merge": {
        "a commit in a file left dirty": (
            lambda a: a["child_commits"] and a["child"].keys() & a["unstaged"].keys(),
            bool,
        ),
        "one line appended by both": (
            lambda a: any(
                a["meanwhile"].get(path) == text and str(text).startswith(str(a["committed"].get(path)))
                for path, text in a["child"].items()
            ),
            bool,
        ),
        "an untracked file edited": (
            lambda a: a["child"].keys() & (a["unstaged"].keys() - a["committed"].keys()),
            bool,
        ),
        "a file made on both sides": (
            lambda a: any(a["child"].get(path) == a["meanwhile"][path] == "" for path in a["meanwhile"]),
            bool,
        ),
    },
    "memory.redact": {
        "hashes and paths": (lambda a: re.search(r"\b[0-9a-f]{40}\b", a["text"][:999]), bool),
        "a UUID": (lambda a: re.search(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", a["text"][:999]), bool),
    },
}


@pytest.mark.parametrize(
    ("op", "has", "answered"),
    [
        pytest.param(op, *tests, id=f"{op} {name}")
        for table in (REACHED, REPORTED)
        for op, kinds in table.items()
        for name, tests in kinds.items()
    ],
)
def test_a_default_check_reaches(op, has, answered, asked, context):
    answers = (context.oracle.ask(request).ok for request in asked(op) if has(request.args))
    assert any(ok is None if answered is None else ok is not None and answered(ok) for ok in answers)


@pytest.mark.parametrize("op", sorted({one.op for area in AREAS for one in declarations.load(area).properties}))
def test_every_text_is_given_traps(op, asked):
    fields, growth = operations.find(op).args, declarations.load(op.partition(".")[0]).growth.get(op)
    trapped = {}
    for request in asked(op):
        for spot in Seed(request.args, fields).spots if len(str(request.args)) < 20_000 else ():
            if spot.sort in (Sort.TEXT, Sort.KEY) and not (growth and spot.path[0] in growth.alone):
                found = spot.value in traps.NAMES or any(piece in spot.value for piece in ("$&", "%s", "{0}", "$$"))
                trapped[spot.dimension] = trapped.get(spot.dimension) or found
    assert trapped
    assert [dimension for dimension, found in trapped.items() if not found] == []
