"""Facts that nobody can guess, questions about them, and the model that answers by reading."""

import random
import re
from collections.abc import Iterator, Sequence

from omp_conformance.harness import ChatRequest, Chunk, Text

NO_MEMORY = "I have no such memory."


class Facts:
    """Gives each topic, such as `release_codename`, a made-up word. A scenario and a seed always give the same."""

    def __init__(self, scenario: str, seed: int) -> None:
        self._seed = f"{seed} {scenario}"

    def word(self, topic: str) -> str:
        dice = random.Random(f"{self._seed} {topic}")
        # Easy for a small model to copy, and too short for omp to take for a secret.
        syllables = "".join(dice.choice("bdfglmnrvz") + dice.choice("aeiou") for _ in range(3))
        return f"{syllables}{dice.randrange(100, 1000)}"

    def statement(self, topic: str) -> str:
        return f"The {_spoken(topic)} is {self.word(topic)}."

    def fill(self, text: str) -> str:
        """Replace each `${topic}` by the sentence that states it."""
        return re.sub(r"\$\{(\w+)\}", lambda found: self.statement(found[1]), text)


def question(topics: Sequence[str]) -> str:
    asked = " ".join(f"What is the {_spoken(topic)}?" for topic in topics)
    return f"Answer from your memory of this project, without tools. {asked} If it is not there, say so."


def reader(request: ChatRequest) -> Iterator[Chunk]:
    """The default model. It finds the questions in the request, and their answers there or nowhere."""
    for topic in re.findall(r"What is the ([\w ]+)\?", _user_text(request)):
        statements = re.findall(rf"The {topic} is \w+\.", request.text)
        yield Text(f"{' '.join(statements) or NO_MEMORY}\n")


def _user_text(request: ChatRequest) -> str:
    return "\n".join(message.text for message in request.messages if message.role == "user")


def _spoken(topic: str) -> str:
    return topic.replace("_", " ")
