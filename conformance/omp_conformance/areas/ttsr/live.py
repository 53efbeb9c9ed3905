"""Plays a scenario to the real omp, and holds what omp does against what the reference predicts."""

import contextlib
import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome
from omp_conformance.harness import AgentError, ChatRequest, Chunk, Omp, Sandbox, Text
from omp_reference.ttsr import Monitor, parse_rule

from .operations import play, settings_from
from .script import NOTES, Reply, Scenario, body_of, load_scenarios

PATIENCE = 40.0
"""Seconds that the model waits for a cut that is due. It comes within a second, or the check has failed."""
PLAYS = 4
"""How often a scenario is played while omp loses its retry, as it may on a busy machine. See findings.yaml."""


class _LostRetry(AgentError):
    """omp interrupted a reply for a rule, and then ended in place of retrying."""


@dataclass(frozen=True)
class _Fate:
    """What became of one reply, as the model can tell from the next request."""

    cut: bool
    kept: bool
    injected: list[str]
    reminded: list[str]


@dataclass
class _Turn:
    reply: Reply
    expected: _Fate
    hold_after: int | None
    """The step after which the model falls silent until omp hangs up."""
    racing: bool
    """Whether an AST rule interrupts. That happens at no fixed point after the reply is over."""
    request: ChatRequest | None = None


@dataclass
class _Model:
    turns: list[_Turn]
    after: list[ChatRequest] = field(default_factory=list)
    """The requests that come when the script is over."""

    def __call__(self, request: ChatRequest) -> Iterator[Chunk]:
        if not request.tools:
            yield Text("A summary of the work so far.")
        elif turn := next((turn for turn in self.turns if turn.request is None), None):
            turn.request = request
            for index, step in enumerate(turn.reply.steps(request.text)):
                yield from filter(None, [step.chunk])
                if index == turn.hold_after:
                    request.cut.wait(PATIENCE)
        else:
            last = self.turns[-1]
            overtaken = last.racing and not all(body_of(name) in request.text for name in last.expected.injected)
            if not (overtaken and request.cut.wait(PATIENCE)):
                self.after.append(request)
                yield Text("Done.")


def checks() -> Iterator[Check]:
    for scenario in load_scenarios():
        yield Check(scenario.id, scenario.about, functools.partial(check, scenario), needs=("omp",))


def check(scenario: Scenario, context: Context) -> Outcome:
    for lost in range(PLAYS):
        with contextlib.suppress(_LostRetry):
            outcome = _play(scenario, context)
            again = f"omp lost its retry in {lost} of {lost + 1} plays" * bool(lost)
            return replace(outcome, message="; ".join(filter(None, [outcome.message, again])))
    raise AgentError(f"in each of {PLAYS} plays, omp interrupted a reply for a rule and then ended without retrying")


def _play(scenario: Scenario, context: Context) -> Outcome:
    with Sandbox(context.scratch()) as sandbox:
        agent = _prepare(scenario, sandbox, context.omp_command)
        launches = list(_predict(scenario, str(sandbox.project), context.upstream.version))
        try:
            differences = list(_differences(scenario, launches, agent, sandbox))
        finally:
            context.transcripts.append(sandbox.transcript())
        if differences:
            raise Failure("\n".join(differences))
        turns = [turn for launch in launches for turn in launch]
        return Outcome(inputs=len(turns), message="; ".join(_races(turns, sandbox)))


def _races(turns: list[_Turn], sandbox: Sandbox) -> Iterator[str]:
    """Who won each race between a write and an AST rule. Either may, so it is told and never judged."""
    for name in (block.get("write") for turn in turns if turn.racing for block in turn.reply.says):
        if name:
            landed = (sandbox.project / name).exists()
            yield f"the interrupted write of {name} {'landed all the same' if landed else 'was stopped'}"


def _differences(scenario: Scenario, launches: list[list[_Turn]], agent: Omp, sandbox: Sandbox) -> Iterator[str]:
    """Each way in which the real omp departs from the prediction, in words."""
    for number, turns in enumerate(launches, 1):
        model = _Model(turns)
        run = agent.start("Carry on.", model, flags=["-c"] if number > 1 else []).wait(check=False)
        if run.status == 1 and re.search(r"TTSR matched rules?: .*\s*\Z", run.stderr):
            raise _LostRetry
        run.require_success()
        run.require_request()
        for name in scenario.rules:
            if any(body_of(name) in request.system for request in run.requests):
                yield f"launch {number}: the rule {name} is in the system prompt"
            if number == 1 and body_of(name) in run.requests[0].text:
                yield f"the rule {name} is in the first request"
        summarised = "".join(request.text for request in run.requests if not request.tools)
        if summarised and not any(body_of(name) in summarised for name in scenario.rules):
            yield f"launch {number}: the summariser was given no rule's text"
        if len(model.after) != 1:
            yield f"launch {number}: omp asked {len(model.after)} times after the script, not once"
            return
        following = [turn.request for turn in turns[1:]] + [model.after[0]]
        for index, (turn, after) in enumerate(zip(turns, following, strict=True), 1):
            assert after
            for difference in _judge(turn, after, scenario, sandbox):
                yield f"launch {number}, reply {index}: {difference}"


def _prepare(scenario: Scenario, sandbox: Sandbox, command: Sequence[str]) -> Omp:
    rules = {f".omp/rules/{name}.md": text for name, text in scenario.rules.items()}
    for name, text in {NOTES: "Nothing yet.\n", **scenario.files, **rules}.items():
        (sandbox.project / name).parent.mkdir(parents=True, exist_ok=True)
        (sandbox.project / name).write_bytes(text.encode())
    return Omp(sandbox, command, {"ttsr.builtinRules": False, **scenario.settings, **scenario.spelt})


def _predict(scenario: Scenario, cwd: str, omp: str) -> Iterator[list[_Turn]]:
    rules = [parse_rule(name, text.removeprefix("\ufeff"), omp=omp) for name, text in sorted(scenario.rules.items())]
    settings = settings_from({name[5:]: value for name, value in scenario.settings.items() if name.startswith("ttsr.")})
    sent: frozenset[str] = frozenset()
    for launch in scenario.launches:
        monitor = Monitor(rules, settings, cwd=cwd, sent=sent)
        yield [_turn(reply, monitor) for reply in launch]
        sent = monitor.sent


def _turn(reply: Reply, monitor: Monitor) -> _Turn:
    steps = reply.steps()
    outcome = play(monitor, [step.event for step in steps])
    cut_at = outcome["cut_at"]
    racing = cut_at is not None and steps[cut_at].chunk is None
    hold_after = None if racing else cut_at
    reminded = [name for names in outcome["reminders"].values() for name in names]
    return _Turn(
        reply,
        _Fate(hold_after is not None, outcome["kept"], outcome["injected"], reminded),
        hold_after,
        racing,
    )


def _judge(turn: _Turn, after: ChatRequest, scenario: Scenario, sandbox: Sandbox) -> Iterator[str]:
    assert turn.request
    expected, observed = turn.expected, _observe(turn.request, after)
    if turn.racing:
        observed = replace(observed, cut=False, kept=expected.kept)
    if observed != expected:
        yield f"the reference predicts {expected}, but omp gave {observed}"
    if expected.injected + expected.reminded != list(turn.reply.sends):
        yield f"the scenario wants {list(turn.reply.sends)} sent, but the reference predicts {expected}"
    if turn.reply.compacted and any(body_of(name) in turn.request.text for name in scenario.rules):
        yield "a rule's text is still in the conversation, which should have been compacted"
    for block in () if turn.racing else turn.reply.says:
        if "write" in block and (sandbox.project / block["write"]).exists() == expected.cut:
            yield f"{block['write']} was {'' if expected.cut else 'not '}written"
        if "edit" in block and (block["line"] in after.text) == expected.cut:
            yield f"{block['edit']} was {'' if expected.cut else 'not '}edited"


def _observe(before: ChatRequest, after: ChatRequest) -> _Fate:
    known = before.messages
    # Compaction replaces the earlier messages, and keeps the latest reply.
    start = len(known) if after.messages[:2] == known[:2] else 2
    added = after.messages[start:]

    def rules(role: str, tag: str) -> list[str]:
        texts = [message.text for message in added if message.role == role]
        found = [
            pair for text in texts for pair in re.findall(rf'<{tag} [^>]*rule="(.*?)"(.*?)</{tag}>', text, re.DOTALL)
        ]
        return [name for name, inside in found if body_of(name) in inside]

    kept = any(message.role == "assistant" for message in added)
    return _Fate(before.cut.is_set(), kept, rules("user", "system-interrupt"), rules("tool", "system-reminder"))
