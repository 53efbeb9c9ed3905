"""What the model may see of a line of memory. The prompt and `memory_read` both go through this."""

import re
from collections.abc import Callable

from .. import _js, memory
from ..memory._lessons import LONGEST_LINE
from ._allowing import Allowed
from ._instructions import hidden
from ._masking import MASK, masked, without_key_blocks
from ._options import Options

LEFT_OUT = "[left out]"

_QUOTATION = r"""("[^"]{1,400}"|“[^”]{1,400}”|「[^」]{1,400}」|`[^`]{1,400}`|(?<!\w)'[^']{1,400}'(?!\w))"""
# Where nothing ends a sentence, a stretch of words stands for one.
_SENTENCE = r"(?s).{1,400}?(?:[.;!?](?:\s+|$)|[。；！？])|.{1,400}(?:\s|$)|.{1,400}"


class Screen:
    """Leaves out what tries to instruct the model, masks credentials, and keeps count."""

    def __init__(self, options: Options) -> None:
        self._masking = options["window"] != "omp-parity"
        self._allowed = Allowed(options["allow"])
        self._filtered = 0

    def lines(self, text: str) -> list[str]:
        text = without_key_blocks(text) if self._masking else text
        return text.split("\n") if text else []

    def passed(self, raw: str, *, lesson: bool) -> str | None:
        """None if nothing of the line may be shown. A line of learned.md is cleaned as omp cleans it."""
        clean = memory.clean if lesson else str
        allowed, rest = self._allowed.split(raw)
        if not allowed:
            return self._screened(raw, clean, lesson)
        return f"{clean(allowed)} {self._screened(rest.lstrip(), clean, lesson) or LEFT_OUT}" if rest else clean(raw)

    def _screened(self, raw: str, clean: Callable[[str], str], lesson: bool) -> str | None:
        line = clean(raw)
        if hidden(raw, line):
            self._filtered += 1
            rest = _harmless_part(raw, lambda text: hidden(text, clean(text)), divisible=divisible(line, lesson))
            if rest is None:
                return None
            line = clean(rest)
        return masked(line) if self._masking else line

    def notes(self, shown: str) -> list[str]:
        """What to tell the model of the text that it is shown."""
        counts = {
            "Passages left out because they try to instruct the model": self._filtered,
            f"Credentials shown as {MASK}": self._masking and shown.count(MASK),
        }
        return [f"[{what}: {count}.]" for what, count in counts.items() if count]


def divisible(line: str, lesson: bool) -> bool:
    """Half a lesson may mislead. Prose, such as any line longer than omp writes a lesson, is of use in part."""
    return not lesson or _js.length(line) > LONGEST_LINE


def _harmless_part(line: str, instructs: Callable[[str], bool], *, divisible: bool) -> str | None:
    """The line less the least that will do: quotations, then sentences, then pairs of sentences."""
    pieces = re.split(_QUOTATION, line)
    pieces[1::2] = [LEFT_OUT if instructs(quotation) else quotation for quotation in pieces[1::2]]
    line = "".join(pieces)
    for width in (1, 2) if divisible else ():
        if instructs(line):
            pieces = re.findall(_SENTENCE, line)
            for at in range(len(pieces) - width + 1):
                if instructs("".join(pieces[at : at + width])):
                    pieces[at : at + width] = [f"{LEFT_OUT} ", *[""] * (width - 1)]
            line = "".join(pieces)
    says_something = re.search(r"\w", line.replace(LEFT_OUT, ""))
    return line if says_something and not instructs(line) else None
