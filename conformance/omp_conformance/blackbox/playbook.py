"""What an area adds to the frame, and what its judge is given."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Outcome
from omp_conformance.protocol.messages import Json

from .frame import Scenario, Step
from .stage import Stage


@dataclass(frozen=True)
class Evidence:
    """A play, for one check to judge. Each step of that check is sure to have been observed."""

    check: str
    scenario: Any
    """Of the class that the playbook names."""
    launches: Sequence[Json]
    context: Context

    def steps(self) -> list[tuple[Any, Json]]:
        """Each step that was played, in any launch and for any check, with its observations."""
        visits = zip(self.scenario.launches, self.launches, strict=True)
        return [pair for visit, seen in visits for pair in zip(visit.steps, seen["steps"], strict=False)]

    def own_steps(self) -> list[tuple[Any, Json]]:
        return [(step, seen) for step, seen in self.steps() if self.check in step.checks]


@dataclass(frozen=True, eq=False)
class Playbook:
    """A file of scenarios, and the means to read, play and judge them."""

    shows: str
    """The area of omp whose behaviour the scenarios show."""
    file: Path
    steps: Mapping[str, type[Step]]
    """By their keys in the file."""
    judge: Callable[[Evidence], Outcome | None]
    """Holds observations against a prediction, and raises `Failure`."""
    scenario: type[Scenario] = Scenario
    stage: type[Stage] = Stage
    derived: Callable[[Sequence[Any]], Iterable[Scenario]] = lambda _: ()
    """More scenarios, made from those in the file."""
    judges: Literal["plugin", "suite"] = "suite"
