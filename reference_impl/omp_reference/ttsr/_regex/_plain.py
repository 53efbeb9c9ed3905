"""The search for a regex that is plain text. An automaton would follow a way from each repetition in it."""

import re

IS_PLAIN = re.compile(r"[^\\^$.|?*+()\[\]{}]+").fullmatch


class PlainSearch:
    """One search through one text."""

    def __init__(self, wanted: str) -> None:
        self._wanted, self._tail, self._found = wanted, "", False

    def read(self, units: str) -> bool:
        text = self._tail + units
        self._found = self._found or self._wanted in text
        self._tail = text[-len(self._wanted) :]
        return self._found
