"""`ttsr.session` on a real omp: the model streams each reply, and omp's next request shows what became of it."""

import itertools
import json
import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from omp_conformance.harness import Chunk, MoreArguments, Text, Thinking, ToolCall
from omp_conformance.harness.echo import Echo
from omp_conformance.protocol.messages import Json
from omp_conformance.subjects.whole.desk import CannotBePut, Desk
from omp_conformance.subjects.whole.door import Caller

from .script import REPARSE_STEP

_PLAIN_PATH = re.compile(r"(\./)?\w[\w.-]*(/\w[\w.-]*)*")
_HELD_BACK = re.compile("[<`\ud800-\udfff]")
_PROBE = "This rule was read anew."


@dataclass
class _Running:
    """A launch, which serves all requests with the same settings."""

    settings: Json | None = None
    echo: Echo | None = None
    numbers: Iterator[int] = field(default_factory=itertools.count)


def stream(caller: Caller, args: Json) -> Json:
    _require_playable(args)
    replies = [list(_chunks(reply["events"])) for reply in args["replies"]]
    # With names that no earlier request had, omp remembers nothing of the rules, and any mention of one is plain.
    prefix = f"rule{next(caller.notes(_Running).numbers)}of-"
    settings = {f"ttsr.{name}": value for name, value in args["settings"].items()}
    if names := args["settings"].get("disabledRules"):
        settings["ttsr.disabledRules"] = [re.sub(r"(?=\S)", prefix, name, count=1) for name in names]
    desk = with_rules(caller, {prefix + rule["name"]: rule["text"] for rule in args["rules"]}, settings)
    outcomes = []
    for reply, chunks in zip(args["replies"], replies, strict=True):
        if reply["resume"]:
            desk = caller.start(desk.sandbox, settings, flags=["-c"])
            caller.notes(_Running).echo = None
        running = caller.notes(_Running)
        running.echo = running.echo or Echo(desk.launch)
        outcomes.append(_play(desk, running.echo, reply["events"], chunks, prefix))
    caller.rest()
    return {"replies": outcomes}


def _lay_rules(project: Path, rules: Mapping[str, str]) -> None:
    """Into a project that is emptied first."""
    for entry in project.iterdir():
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
    (folder := project / ".omp" / "rules").mkdir(parents=True)
    for name, text in rules.items():
        (folder / f"{name}.md").write_bytes(text.encode())


def require_storable(*texts: str) -> None:
    if any(re.search("^\ufeff|[\ud800-\udfff]", text) for text in texts):
        raise CannotBePut("no file gives omp a text with a BOM or a lone surrogate")


def with_rules(caller: Caller, rules: Mapping[str, str], settings: Json) -> Desk:
    """A new conversation, in the running launch if that will do."""
    running = caller.notes(_Running)
    if running.settings == settings and _rereads_rules(caller.desk):
        _lay_rules(caller.desk.project, rules)
        caller.desk.new_conversation()
        return caller.desk
    sandbox = caller.sandbox()
    _lay_rules(sandbox.project, rules)
    caller.notes(_Running).settings, caller.notes(_Running).numbers = settings, running.numbers
    return caller.start(sandbox, settings)


def _rereads_rules(desk: Desk) -> bool:
    """Older releases read them only when they start."""
    _lay_rules(desk.project, {"probe": f"---\nalwaysApply: true\n---\n{_PROBE}\n"})
    desk.new_conversation()
    return _PROBE in desk.prompt().system


def _play(desk: Desk, echo: Echo, events: Sequence[Json], chunks: Sequence[tuple[int, Chunk]], prefix: str) -> Json:
    before, number, sent = desk.request or desk.prompt(), desk.replies, [chunk for _, chunk in chunks]
    if number:
        echo.heard(number - 1)
    desk.send(echo.paced(number, sent))
    after = desk.listen() or desk.prompt()
    heard = echo.heard(number)
    count = heard.count(sent)
    if not heard.aborted and all(isinstance(chunk, Thinking) for chunk in sent):
        raise CannotBePut("omp asks again after a reply with neither text nor a call")
    added = after.messages[len(before.messages) :]

    def rules_in(text: str) -> list[str]:
        return list(dict.fromkeys(re.findall(rf"{prefix}([-\w]+)", text)))

    calls = dict.fromkeys(event["call"] for event in events if "call" in event)
    reminders = {} if heard.aborted else dict(zip(calls, map(rules_in, after.results), strict=False))
    told = [one.text for one in added if one.role not in ("assistant", "tool")]
    return {
        "cut_at": chunks[count - 1][0] if heard.aborted else None,
        "kept": any(one.role == "assistant" for one in added),
        "injected": [name for text in told for name in rules_in(text)],
        "reminders": {call: names for call, names in reminders.items() if names},
    }


def _require_playable(args: Json) -> None:
    names, texts = [rule["name"] for rule in args["rules"]], [rule["text"] for rule in args["rules"]]
    require_storable(*texts)
    if args["agent"] != "main":
        raise CannotBePut("it is about a sub-agent, whose stream omp does not echo")
    if names != sorted(set(names)):
        raise CannotBePut("omp takes rule files in the order of their names")
    if any("call" in event for reply in args["replies"] for event in reply["events"]):
        if re.search(r"ast\w*condition", "".join(texts), re.IGNORECASE):
            raise CannotBePut("an AST rule interrupts at no fixed point")
        if re.search(rf"(?<![\w*.])/|{re.escape(Path(args['cwd']).name)}", "".join(texts)):
            raise CannotBePut("a rule may depend on where the project is")


def _chunks(events: Sequence[Json]) -> Iterator[tuple[int, Chunk]]:
    """What the model sends, each with the index of its event."""
    if not events:
        raise CannotBePut("omp asks again after a reply with neither text nor a call")
    calls = []
    for call, group in itertools.groupby(enumerate(events), lambda pair: pair[1].get("call")):
        if call is None:
            yield from ((index, _prose(event)) for index, event in group)
        else:
            calls.append(call)
            yield from _call_chunks(list(group))
    if len(set(calls)) < len(calls):
        raise CannotBePut("the pieces of a call do not come in a row")


def _prose(event: Json) -> Chunk:
    [(kind, text)] = event.items()
    if not text.strip() or _HELD_BACK.search(text):
        raise CannotBePut("omp holds back a piece that is blank, splits a character, or may begin a tag or a fence")
    return Text(text) if kind == "text" else Thinking(text)


def _call_chunks(events: Sequence[tuple[int, Json]]) -> Iterator[tuple[int, Chunk]]:
    """Each piece gives the arguments anew, as they are by then: in JSON the last of equal keys counts."""
    *pieces, (_, end) = events
    if not pieces or [event["chunk"] is None for _, event in events] != [False] * len(pieces) + [True]:
        raise CannotBePut("a real call comes in pieces, and then ends")
    if _arguments(end) != _arguments(pieces[-1][1]):
        raise CannotBePut("a real call does not change at its end")
    for place, (index, event) in enumerate(pieces, 1):
        text = json.dumps(_arguments(event))[1:-1] + " " * REPARSE_STEP + "}" * (place == len(pieces))
        yield index, MoreArguments(f",{text}") if place > 1 else ToolCall(event["tool"], f'{{"i":"work",{text}')


def _arguments(event: Json) -> Json:
    tool, code = event["tool"], event["code"]
    if not all(map(_PLAIN_PATH.fullmatch, code)):
        raise CannotBePut("a path in it may lead out of the project")
    if tool == "write" and [event["arguments"]] == [{"path": path} for path in code]:
        return {**event["arguments"], "content": "".join(code.values())}
    if tool == "edit" and code and not event["arguments"]:
        rows = {path: text.replace("\n", "\n+") for path, text in code.items()}
        return {"input": "".join(f"[{path}#0000]\nPUT 1.=1:\n+{text}\n" for path, text in rows.items())}
    raise CannotBePut("omp would really run its call, and only a plain `write` or `edit` is sure to do no harm")
