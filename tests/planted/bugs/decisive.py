"""Slips that a default `check` once missed, in which what is large also has to decide the answer."""

import json
import re

from omp_conformance.protocol.messages import Refusal, pack, unpack
from tests.planted.planting import bug


def _attempt(right, args, otherwise):
    """omp's answer to args that the bug made up; if omp refuses those, the bug does not raise."""
    try:
        return right(args)
    except Refusal:
        return otherwise


def _without(args, names):
    return {**args, "rules": [rule for rule in args["rules"] if rule["name"] not in names]}


def _sent(reply):
    return reply["injected"] + [name for names in reply["reminders"].values() for name in names]


@bug("ttsr.match", witness=40_000)
def parser_refuses_32k(args, right):
    """Node: tree-sitter's parse() throws on 32,768 characters or more, and the port takes that for no AST match."""
    ok = right(args)
    if not ok["triggered"] or len(args["text"]) < 32768 or "astCondition" not in args["rule"]:
        return ok
    return _attempt(right, {**args, "rule": args["rule"].replace("astCondition", "unusedKey")}, ok)


@bug("ttsr.session", witness=6_000)
def sent_rules_in_32_bits(args, right):
    """JavaScript: sent |= 1 << index wraps, so a rule that was sent silences the one 32 places on."""
    ok = right(args)
    if len(args["rules"]) <= 32 or args["settings"].get("repeatMode", "once") != "once":
        return ok
    bit = {rule["name"]: at % 32 for at, rule in enumerate(args["rules"])}
    owners, silenced = {}, set()
    for reply in ok["replies"]:
        names = [name for name in _sent(reply) if name in bit]
        silenced |= {name for name in names if name not in owners.get(bit[name], {name})}
        for name in names:
            if name not in silenced:
                owners.setdefault(bit[name], set()).add(name)
    return _attempt(right, _without(args, silenced), ok) if silenced else ok


@bug("ttsr.session", witness=6_000)
def only_the_tail_is_searched(args, right):
    """To avoid quadratic time, each chunk of prose is searched with only the 2,000 characters before it."""
    ok = right(args)
    for asked, reply in zip(args["replies"], ok["replies"], strict=True):
        at, events = reply["cut_at"], asked["events"]
        if at is None or not 0 <= at < len(events):
            continue
        kind = next((k for k in ("text", "thinking") if k in events[at]), None)
        before = "".join(event.get(kind, "") for event in events[:at])
        if len(before) <= 2000:
            continue

        def fired(text, kind=kind, chunk=events[at][kind]):
            alone = {**args, "replies": [{"resume": False, "events": [{kind: text + chunk}]}]}
            return set(_attempt(right, alone, ok)["replies"][0]["injected"])

        earlier = {**args, "replies": [{"resume": False, "events": events[:at]}]}
        heard = set(_attempt(right, earlier, ok)["replies"][0]["injected"])
        missed = (set(reply["injected"]) & fired(before)) - fired(before[-2000:]) - heard
        if missed:
            return _attempt(right, _without(args, missed), ok)
    return ok


@bug("isolation.yield", witness=12_000)
def long_lists_are_sampled(args, right):
    """Only the first 100 items of a list are checked against the schema."""
    ok = right(args)

    def sample(value, depth=0):
        if depth > 40:
            return value
        if isinstance(value, list):
            return [sample(item, depth + 1) for item in value[:100]]
        if isinstance(value, dict):
            return {key: sample(item, depth + 1) for key, item in value.items()}
        return value

    calls = [sample(call) for call in args["calls"]]
    if (
        calls == args["calls"]
        or (all(ok["accepted"]) and ok["valid"])
        or re.search("m..Items", json.dumps(args["schema"]))
    ):
        return ok
    got = _attempt(right, {**args, "calls": calls}, ok)
    if all(got[key] == ok[key] for key in ("accepted", "status", "valid")):
        return ok
    for short, whole in zip(calls, args["calls"], strict=True):
        if isinstance(short, dict) and "data" in short and short["data"] == got["data"]:
            return {**got, "data": whole["data"]}
    return got


@bug("isolation.write_marker", witness=500)
def start_time_in_32_bits(args, right):
    """Rust: field 22 is parsed as i32, which fails after 248 days of uptime, and the token is left out."""
    ok = right(args)
    data = unpack(ok["marker"])
    token = re.search(rb',"startToken":"([0-9]{10,30})"(?=\}$)', data)
    if args["platform"] != "linux" or not token or int(token[1]) < 1 << 31:
        return ok
    return {**ok, "marker": pack(data[: token.start()] + data[token.end() :])}


@bug("isolation.clear", witness=1_000)
def pid_sought_in_a_listing(args, right):
    """Python: `str(pid) in listing` finds a dead owner's pid inside a longer one on a busy machine."""
    pids = {p["pid"] for p in args["processes"]}
    listing = "\n".join(map(str, pids))
    ghosts = set()
    for path, entry in args["files"].items():
        if path.endswith("/.omp-isolation-owner.json") and isinstance(entry, str):
            pid = re.search(r'"pid":\s*([1-9][0-9]{0,8})\s*[,}]', entry)
            if pid and pid[1] in listing and int(pid[1]) not in pids:
                ghosts.add(int(pid[1]))
    more = [{"pid": pid, "foreign": False, "report": None} for pid in sorted(ghosts)]
    return right({**args, "processes": args["processes"] + more})
