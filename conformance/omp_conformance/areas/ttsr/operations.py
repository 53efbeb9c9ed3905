"""The stream-rule operations, answered by the reference."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from omp_reference.ttsr import Monitor, Settings, Stream, ToolCall, parse_rule

Json = dict[str, Any]


def match(args: Json, omp: str) -> Json:
    """As `omp ttsr test --rule`, which also tries a disabled rule and takes the path as it is."""
    rule = parse_rule("rule", args["rule"], omp=omp)
    stream = Stream(args["source"], args["tool"], (args["path"],) if args["path"] else ())
    found = rule.matches_text(args["text"], stream) or rule.matches_syntax(args["text"], stream)
    return {"triggered": found and rule.applies_to("main")}


def parse(args: Json, omp: str) -> Json:
    rule = parse_rule("rule", args["rule"], omp=omp)
    return {
        "role": rule.role(),
        "body": rule.body,
        "conditions": list(rule.conditions),
        "ast_conditions": list(rule.ast_conditions),
    }


def session(args: Json, omp: str) -> Json:
    rules = [parse_rule(rule["name"], rule["text"], omp=omp) for rule in args["rules"]]
    settings = settings_from(args["settings"])
    monitor = Monitor(rules, settings, cwd=args["cwd"], agent=args["agent"])
    outcomes = []
    for reply in args["replies"]:
        if reply["resume"]:
            monitor = Monitor(rules, settings, cwd=args["cwd"], agent=args["agent"], sent=monitor.sent)
        outcomes.append(play(monitor, reply["events"]))
    return {"replies": outcomes}


def settings_from(settings: Mapping[str, Any]) -> Settings:
    """From omp's names for them, such as `repeatGap`."""
    return Settings(**{re.sub("([A-Z])", r"_\1", name).lower(): value for name, value in settings.items()})


def play(monitor: Monitor, events: Sequence[Json]) -> Json:
    """The outcome of one reply."""
    cut_at = next((index for index, event in enumerate(events) if _hear(monitor, event)), None)
    verdict = monitor.end_reply()
    return {
        "cut_at": cut_at,
        "kept": verdict.keep_reply,
        "injected": [rule.name for rule in verdict.inject],
        "reminders": {call: [rule.name for rule in rules] for call, rules in verdict.reminders.items()},
    }


def _hear(monitor: Monitor, event: Json) -> bool:
    if "text" in event:
        return monitor.hear_text(event["text"])
    if "thinking" in event:
        return monitor.hear_thinking(event["thinking"])
    call = ToolCall(event["call"], event["tool"], event["arguments"], event["code"])
    return monitor.hear_call_end(call) if event["chunk"] is None else monitor.hear_call(call, event["chunk"])


OPERATIONS = {"ttsr.match": match, "ttsr.parse": parse, "ttsr.session": session}
