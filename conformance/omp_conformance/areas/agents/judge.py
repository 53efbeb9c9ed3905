"""Holding a recording against its scenario. Only what anyone can observe counts, never a plugin's wording."""

from collections.abc import Iterable

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Failure, require_equal
from omp_conformance.harness import ChatRequest, ToolCall
from omp_conformance.protocol import messages
from omp_conformance.protocol.messages import Json, pack, unpack
from omp_oracle.errors import SetupError
from omp_reference import memory

from .facts import NO_MEMORY
from .play import Moment, Recording
from .scenarios import Action, Changes, Expect, Learn, Offline, Page, Question, Visit
from .stage import Memory, Stage

_SHORTEST_PIECE = 4
"""A shorter line, such as a fence or a rule, may be the agent's own although a lesson contains it."""


class Judge:
    """Raises `Failure` for the first fault of one visit."""

    def __init__(self, visit: Visit, stage: Stage, context: Context) -> None:
        self._visit = visit
        self._agent = visit.agent
        self._stage = stage
        self._context = context

    def judge(self, recording: Recording, check: str) -> None:
        moments = recording.moments
        if len(moments) <= len(self._visit.actions):
            raise Failure(f"{self._agent} stopped before the scenario's last step")
        if moments[0].memory != recording.at_start:
            raise Failure(f"{self._agent} changed the memory just by starting")
        done = 0
        for step in self._visit.steps:
            match step.what if check in step.checks else None:
                case None:
                    pass
                case Expect() as expect:
                    self._request(expect, moments[done])
                case Question() as question:
                    self._answer(question, recording)
                case Changes(files):
                    self._fingerprints(files, recording)
                case Offline():
                    if recording.outside:
                        raise Failure(f"{self._agent} tried to reach another host: {recording.outside[0]}")
                case action:
                    failed = recording.failed is not None and recording.failed[done]
                    self._action(action, moments[done], moments[done + 1], failed)
            done += isinstance(step.what, Action)

    def _action(self, action: Action, before: Moment, after: Moment, failed: bool) -> None:
        result = "\n".join(after.request.results)
        if isinstance(action, Learn) and action.refused:
            lesson = f"a lesson that it must refuse: {action.memory!r}"
            what = f"{self._agent} changed learned.md for {lesson}"
            require_equal(what, expected=before.memory.lessons, got=after.memory.lessons)
            if not failed:
                raise Failure(f"`learn` reported no failure for {lesson}", got=result)
        elif failed:
            called = " ".join(f"{call.name} {call.arguments[:100]}" for call in _calls(after.request))
            raise Failure(f"a tool call that must succeed failed in {self._agent}: {called}", got=result)
        elif isinstance(action, Learn):
            self._write(action, before.memory.lessons, after.memory.lessons)
        elif isinstance(action, Page):
            self._contents("the page from `memory_read`", result, action.has, action.lacks)

    def _write(self, lesson: Learn, before: bytes | None, after: bytes | None) -> None:
        content = self._stage.facts.fill(lesson.memory)
        answer = self._upstream("memory.learn", file=pack(before), content=content, context=lesson.context)
        predictions = {
            "omp's own code": unpack(answer["file"]),
            "the reference": memory.learn(before, content, lesson.context).file,
        }
        for source, expected in predictions.items():
            what = f"after {self._agent} learnt {content[:80]!r}, learned.md is not what {source} writes"
            require_equal(what, expected=expected, got=after)

    def _request(self, expect: Expect, moment: Moment) -> None:
        for tool in expect.offers:
            if tool not in moment.request.tools:
                raise Failure(f"{self._agent} does not offer the tool `{tool}`")
        for tool in expect.withholds:
            if tool in moment.request.tools:
                raise Failure(f"{self._agent} still offers the tool `{tool}`")
        prompt = _prompt(moment.request)
        if expect.window == "omp":
            self._omp_window(prompt, moment.memory)
        elif expect.window == "lines":
            self._line_window(prompt, moment.memory)
        self._contents(f"{self._agent}'s prompt", prompt, expect.has, expect.lacks)

    def _contents(self, place: str, text: str, has: Iterable[str], lacks: Iterable[str]) -> None:
        # The message leaves out the random words, so that one fault reads alike in every scenario.
        for wanted in map(self._stage.facts.fill, has):
            if wanted not in text:
                raise Failure(f"{place} lacks a part of the memory", expected=wanted)
        for unwanted in map(self._stage.facts.fill, lacks):
            if unwanted in text:
                raise Failure(f"{place} holds memory that it must not", got=unwanted)

    def _omp_window(self, prompt: str, files: Memory) -> None:
        """The prompt has omp's two texts, each as a run of whole lines, and nothing else of the files."""
        rest = f"\n{prompt}\n"
        for part, text in self._injection(files).items():
            if text and f"\n{text}\n" not in rest:
                what = f"{self._agent}'s prompt does not hold the {part} as omp's own code gives it"
                raise Failure(what, expected=text, got=_likeliest_passage(prompt, text))
            rest = rest.replace(f"\n{text}\n", "\n\n", 1) if text else rest
        others = set(rest.split("\n"))
        for line in (*_lines(files.summary), *_lines(files.lessons)):
            # A heading in the file may well be a plugin's own heading too.
            if line in others and not line.startswith("#"):
                raise Failure(f"{self._agent}'s prompt holds a line that omp leaves out", got=line)

    def _line_window(self, prompt: str, files: Memory) -> None:
        """No piece of a lesson stands on a line of its own, and the whole ones fill omp's budget."""
        lessons, lines = _lines(files.lessons), prompt.split("\n")
        for line in lines:
            if len(line) >= _SHORTEST_PIECE and line not in lessons and any(line in one for one in lessons):
                raise Failure(f"{self._agent}'s prompt holds a piece of a lesson", got=line)
        room = len(self._injection(files)["lessons"])
        used = len("\n".join(line for line in lines if line in lessons))
        if not room - 2 * (max(map(len, lessons)) + 1) <= used <= room:
            what = f"the lessons in {self._agent}'s prompt must fill omp's budget, but for a line at each cut"
            raise Failure(what, expected=f"{room} characters", got=f"{used} characters")

    def _answer(self, question: Question, recording: Recording) -> None:
        word = self._stage.facts.word(question.topic)
        sent, said = word in recording.moments[-1].request.text, word in recording.answer.lower()
        if question.known and not sent:
            what = f"{self._agent} did not give the model its memory"
        elif question.known and not said:
            what = f"{self._agent} gave the model its memory, but the model's answer lacks the fact"
        elif not question.known and (sent or said):
            what = f"the control leaks: {self._agent} knows a fact in a project without memory"
        # A real model may say so in any words.
        elif not question.known and self._context.settings.model is None and NO_MEMORY not in recording.answer:
            what = f"{self._agent} did not say that it has no such memory"
        else:
            return
        expected = self._stage.facts.statement(question.topic) if question.known else NO_MEMORY
        raise Failure(what, expected=expected, got=recording.answer.strip())

    def _fingerprints(self, files: Iterable[str], recording: Recording) -> None:
        folder = self._stage.memory_folder(self._visit.project)
        writable = {folder / name for name in files}
        for path in sorted(recording.before.keys() | recording.after.keys()):
            old, new = recording.before.get(path), recording.after.get(path)
            name = path.relative_to(self._stage.sandbox.root)
            if old is None or new is None:
                raise Failure(f"{self._agent} {'created' if old is None else 'deleted'} {name}")
            require_equal(f"{self._agent} changed the mode of {name}", expected=old.mode, got=new.mode)
            if old != new and path not in writable:
                raise Failure(f"{self._agent} wrote to {name}", expected=old.content, got=new.content)

    def _injection(self, files: Memory) -> Json:
        return self._upstream("memory.inject", summary=pack(files.summary), file=pack(files.lessons))

    def _upstream(self, op: str, **args: object) -> Json:
        answer = self._context.oracle.ask(messages.Request(op, args))
        if answer.ok is None:
            raise SetupError(f"{self._context.oracle.name} could not run {op}: {answer.message}")
        return answer.ok


def _prompt(request: ChatRequest) -> str:
    """What the agent tells the model of its own accord. A plugin may choose any role for that."""
    return "\n".join(one.text for one in request.messages if one.role not in ("assistant", "tool"))


def _calls(request: ChatRequest) -> Iterable[ToolCall]:
    """The model's latest calls, as the agent repeats them."""
    return next((message.calls for message in reversed(request.messages) if message.calls), ())


def _likeliest_passage(prompt: str, text: str) -> str:
    """The lines of the prompt that were probably meant to be `text`, to show beside it."""
    lines, wanted = prompt.split("\n"), text.split("\n")
    for index, line in enumerate(wanted):
        if line.strip() and line in lines:
            start = max(0, lines.index(line) - index)
            return "\n".join(lines[start : start + len(wanted)])
    return ""


def _lines(content: bytes | None) -> list[str]:
    return [line for line in (content or b"").decode("utf-8", "replace").split("\n") if line.strip()]
