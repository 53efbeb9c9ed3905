"""The stream-rule operations, answered by the reference."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from omp_conformance.protocol.messages import Json, Refusal
from omp_conformance.protocol.operations import FLAG, TEXT, TEXT_OR_NULL, Operation, schema
from omp_reference.ttsr import MissingGrammarError, Monitor, Settings, Stream, ToolCall, parse_rule


def _match(args: Json, omp: str) -> Json:
    """As `omp ttsr test --rule`, which also tries a disabled rule and takes the path as it is."""
    rule = parse_rule("rule", args["rule"], omp=omp)
    stream = Stream(args["source"], args["tool"], (args["path"],) if args["path"] else ())
    if not rule.applies_to("main"):
        return {"triggered": False}
    with _refusing():
        return {"triggered": rule.matches_text(args["text"], stream) or rule.matches_syntax(args["text"], stream)}


@contextlib.contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except MissingGrammarError as missing:
        raise Refusal("no_grammar", str(missing)) from None


def _parse(args: Json, omp: str) -> Json:
    rule = parse_rule("rule", args["rule"], omp=omp)
    return {
        "role": rule.role(),
        "body": rule.body,
        "conditions": list(rule.conditions),
        "ast_conditions": list(rule.ast_conditions),
    }


def _session(args: Json, omp: str) -> Json:
    rules = [parse_rule(rule["name"], rule["text"], omp=omp) for rule in args["rules"]]
    settings = settings_from(args["settings"])
    monitor = Monitor(rules, settings, cwd=args["cwd"], agent=args["agent"])
    outcomes = []
    for reply in args["replies"]:
        if reply["resume"]:
            monitor = Monitor(rules, settings, cwd=args["cwd"], agent=args["agent"], sent=monitor.sent)
        with _refusing():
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


def _list_of(item: Json) -> Json:
    return {"type": "array", "items": item}


def _record(**fields: Json) -> Json:
    return schema(fields) | {"additionalProperties": False}


_TEXTS = _list_of(TEXT)
_NAME: Json = {"type": "string", "pattern": "^[-_a-zA-Z0-9]+$"}
_SETTINGS = _record(
    enabled=FLAG | {"default": True},
    interruptMode={"enum": ["always", "prose-only", "tool-only", "never"], "default": "always"},
    contextMode={"enum": ["discard", "keep"], "default": "discard"},
    repeatMode={"enum": ["once", "after-gap"], "default": "once"},
    repeatGap={"type": "integer", "minimum": 0, "default": 10},
    disabledRules=_TEXTS | {"default": []},
)
_CALL = _record(
    call=_NAME,
    tool=_NAME,
    arguments={"type": "object"},
    code={"type": "object", "propertyNames": {"pattern": "\\S"}, "additionalProperties": TEXT},
    chunk=TEXT_OR_NULL,
)
_EVENT: Json = {"anyOf": [_record(text=TEXT), _record(thinking=TEXT), _CALL]}
_OUTCOME = _record(
    cut_at={"type": ["integer", "null"]},
    kept=FLAG,
    injected=_TEXTS,
    reminders={"type": "object", "additionalProperties": _TEXTS},
)

OPERATIONS = [
    Operation(
        "ttsr.match",
        "Whether a rule file fires on one piece of output; false for a rule that cannot be used.",
        {
            "rule": TEXT,
            "source": {"enum": ["text", "thinking", "tool"]},
            "tool": TEXT_OR_NULL,
            "path": TEXT_OR_NULL,
            "text": TEXT,
        },
        {"triggered": FLAG},
        _match,
    ),
    Operation(
        "ttsr.parse",
        "What the main agent makes of a rule file.",
        {"rule": TEXT},
        {
            "role": {"enum": ["stream", "always", "on-request", "unused"]},
            "body": TEXT,
            "conditions": _TEXTS,
            "ast_conditions": _TEXTS,
        },
        _parse,
    ),
    Operation(
        "ttsr.session",
        "Stream replies past some rules: where each is cut, and which rules reach the model, and how.",
        {
            "rules": _list_of(_record(name=_NAME, text=TEXT)),
            "settings": _SETTINGS,
            "agent": TEXT,
            "cwd": {"type": "string", "pattern": "^/"},
            "replies": _list_of(_record(resume=FLAG, events=_list_of(_EVENT))),
        },
        {"replies": _list_of(_OUTCOME)},
        _session,
        fixed=("agent", "cwd"),
    ),
]
