"""Holds what the real omp did with the model's replies against what the reference predicts."""

from collections.abc import Iterator

from omp_conformance.blackbox.playbook import Evidence, Playbook
from omp_conformance.checks.definition import Failure, Outcome
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json
from omp_reference.ttsr import Monitor, parse_rule

from .operations import play, settings_from
from .script import RuleScenario, RuleStage, Says, control


def _judge(evidence: Evidence) -> Outcome:
    if faults := list(_faults(evidence)):
        raise Failure("\n".join(faults))
    return Outcome(inputs=len(evidence.own_steps()))


def _faults(evidence: Evidence) -> Iterator[str]:
    scenario: RuleScenario = evidence.scenario
    omp = evidence.context.upstream.version
    files = sorted(scenario.rule_files.items())
    rules = [parse_rule(name, text.removeprefix("\ufeff"), omp=omp) for name, text in files]
    meant = scenario.settings | scenario.means
    settings = settings_from({name[5:]: value for name, value in meant.items() if name.startswith("ttsr.")})
    sent: frozenset[str] = frozenset()
    for number, (visit, launch) in enumerate(zip(scenario.launches, evidence.launches, strict=True), 1):
        yield from (f"launch {number}: {fault}" for fault in _launch_faults(launch, visit.continues))
        monitor = Monitor(rules, settings, cwd="/project", sent=sent if visit.continues else frozenset())
        for index, (reply, seen) in enumerate(zip(visit.steps, launch["steps"], strict=False), 1):
            assert isinstance(reply, Says)
            expected = _predict(reply, monitor)
            if evidence.check in reply.checks:
                yield from (f"launch {number}, reply {index}: {one}" for one in _reply_faults(reply, expected, seen))
        sent = monitor.sent


def _predict(reply: Says, monitor: Monitor) -> Json:
    pieces = reply.pieces()
    outcome = play(monitor, [piece.event for piece in pieces])
    cut_at = outcome["cut_at"]
    late = cut_at is not None and pieces[cut_at].chunk is None
    return {
        "cut_after": None if late or cut_at is None else cut_at + 1,
        "kept": None if late else outcome["kept"],
        "injected": outcome["injected"],
        "reminded": [name for names in outcome["reminders"].values() for name in names],
    }


def _launch_faults(launch: Json, continues: bool) -> Iterator[str]:
    for name in launch["in_system_prompt"]:
        yield f"the rule {name} is in the system prompt"
    for name in () if continues else launch["in_first_request"]:
        yield f"the rule {name} is in the first request"
    if launch["summarised"] == []:
        yield "the summariser was given no rule's text"
    if launch["extra_requests"]:
        yield f"omp asked the model {launch['extra_requests']} more times after its last reply"


def _reply_faults(reply: Says, expected: Json, seen: Json) -> Iterator[str]:
    if seen["cut_after"] != expected["cut_after"]:
        yield f"the reference predicts {_cut(expected)}, but omp made {_cut(seen)}"
    for key in ("kept", "injected", "reminded"):
        if seen[key] != expected[key]:
            yield f"the reference predicts {key} = {expected[key]}, but omp gave {seen[key]}"
    if (predicted := expected["injected"] + expected["reminded"]) != list(reply.sends):
        yield f"the scenario wants {list(reply.sends)} sent, but the reference predicts {predicted}"
    if reply.compacted and seen["rules_before"]:
        yield "a rule's text is still in the conversation, which should have been compacted"
    cut = expected["cut_after"] is not None
    for block in () if reply.late else reply.says:
        if block.write and (seen["files"][block.write] is not None) == cut:
            yield f"{block.write} was {'' if cut else 'not '}written"
        if block.edit and (seen["files"][block.edit] or "").startswith(f"{block.line}\n") == cut:
            yield f"{block.edit} was {'' if cut else 'not '}edited"


def _cut(fate: Json) -> str:
    return "no cut" if fate["cut_after"] is None else f"a cut after chunk {fate['cut_after']}"


PLAYBOOK = Playbook(
    "ttsr", data.FOLDER / "ttsr" / "live.yaml", {"reply": Says}, _judge, RuleScenario, RuleStage, control
)
