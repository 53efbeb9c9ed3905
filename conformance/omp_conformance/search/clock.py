"""When a search with a time limit must stop.

The round under way at the limit is finished, and so are the first rounds. That is soon done unless the subject is slow,
so only the time spent on its answers counts here.
"""

import math
import time

from omp_conformance.protocol.messages import Subject

GRACE = 5.0
"""Seconds for which a process may wait on its subject past the limit."""


class Clock:
    """One serves all the rounds of a process."""

    def __init__(self) -> None:
        self.until = math.inf
        self._subject: Subject | None = None
        self._share_ends = math.inf
        self._waited_in_time = 0.0

    def begin_round(self, subject: Subject, share: float) -> None:
        self._subject = subject
        self._share_ends = self._waited() + share

    def is_past_limit(self) -> bool:
        return time.time() > self.until

    def has_had_its_share(self) -> bool:
        """Whether this round is to generate no more, so that the other properties get their turn."""
        return self._waited() > self._share_ends

    def is_overdue(self) -> bool:
        """Whether nothing more is to be asked, even to shrink a failure."""
        if not self.is_past_limit():
            self._waited_in_time = self._waited()
        return self._waited() > self._waited_in_time + GRACE

    def _waited(self) -> float:
        return getattr(self._subject, "waited", 0.0)
