"""The real omp holds a conversation. What it shows and the bytes that it leaves must be the reference's."""

import re

from pydantic import Field

from omp_conformance.blackbox.frame import Part, Place, Prose, Script, Step
from omp_conformance.blackbox.observations import WORDS, content_of
from omp_conformance.blackbox.stage import Stage
from omp_conformance.checks.definition import require_equal
from omp_conformance.harness import call
from omp_conformance.protocol.messages import Json

from .conversation import Conversation, excerpts


class Reading(Part):
    read: Place
    first: int = Field(1, alias="from")
    count: int | None = None

    @property
    def selector(self) -> str:
        return f":{self.first}+{self.count}" if self.count else f":{self.first}" * (self.first > 1)


class Editing(Part):
    edit: Prose
    """`${2}` stands for the first tag that omp showed in turn 2."""
    refused: str | None = None
    """For the judge: the kind of the reference's refusal."""


class Changing(Part):
    change: Place
    text: Prose


class Converse(Step):
    """Reads, edits and changes from outside. Steps of one launch need files and registers of their own."""

    files: dict[Place, Prose]
    turns: list[Reading | Editing | Changing] = Field(min_length=1)

    def play(self, stage: Stage) -> Script:
        stage.write(self.files)
        turns: list[Json] = []
        words = []

        def shown_tag(mark: re.Match[str]) -> str:
            return str(next((one["tag"] for one in turns[int(mark[1]) - 1]["shown"]), "none"))

        for number, turn in enumerate(self.turns, 1):
            step, said = turn.model_dump(by_alias=True, exclude_none=True, exclude={"refused"}), ""
            if isinstance(turn, Changing):
                stage.write({turn.change: turn.text})
            elif isinstance(turn, Reading):
                [said] = (yield [call("read", i=f"turn {number}", path=turn.read + turn.selector)]).results
            else:
                step["edit"] = re.sub(r"\$\{(\d+)\}", shown_tag, turn.edit)
                [said] = (yield [call("edit", i=f"turn {number}", input=step["edit"])]).results
            files = {path: content_of(stage.directory(path)) for path in self.files}
            turns.append({"step": step, "shown": excerpts(said), "files": files})
            words.append(said)
        enforce = stage.scenario.settings.get("edit.enforceSeenLines")
        return {"turns": turns, "settings": {"enforceSeenLines": enforce}, WORDS: {"replies": words}}


def judge(step: Converse, seen: Json, omp: str) -> None:
    conversation = Conversation({"files": step.files, "settings": seen["settings"]}, omp)
    for number, (turn, said) in enumerate(zip(seen["turns"], seen[WORDS]["replies"], strict=True), 1):
        answer, where = conversation.take(turn["step"]), f"in turn {number}, and said: {said}"
        files = {path: conversation.session.files.get(path) for path in step.files}
        require_equal(f"omp left other bytes than the reference {where}", expected=files, got=turn["files"])
        require_equal(f"omp showed other tags or lines {where}", expected=answer["shown"], got=turn["shown"])
    meant = [turn.refused for turn in step.turns if isinstance(turn, Editing) and turn.refused]
    require_equal("the reference's refusals are not those in live.yaml", expected=meant, got=conversation.refusals)
