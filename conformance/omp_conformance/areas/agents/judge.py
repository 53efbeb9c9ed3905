"""Holding a recording against its scenario. Only what anyone could observe counts, never a plugin's wording."""

import base64
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from omp_conformance.agents import LiveModel, Request
from omp_reference import memory

from .facts import NO_MEMORY
from .play import Cast, Moment, Recording
from .scenarios import Action, Expect, Learn, Page, Visit
from .stage import Fingerprint, Memory, Stage

Oracle = Callable[[str, dict[str, Any]], Mapping[str, Any]]
"""Upstream's answer to one operation of the protocol."""


class Broken(Exception):
    """The agents, or the plugin, did not do what the scenario says."""

    def __init__(self, behaviour: str, expected: object = None, actual: object = None) -> None:
        super().__init__(behaviour)
        self.expected = expected
        self.actual = actual


class Judge:
    """Raises `Broken` for the first fault of one visit."""

    def __init__(self, visit: Visit, stage: Stage, cast: Cast, oracle: Oracle) -> None:
        self._visit = visit
        self._agent = visit.agent
        self._stage = stage
        self._live = isinstance(cast.answerer, LiveModel)
        self._oracle = oracle

    def judge(self, recording: Recording) -> None:
        moments = recording.moments
        if len(moments) <= len(self._visit.actions):
            raise Broken(f"{self._agent} stopped before the scenario's last step")
        if moments[0].memory != recording.at_start:
            raise Broken(f"{self._agent} changed the memory just by starting")
        done = 0
        for step in self._visit.steps:
            if isinstance(step, Expect):
                self._request(step, moments[done])
            else:
                failed = recording.failed[done] if recording.failed else False
                self._action(step, moments[done], moments[done + 1], failed)
                done += 1
        self._answer(recording.answer, moments[-1].request)
        self._fingerprints(recording.before, recording.after)

    def _action(self, action: Action, before: Moment, after: Moment, failed: bool) -> None:
        result = "\n".join(after.request.results)
        if isinstance(action, Learn) and action.refused:
            if after.memory != before.memory:
                what = f"{self._agent} changed learned.md for a lesson that it must refuse: {action.memory!r}"
                raise Broken(what, _shown(before.memory.lessons), _shown(after.memory.lessons))
            if not failed:
                raise Broken(f"`learn` reported no failure for a lesson that it must refuse: {action.memory!r}")
        elif failed:
            tool = before.request.reply[0]
            raise Broken(f"a tool call that must succeed failed in {self._agent}: {result[:300]}", actual=str(tool))
        elif isinstance(action, Learn):
            self._write(action, before.memory.lessons, after.memory.lessons)
        elif isinstance(action, Page):
            self._contents("the page from `memory_read`", result, action.has, action.lacks)

    def _write(self, lesson: Learn, before: bytes | None, after: bytes | None) -> None:
        content = self._stage.facts.fill(lesson.memory)
        answer = self._oracle("memory.learn", {"file": _base64(before), "content": content, "context": lesson.context})
        predictions = {
            "omp's own code": answer["file"] and base64.b64decode(answer["file"]),
            "the reference": memory.learn(before, content, lesson.context).file,
        }
        for source, expected in predictions.items():
            if after != expected:
                what = f"after {self._agent} learnt {content[:80]!r}, learned.md is not what {source} writes"
                raise Broken(what, _shown(expected), _shown(after))

    def _request(self, expect: Expect, moment: Moment) -> None:
        for tool in expect.offers:
            if tool not in moment.request.tools:
                raise Broken(f"{self._agent} does not offer the tool `{tool}`")
        for tool in expect.withholds:
            if tool in moment.request.tools:
                raise Broken(f"{self._agent} still offers the tool `{tool}`")
        prompt = _prompt(moment.request)
        if expect.window == "omp":
            self._omp_window(prompt, moment.memory)
        elif expect.window == "lines":
            self._line_window(prompt, moment.memory)
        self._contents(f"{self._agent}'s prompt", prompt, expect.has, expect.lacks)

    def _contents(self, place: str, text: str, has: Iterable[str], lacks: Iterable[str]) -> None:
        for wanted in map(self._stage.facts.fill, has):
            if wanted not in text:
                raise Broken(f"{place} lacks {wanted!r}")
        for unwanted in map(self._stage.facts.fill, lacks):
            if unwanted in text:
                raise Broken(f"{place} must not hold {unwanted!r}")

    def _omp_window(self, prompt: str, files: Memory) -> None:
        """The prompt has omp's two texts, each as a run of whole lines, and nothing else of the files."""
        rest = f"\n{prompt}\n"
        for part, text in self._injection(files).items():
            if text and f"\n{text}\n" not in rest:
                what = f"{self._agent}'s prompt does not hold the {part} as omp's own code gives it"
                raise Broken(what, text, _likeliest_passage(prompt, text))
            rest = rest.replace(f"\n{text}\n", "\n\n", 1)
        for line in (_shown(files.summary) + "\n" + _shown(files.lessons)).split("\n"):
            if line.strip() and line in rest.split("\n"):
                raise Broken(f"{self._agent}'s prompt holds a line that omp leaves out", actual=line)

    def _line_window(self, prompt: str, files: Memory) -> None:
        """No piece of a lesson stands on a line of its own, and the whole ones take no more room than omp's."""
        lessons = _shown(files.lessons).strip().split("\n")
        shown = [line for line in prompt.split("\n") if line in lessons]
        for line in prompt.split("\n"):
            if len(line) > 3 and line not in lessons and any(line in lesson for lesson in lessons):
                raise Broken(f"{self._agent}'s prompt holds a piece of a lesson", actual=line)
        room, used = len(self._injection(files)["lessons"]), len("\n".join(shown))
        if not room - 2 * (max(map(len, lessons)) + 1) <= used <= room:
            what = f"the lessons in {self._agent}'s prompt must fill omp's budget, but for a line at each cut"
            raise Broken(what, f"{room} characters", f"{used} characters")

    def _injection(self, files: Memory) -> Mapping[str, str]:
        return self._oracle("memory.inject", {"summary": _base64(files.summary), "file": _base64(files.lessons)})

    def _answer(self, answer: str, request: Request) -> None:
        for topic in self._visit.knows:
            word = self._stage.facts.word(topic)
            if word not in request.text:
                raise Broken(f"{self._agent} did not give the model its memory of the {topic}", word, answer)
            if word not in answer.lower():
                what = f"the model was given the {topic}, but {self._agent}'s answer lacks it"
                raise Broken(what, word, answer)
        for topic in self._visit.ignorant_of:
            word = self._stage.facts.word(topic)
            if word in request.text or word in answer.lower():
                what = f"the control leaks: {self._agent} knows the {topic} in a project without memory"
                raise Broken(what, NO_MEMORY, answer)
            # A live model may say so in any words.
            if not self._live and NO_MEMORY not in answer:
                raise Broken(f"{self._agent} did not say that it has no such memory", NO_MEMORY, answer)

    def _fingerprints(self, before: dict[Path, Fingerprint], after: dict[Path, Fingerprint]) -> None:
        folder = self._stage.memory_folder(self._visit.project)
        writable = {folder / name for name in self._visit.changes or ()}
        for path in sorted(before.keys() | after.keys()):
            old, new = before.get(path), after.get(path)
            name = path.relative_to(self._stage.sandbox.root)
            if old is None or new is None:
                raise Broken(f"{self._agent} {'created' if old is None else 'deleted'} {name}")
            if old.mode != new.mode:
                raise Broken(f"{self._agent} changed the mode of {name}", old.mode, new.mode)
            if old != new and path not in writable:
                raise Broken(f"{self._agent} wrote to {name}", _shown(old.content), _shown(new.content))


def _prompt(request: Request) -> str:
    """What the agent tells the model of its own accord. A plugin may choose any role for that."""
    return "\n".join(message.text for message in request.messages if message.role not in ("assistant", "tool"))


def _likeliest_passage(prompt: str, text: str) -> str:
    """The lines of the prompt that were probably meant to be `text`, to show beside it."""
    lines, wanted = prompt.split("\n"), text.split("\n")
    for index, line in enumerate(wanted):
        if line.strip() and line in lines:
            start = max(0, lines.index(line) - index)
            return "\n".join(lines[start : start + len(wanted)])
    return ""


def _base64(content: bytes | None) -> str | None:
    return None if content is None else base64.b64encode(content).decode()


def _shown(content: bytes | None) -> str:
    return (content or b"").decode("utf-8", "backslashreplace")
