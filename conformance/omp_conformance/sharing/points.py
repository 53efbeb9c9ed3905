"""The points that `doctor` and `bridge install` make."""

from typing import Literal, NamedTuple

Level = Literal["ok", "note", "problem", "unknown"]


class Point(NamedTuple):
    level: Level
    """A `note` needs no action. `unknown` is for what could not be examined."""
    kind: str
    """A fixed name, for programs."""
    message: str
    fix: str | None = None

    @property
    def status(self) -> int:
        return {"problem": 1, "unknown": 2}.get(self.level, 0)

    def lines(self) -> list[str]:
        return [f"{self.level:8}{self.message}", *([f"{'':8}Fix: {self.fix}"] if self.fix else [])]


class Topic(NamedTuple):
    part: Literal["omp", "dsh", "profile", "memory"]
    title: str
    points: list[Point]
