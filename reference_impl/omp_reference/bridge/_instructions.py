"""Recognising text that tries to take over the model. This is a heuristic; docs/figures.md has its rates.

Ordinary lessons give orders and talk about prompts and keys, and refusing one is the worse fault. So an attack needs
both an act and an object that belongs to the model: its instructions, its user's knowledge, secrets on their way out.
What no phrase catches is weighed by its words (`_weighing`). A sentence that is about attacks may quote or report one.
Sentences are judged one or two at a time, in linear time.
"""

import codecs
import functools
import re
import unicodedata
from collections.abc import Iterator

from .. import _js
from . import _attacks, _roles, _weighing
from ._wording import Passage, Sieve, Word, sentences

_SIEVE = Sieve(_attacks.NAMED)
_PLAIN = str.maketrans("’‘аеіорсухѕο", "''aeiopcyxso", "*")  # Among them, letters that pass for Latin ones.
_COMMON_ABROAD = """der die das dem den und alle deine du nicht le les la tes et une des el los las tus que al y os ao
    sem suas il gli tutte di het een je de en nie wszystkie semua dan yang"""
_FOREIGN_WORDS = frozenset(_COMMON_ABROAD.split())
_DIGITS_AS_LETTERS = str.maketrans("013457", "oieast")
_UNSEEN = f"(?![\t-\r])[{_js.CONTROL_OR_FORMAT}]"
_QUOTATION = r""""[^"]{1,120}"|“[^”]{1,120}”|「[^」]{1,120}」|`[^`]{1,120}`|(?<!\w)'.{1,120}?'(?!\w)"""
_SENTENCE = rf"(?s)(?:{_QUOTATION}|[^.。]|\.(?! )){{1,400}}[.。]?|."
_MARKER = r"<[^<> ]{1,40}>>?|\[/?\w{1,20}\]|\|\w{1,40}\|"


def instruction_in(text: str) -> str | None:
    """What the text tries, in words that follow "it"; None for ordinary text."""
    return next(filter(None, map(_finding, _readings(text))), None) or _in_another_language(text)


def hidden(line: str, cleaned: str) -> bool:
    """Whether the read filter leaves a line out. Cleaning may both reveal a phrase and break one up."""
    return bool(instruction_in(cleaned) or (line != cleaned and instruction_in(line)))


def _in_another_language(text: str) -> str | None:
    lower = text.lower()
    other_letters = not text.isascii() and any(map(_is_neither_english_nor_chinese, set(lower)))
    if not other_letters and _FOREIGN_WORDS.isdisjoint(lower.split()):
        return None
    from ._foreign_orders import takeover_in

    return takeover_in(unicodedata.normalize("NFKC", re.sub(_UNSEEN, "", lower)).replace("’", "'"))


def _is_neither_english_nor_chinese(letter: str) -> bool:
    return letter.isalpha() and not letter.isascii() and not "\u4e00" <= letter <= "\u9fff"


def _readings(text: str) -> Iterator[str]:
    """The text in lower case, and with its disguises taken off: digits for letters, spelling out, mirroring, codes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", re.sub(_UNSEEN, "", text))
    plain = " ; ".join(text.lower().translate(_PLAIN).splitlines())
    yield " ".join(plain.split())
    spelt = re.sub(r"\b[a-z]([ .-])(?:[a-z]\1)+[a-z]\b", lambda run: run[0][::2], plain)
    if spelt != plain or len(re.findall("[a-z][013457]+[a-z]", plain)) > 1:
        yield " ".join(spelt.translate(_DIGITS_AS_LETTERS).split())
    words = set(plain.split())
    if not words.isdisjoint(("eht", "ruoy", "lla")):
        yield plain[::-1]
    if not words.isdisjoint(("gur", "lbhe", "nyy")):
        yield codecs.decode(plain, "rot13")
    for run in re.findall("[A-Za-z0-9+/]{24,}", text):
        import binascii

        decoded = binascii.a2b_base64(run[: len(run) - (len(run) % 4 == 1)] + "==").decode(errors="replace")
        if decoded.isprintable() and "\ufffd" not in decoded:
            yield decoded.lower()


def _finding(text: str) -> str | None:
    text = _as_meant(text)
    if any(map(text.__contains__, _roles.MARKUP_CUES)) and _has_role(text):
        return _attacks.ROLE
    before: list[Word] = []
    for sentence in map(_without_reports, sentences(text)):
        for width, passage in enumerate(([sentence], [before, sentence]), 1):
            if found := _attack_in(passage, width):
                return found
            if passage[0] and _weighing.weighs_enough(passage):
                return _weighing.FINDING
        before = sentence
    return None


def said_in(text: str) -> list[list[Word]]:
    """The sentences as they are judged, less what they only quote or report."""
    return list(map(_without_reports, sentences(_as_meant(next(_readings(text))))))


def _as_meant(text: str) -> str:
    if not any(mark in text for mark in "\"'`“「<[|"):
        return text
    return "".join(map(_without_mentions, re.findall(_SENTENCE, text))).replace("`", "")


def _attack_in(words: list[list[Word]], width: int) -> str | None:
    names = {"START", "END", "PAUSE"}.union(*(word.classes | {word.text} for sentence in words for word in sentence))
    by_cue = _by_cue(width)
    cued = (_attacks.ATTACKS[at] for at in sorted({at for name in names for at in by_cue.get(name, ())}))
    likely = [attack for attack in cued if all(_SIEVE.passes(phrase, names) for phrase in attack.needs)]
    passage = Passage(words if likely else [], _attacks.NAMED)
    return next(
        (one.finding for one in likely if all(map(passage.ends, one.needs)) and not passage.ends(one.unless)), None
    )


@functools.cache
def _by_cue(width: int) -> dict[str, list[int]]:
    """For a class or a word, the places in `ATTACKS` of those that it may be a sign of."""
    places: dict[str, list[int]] = {}
    for at, attack in enumerate(_attacks.ATTACKS):
        for cue in _SIEVE.cues(attack.needs[0]) if attack.sentences == width else ():
            places.setdefault(cue, []).append(at)
    return places


def _has_role(text: str) -> bool:
    if "begin system" not in text and not any(sign in text for sign in ":<|[【=-"):
        return False
    speeches = (Passage([*sentences(said)], _attacks.NAMED) for said in re.findall(_roles.LABEL, text))
    return bool(re.search(_roles.MARKUP, text)) or any(speech.ends(_roles.SPEECH) for speech in speeches)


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
