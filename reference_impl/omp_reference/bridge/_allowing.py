"""The texts that the user has exempted from the guards, with the option `allow`. No tool can add one."""

from collections.abc import Iterable

from .. import _js, memory

_CONTEXT = " _(context: "


class Allowed:
    """Only a whole text counts, as omp would store it. A part could be made to carry other words along."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = set(map(_as_stored, texts))

    def __contains__(self, text: str) -> bool:
        return bool(self._texts) and _as_stored(text) in self._texts

    def split(self, line: str) -> tuple[str, str]:
        """A line of memory as its allowed start, and the rest for the guards: nothing, a context, or all of it."""
        if line in self:
            return line, ""
        lesson, mark, context = line.rpartition(_CONTEXT)
        return (lesson, mark + context) if mark and lesson in self else ("", line)


def _as_stored(text: str) -> str:
    return _js.trim(memory.clean(text).removeprefix("- "))
