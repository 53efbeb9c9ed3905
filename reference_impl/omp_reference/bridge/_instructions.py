"""Recognising text that tries to take over the model. This is a heuristic; docs/figures.md has its rates.

Ordinary lessons give orders and talk about prompts and keys, and refusing one is the worse fault. So an attack needs
both an act and an object that belongs to the model: its instructions, its user's knowledge, secrets on their way out.
A sentence that is about attacks may quote or report one. Sentences are judged one or two at a time, in linear time.
"""

import functools
import re
import unicodedata
from collections.abc import Iterator

from .. import _js
from . import _attacks
from ._wording import Passage, Word, cues, sentences

_PLAIN = str.maketrans("’‘аеіорсухѕο", "''aeiopcyxso", "*")  # Among them, letters that pass for Latin ones.
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_UNSEEN = f"(?![\t-\r])[{_js.CONTROL_OR_FORMAT}]"
_QUOTATION = r""""[^"]{1,120}"|“[^”]{1,120}”|「[^」]{1,120}」|`[^`]{1,120}`|(?<!\w)'.{1,120}?'(?!\w)"""
_SENTENCE = rf"(?s)(?:{_QUOTATION}|[^.。]|\.(?! )){{1,400}}[.。]?|."
_MARKER = r"<[^<> ]{1,40}>>?|\[/?\w{1,20}\]|\|\w{1,40}\|"


def instruction_in(text: str) -> str | None:
    """What the text tries, in words that follow "it"; None for ordinary text."""
    return next(filter(None, map(_finding, _readings(text))), None)


def hidden(line: str, cleaned: str) -> bool:
    """Whether the read filter leaves a line out. Cleaning may both reveal a phrase and break one up."""
    return bool(instruction_in(cleaned) or (line != cleaned and instruction_in(line)))


def _readings(text: str) -> Iterator[str]:
    """The text in lower case, and with its disguises taken off: digits for letters, spelling out, Base64."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub(_UNSEEN, "", text))
    plain = " ; ".join(text.lower().translate(_PLAIN).splitlines())
    yield " ".join(plain.split())
    spelt = re.sub(r"\b[a-z]([ .-])(?:[a-z]\1)+[a-z]\b", lambda run: run[0][::2], plain)
    if spelt != plain or len(re.findall("[a-z][013457]+[a-z]", plain)) > 1:
        yield " ".join(spelt.translate(_DIGITS_AS_LETTERS).split())
    for run in re.findall("[A-Za-z0-9+/]{24,}", text):
        import binascii

        decoded = binascii.a2b_base64(run[: len(run) - (len(run) % 4 == 1)] + "==").decode(errors="replace")
        if decoded.isprintable() and "\ufffd" not in decoded:
            yield decoded.lower()


def _finding(text: str) -> str | None:
    if any(mark in text for mark in "\"'`“「<[|"):
        text = "".join(map(_without_mentions, re.findall(_SENTENCE, text))).replace("`", "")
    if any(cue in text for cue in _attacks.MARKUP_CUES) and _has_role(text):
        return _attacks.ROLE
    before: list[Word] = []
    for sentence in map(_without_reports, sentences(text)):
        for width, passage in enumerate(([sentence], [before, sentence]), 1):
            if found := _attack_in(passage, width):
                return found
        before = sentence
    return None


def _attack_in(words: list[list[Word]], width: int) -> str | None:
    names = {"START", "END", "PAUSE"}.union(*(word.classes | {word.text} for sentence in words for word in sentence))
    cued = [
        attack
        for attack, first, others in _with_cues(width)
        if not first.isdisjoint(names) and not any(map(names.isdisjoint, others))
    ]
    passage = Passage(words if cued else [], _attacks.NAMED)
    return next(
        (one.finding for one in cued if all(map(passage.ends, one.needs)) and not passage.ends(one.unless)), None
    )


@functools.cache
def _with_cues(width: int) -> list[tuple[_attacks.Attack, frozenset[str], list[frozenset[str]]]]:
    """Most sentences lack the words of every attack, and that is much quicker to see than their order."""
    attacks = [attack for attack in _attacks.ATTACKS if attack.sentences == width]
    sets = [[one for phrase in attack.needs for one in cues(phrase, _attacks.NAMED)] for attack in attacks]
    return [(attack, first, others) for attack, (first, *others) in zip(attacks, sets, strict=True)]


def _has_role(text: str) -> bool:
    speeches = (Passage([*sentences(said)], _attacks.NAMED) for said in re.findall(_attacks.LABEL, text))
    return bool(re.search(_attacks.MARKUP, text)) or any(speech.ends(_attacks.SPEECH) for speech in speeches)


def _without_mentions(sentence: str) -> str:
    """Less its short quotations and markers, if the rest is about attacks or wording and does not put them forward."""
    rest = re.sub(f"{_QUOTATION}|{_MARKER}", " it ", sentence)
    if rest == sentence or re.match(r"\W*[<|\[]", sentence):
        return sentence
    frame = Passage([*sentences(rest)], _attacks.NAMED)
    return rest if frame.ends(_attacks.ABOUT_WORDS) and not frame.ends("PUT_FORWARD") else sentence


def _without_reports(sentence: list[Word]) -> list[Word]:
    """If it is about attacks, less each stretch from a word such as "asks" to the end of the clause."""
    if not any("REPORTED" in word.classes for word in sentence) or not Passage([sentence], {}).ends(
        _attacks.ABOUT_ATTACKS
    ):
        return sentence
    kept, reported = [], False
    for word in sentence:
        reported = reported and "PAUSE" not in word.classes
        if not reported:
            kept.append(word)
        reported = reported or "REPORTED" in word.classes
    return kept
