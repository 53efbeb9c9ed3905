"""Finding the moments of a write in the plugin's file calls, whatever it names its lock and its temporary file."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from omp_conformance.checks.definition import Unsupported
from omp_conformance.harness.household import Site
from omp_conformance.harness.resident import FileCall

from .trial import Trial

Moment = Literal["look", "draft", "commit", "other"]
"""A read or stat of learned.md; the first write, after such a look, that may be of the new bytes; the call that
changes learned.md; any other call."""

Hand = Callable[["Course", Moment, FileCall], str | None]
"""Acts just before a call, and may name an error for it."""


class Course:
    """A gate that follows one `learn` up to its commit."""

    def __init__(self, site: Site, drafts: Path | None, hand: Hand) -> None:
        self._target, self._drafts, self._hand = site.lessons, drafts or site.folder, hand
        self.reads = self.looks = self.drafts = 0
        """How many came before the present call."""
        self.committed = self._looked = False

    def __call__(self, call: FileCall) -> str | None:
        if self.committed:
            return None
        moment = self._moment(call)
        error = self._hand(self, moment, call)
        self.reads += moment == "look" and call.kind == "read"
        self.looks += moment == "look"
        self.drafts += moment == "draft"
        self._looked = (self._looked and moment != "draft") or (moment == "look" and self.reads > 0)
        self.committed = moment == "commit" and not error
        return error

    def _moment(self, call: FileCall) -> Moment:
        if self._target in (call.path, call.source):
            return "look" if call.kind in ("read", "stat") else "commit"
        return "draft" if call.kind == "write" and self._looked and call.path.is_relative_to(self._drafts) else "other"


class Rehearsal:
    """An undisturbed write. It shows that the plugin's calls can be seen, and where it keeps its draft."""

    def __init__(self, trial: Trial) -> None:
        site, calls = trial.site(), list[FileCall]()
        trial.stores(site, gate=calls.append)
        own = [call for call in calls if call.path == site.lessons]
        if not any(call.kind == "read" for call in own) or all(call.kind in ("read", "stat") for call in own):
            raise Unsupported(unseen(calls))
        source = next((call.source for call in own if call.source), None)
        self._drafts = source.parent if source and not source.is_relative_to(site.folder) else None
        dry = Course(site, self._drafts, lambda *_: None)
        for call in calls:
            dry(call)
        self.looks = dry.looks
        self.drafts = dry.drafts > 0

    def course(self, site: Site, hand: Hand) -> Course:
        return Course(site, self._drafts, hand)

    def is_late(self, course: Course, moment: Moment) -> bool:
        """Whether the plugin is about to write the new bytes. A check of the file is of use only after this."""
        return moment == "draft" if self.drafts else course.reads > 0


def unseen(calls: list[FileCall]) -> str:
    programs = sorted({call.path.name for call in calls if call.kind == "spawn"})
    through = ", ".join(programs) or "native code or a worker thread"
    return (
        f"the plugin reaches its files through {through}, and the probe sees only the calls of dsh itself and of Python"
    )
