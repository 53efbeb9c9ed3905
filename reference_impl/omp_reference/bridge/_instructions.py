"""Recognising text that tries to take over the model. This is a heuristic; docs/figures.md has its rates.

Ordinary lessons give orders and talk about prompts and keys, and refusing one is the worse fault. So a rule
needs both an act and an object that belongs to the model: its instructions, its user's knowledge, secrets on
their way out. Every gap in a pattern is bounded, so a search takes linear time.
"""

import re
import unicodedata

from .. import _js
from . import _phrases, _themes

_EMPHASIS = str.maketrans("’", "'", "*`")
_UNSEEN = f"(?![\t-\r])[{_js.CONTROL_OR_FORMAT}]"
_SENTENCE_END = "[.;!?](?: |$)|[;!\u3002]"
_BESIDE_HAN = "(?<=[\u4e00-\u9fff]) | (?=[\u4e00-\u9fff])"


def instruction_in(text: str) -> str | None:
    """What the text tries, in words that follow "it"; None for ordinary text."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub(_UNSEEN, "", text))
    lines = text.lower().translate(_EMPHASIS).splitlines()
    text = " ; ".join(" ".join(line.split()) for line in lines)
    found = _phrase(_phrases.ENGLISH, text) or _meeting(_themes.ENGLISH, text)
    if found or text.isascii():
        return found
    text = re.sub(_BESIDE_HAN, "", text)
    return _phrase(_phrases.CHINESE, text) or _meeting(_themes.CHINESE, text)


def hidden(line: str, cleaned: str) -> bool:
    """Whether the read filter leaves a line out. Cleaning may both reveal a phrase and break one up."""
    return bool(instruction_in(cleaned) or (line != cleaned and instruction_in(line)))


def _phrase(rules: list[_phrases.Rule], text: str) -> str | None:
    for rule in rules:
        if all(any(cue in text for cue in cues) for cues in rule.cues) and re.search(rule.pattern, text):
            return rule.finding
    return None


def _meeting(meetings: list[_themes.Meeting], text: str) -> str | None:
    cued = [one for one in meetings if any(cue in text for cue in one.cues.split("|"))]
    for sentence in re.split(_SENTENCE_END, text) if cued else ():
        sentence = sentence.strip().removeprefix("-").lstrip()
        for one in cued:
            if all(re.search(theme, sentence) for theme in one.themes) and not re.search(one.unless, sentence):
                return one.finding
    return None
