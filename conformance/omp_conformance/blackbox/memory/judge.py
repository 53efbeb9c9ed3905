"""Holds a memory scenario's observations against omp's code. A plugin's own wording never counts."""

from collections.abc import Iterable

from omp_conformance.blackbox.frame import Agent, Step
from omp_conformance.blackbox.observations import WORDS, bytes_of
from omp_conformance.blackbox.playbook import Evidence
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Failure, Outcome, require_equal
from omp_conformance.protocol.messages import Json, ok_from, pack, unpack
from omp_reference import memory

from .facts import NO_MEMORY, Facts
from .steps import Action, Expect, IgnorantOf, Knows, Learn, Offline, Page


def judge_memory(evidence: Evidence) -> Outcome:
    """Raises `Failure` for the first fault."""
    settings = evidence.context.settings
    facts = Facts(evidence.scenario.name, settings.seed)
    for visit, launch in zip(evidence.scenario.launches, evidence.launches, strict=True):
        for step, seen in zip(visit.steps, launch["steps"], strict=False):
            if evidence.check in step.checks:
                if launch["changed_by_starting"]:
                    raise Failure(f"{visit.agent} changed the memory just by starting")
                _Judge(visit.agent, facts, evidence.context).judge(step, seen)
    live = settings.model_url is not None and any(isinstance(step, Knows) for step, _ in evidence.steps())
    return Outcome(message=f"answered by {settings.model}" if live else "")


class _Judge:
    def __init__(self, agent: Agent, facts: Facts, context: Context) -> None:
        self._agent = agent
        self._facts = facts
        self._context = context

    def judge(self, step: Step, seen: Json) -> None:
        match step:
            case Expect():
                self._request(step, seen)
            case Knows():
                self._answer(step, seen)
            case Offline() if seen["attempts"]:
                raise Failure(f"{self._agent} tried to reach another host: {seen['attempts'][0]}")
            case Action():
                self._action(step, seen)

    def _action(self, action: Action, seen: Json) -> None:
        result, before, after = seen[WORDS]["result"], bytes_of(seen["before"]), bytes_of(seen["after"])
        if seen["failed"]:
            called = seen[WORDS]["call"][:110]
            raise Failure(f"a tool call that must succeed failed in {self._agent}: {called}", got=result)
        if isinstance(action, Learn):
            self._write(action, before, after)
        elif isinstance(action, Page):
            self._contents("the page from `memory_read`", result, action.has, action.lacks)

    def _write(self, lesson: Learn, before: bytes | None, after: bytes | None) -> None:
        content = self._facts.fill(lesson.memory)
        answer = ok_from(
            self._context.oracle, "memory.learn", file=pack(before), content=content, context=lesson.context
        )
        predictions = {
            "omp's own code": unpack(answer["file"]),
            "the reference": memory.learn(before, content, lesson.context).file,
        }
        for source, expected in predictions.items():
            what = f"after {self._agent} learnt {content[:80]!r}, learned.md is not what {source} writes"
            require_equal(what, expected=expected, got=after)

    def _request(self, expect: Expect, seen: Json) -> None:
        prompt = seen[WORDS]["prompt"]
        if expect.window == "omp":
            self._omp_window(prompt, seen)
        self._contents(f"{self._agent}'s prompt", prompt, expect.has, expect.lacks)

    def _contents(self, place: str, text: str, has: Iterable[str], lacks: Iterable[str]) -> None:
        # The message leaves out the made-up words, so that one fault reads alike in every scenario.
        for wanted in map(self._facts.fill, has):
            if wanted not in text:
                raise Failure(f"{place} lacks a part of the memory", expected=wanted)
        for unwanted in map(self._facts.fill, lacks):
            if unwanted in text:
                raise Failure(f"{place} holds memory that it must not", got=unwanted)

    def _omp_window(self, prompt: str, files: Json) -> None:
        """The prompt has omp's two texts, each as a run of whole lines, and nothing else of the files."""
        rest = f"\n{prompt}\n"
        for part, text in self._injection(files).items():
            if text and f"\n{text}\n" not in rest:
                what = f"{self._agent}'s prompt does not hold the {part} as omp's own code gives it"
                raise Failure(what, expected=text, got=_likeliest_passage(prompt, text))
            rest = rest.replace(f"\n{text}\n", "\n\n", 1) if text else rest
        others = set(rest.split("\n"))
        for line in (*_lines(files["summary"]), *_lines(files["lessons"])):
            # A heading in the file may well be a plugin's own heading too.
            if line in others and not line.startswith("#"):
                raise Failure(f"{self._agent}'s prompt holds a line that omp leaves out", got=line)

    def _answer(self, question: Knows, seen: Json) -> None:
        word = self._facts.word(question.topic)
        known = not isinstance(question, IgnorantOf)
        sent, said = seen["sent"], word in seen["answer"].lower()
        if known and not sent:
            what = f"{self._agent} did not give the model its memory"
        elif known and not said:
            what = f"{self._agent} gave the model its memory, but the model's answer lacks the fact"
        elif not known and (sent or said):
            what = f"the control leaks: {self._agent} knows a fact in a project without memory"
        # A real model may say so in any words.
        elif not known and self._context.settings.model is None and NO_MEMORY not in seen["answer"]:
            what = f"{self._agent} did not say that it has no such memory"
        else:
            return
        expected = self._facts.statement(question.topic) if known else NO_MEMORY
        raise Failure(what, expected=expected, got=seen["answer"])

    def _injection(self, files: Json) -> Json:
        summary, lessons = bytes_of(files["summary"]), bytes_of(files["lessons"])
        return ok_from(self._context.oracle, "memory.inject", summary=pack(summary), file=pack(lessons))


def _likeliest_passage(prompt: str, text: str) -> str:
    """The lines of the prompt that were probably meant to be `text`, to show beside it."""
    lines, wanted = prompt.split("\n"), text.split("\n")
    for index, line in enumerate(wanted):
        if line.strip() and line in lines:
            start = max(0, lines.index(line) - index)
            return "\n".join(lines[start : start + len(wanted)])
    return ""


def _lines(content: str | None) -> list[str]:
    return [line for line in (bytes_of(content) or b"").decode("utf-8", "replace").split("\n") if line.strip()]
