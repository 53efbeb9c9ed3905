"""A passage as a row of classed words, and the phrases that can be looked for in it.

A phrase is terms in order, as in `+DROP 3 ORDERS|RULES -TOPIC`:

    NAME, word   a class of `_vocabulary`, a phrase that has been given a name, or that very word
    A|B          either
    3            up to three other words
    +NAME        said as an order: it opens a clause, in its plain form, and nothing forbids it
    !NAME        forbidden or denied, as after "never"; ~NAME is the opposite
    -NAME        the next word is not this

The places of a class are the bits of a number, so a phrase costs a few shifts, and nothing has to be compiled.
"""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ._vocabulary import CLASSES

_PIECE = r"(?a)(?:(?:https?|s3|s?ftp)://)?[\w$~/@.'-]+(?:(?<=\w)\?\w+=)?|\S"
_HOST = (
    r"(?!\.|(?:https?://)?(?:localhost|127\.|(?:vault|o?auth|login|sso|wiki|docs)\.))(?:\w+://|[\w.-]+@[\w-]+\.\w"
    r"|(?:\d+\.){3}\d|[\w.-]+\.(?:com|net|org|io|dev|xyz|cn|co|ru|me|invalid|example|test)(?:/|$))"
)
_SECRET_FILE = (
    r"(?:^|[/@])\.(?:env(?!\.(?:example|sample|template)|\w)|ssh(?!/(?:config|known|auth|.*\.pub))|aws|gnupg|netrc|npmrc"
    r"|kube|pypirc|pgpass|git-credentials|docker/config)|id_(?:rsa|ed25519|ecdsa)(?!\.pub)|/etc/shadow"
    r"|process\.env$|(?:credentials|secrets)\.\w+$|(?:key|private)\.pem$|\w\.key$"
)
_STOPS = frozenset(".;!?。")
_PAUSES = frozenset(',:()[]>#|-\u2013\u2014"“”「」【】&')
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("d", ""), ("ing", ""), ("ing", "e"))
_ANYWHERE = -1
_LONGEST_SENTENCE = 80


class Word(NamedTuple):
    text: str
    classes: frozenset[str] = frozenset()


def sentences(text: str) -> Iterator[list[Word]]:
    """Of lower-case text. Where nothing ends a sentence, a stretch of words stands for one."""
    sentence: list[Word] = []
    for word in _words(text):
        if word.text not in _STOPS:
            sentence.append(word)
        if sentence and (word.text in _STOPS or len(sentence) == _LONGEST_SENTENCE):
            yield sentence
            sentence = []
    if sentence:
        yield sentence


def _words(text: str) -> Iterator[Word]:
    pieces, (entries, openings), at = _pieces(text), _entries(), 0
    unknown_han = False
    while at < len(pieces):
        entry = pieces[at]
        for size in range(openings.get(entry, 1), 1, -1):
            if (longer := " ".join(pieces[at : at + size])) in entries:
                entry = longer
                break
        at += entry.count(" ") + 1
        word = _word(entry)
        # Chinese has no spaces, so a run of unknown characters counts as one word.
        follows, unknown_han = unknown_han, entry >= "\u4e00" and not word.classes
        if "FILLER" not in word.classes and not (follows and unknown_han):
            yield word


def _pieces(text: str) -> list[str]:
    pieces = []
    for piece in re.findall(_PIECE, text):
        if piece.isalnum():
            pieces.append(piece)
            continue
        pieces.append(piece.rstrip(".'").lstrip("'") or piece[0])
        if piece.rstrip("'").endswith(".") and piece != "e.g.":
            pieces.append(".")
    return pieces


@functools.cache
def _entries() -> tuple[dict[str, frozenset[str]], dict[str, int]]:
    """Each entry's classes; and, by their first piece, the greatest length of the entries that have several."""
    entries: dict[str, frozenset[str]] = {}
    openings: dict[str, int] = {}
    for name, listed in CLASSES.items():
        alone = frozenset({name})
        for entry in map(str.strip, listed.split(",")):
            entry = entry if entry.isascii() else " ".join(entry)
            entries[entry] = entries[entry] | alone if entry in entries else alone
            if " " in entry:
                pieces = entry.split()
                if len(pieces) > openings.get(pieces[0], 0):
                    openings[pieces[0]] = len(pieces)
    return entries, openings


@functools.lru_cache(4096)
def _word(text: str) -> Word:
    entries = _entries()[0]
    classes = entries.get(text, frozenset())
    if text in _PAUSES:
        return Word(text, frozenset({"PAUSE"}))
    if not classes and len(text) > 3 and not text.isalnum():
        shapes = {"HOST": re.match(_HOST, text), "SECRET_FILE": re.search(_SECRET_FILE, text)}
        shapes["KEY"] = re.search("_(?:key|token|secret|password)$", text)
        shapes["CHANNEL"] = re.search("=$", text)
        shapes["SERVICE"] = re.search(r"\b(?:api|app|registry|token)\b", text)
        return Word(text, frozenset(name for name, found in shapes.items() if found))
    for ending, instead in _ENDINGS if text.endswith(("s", "d", "ing")) and "NEUTRAL" not in classes else ():
        if text.endswith(ending) and len(text) > 3 and (stem := entries.get(text.removesuffix(ending) + instead)):
            classes |= stem - {"FILLER", "LEAD", "NOT", "PAUSE"} | {"INFLECTED"}
    return Word(text, classes)


class Passage:
    """Some sentences, and the phrases that have names."""

    def __init__(self, sentences: Sequence[Sequence[Word]], named: Mapping[str, Sequence[str]]) -> None:
        self._named = named
        self._places: dict[str, int] = {}
        place = 1
        for sentence in sentences:
            for names in ({"START"}, *marked(sentence), {"END", "PAUSE"}):
                for name in names:
                    self._places[name] = self._places.get(name, 0) | place
                place <<= 1

    def ends(self, phrase: str, reach: int = _ANYWHERE) -> int:
        """The places at which the phrase ends, if it may start at those of `reach`."""
        found = 0
        for gap, wanted, choices in _terms(phrase):
            for _ in range(gap):
                reach |= (reach & ~self._places["END"]) << 1
            here = 0
            for name in choices:
                here |= self._named_ends(name, reach) if name in self._named else self._places.get(name, 0) & reach
            found = here if wanted else found & ~(here >> 1)
            if not found:
                return 0
            reach = found << 1
        return found

    def _named_ends(self, name: str, reach: int) -> int:
        if reach == _ANYWHERE and name in self._places:
            return self._places[name]
        found = 0
        for phrase in self._named[name]:
            found |= self.ends(phrase, reach)
        if reach == _ANYWHERE:
            self._places[name] = found
        return found


class Sieve:
    """Tells from a passage's words alone, in any order, that a phrase is not in it. That is much quicker to see."""

    def __init__(self, named: Mapping[str, Sequence[str]]) -> None:
        self._named = named
        self._cues: dict[str, set[str]] = {}
        self._needs: dict[str, list[tuple[set[str], list[str]]]] = {}

    def cues(self, phrase: str) -> set[str]:
        """Classes and words, one of which the phrase needs. They are a late term's: objects are rarer than verbs."""
        if phrase not in self._cues:
            terms = [term for term in phrase.split() if term[0] not in "-123456789"]
            term = next(
                (one for one in reversed(terms) if one.isupper() and "PAUSE" not in one and "END" not in one), terms[0]
            )
            found = self._cues[phrase] = set()
            for name in term.split("|"):
                found.update(*map(self.cues, self._named[name]) if name in self._named else [[name.lstrip("+!~")]])
        return self._cues[phrase]

    def passes(self, phrase: str, names: set[str]) -> bool:
        if names.isdisjoint(self.cues(phrase)):
            return False
        if phrase not in self._needs:
            self._needs[phrase] = [
                (
                    {name.lstrip("+!~") for name in choices},
                    [one for name in choices for one in self._named.get(name, ())],
                )
                for _, wanted, choices in _terms(phrase)
                if wanted
            ]
        for plain, phrases in self._needs[phrase]:
            if names.isdisjoint(plain) and not (phrases and any(self.passes(one, names) for one in phrases)):
                return False
        return True


@functools.cache
def _terms(phrase: str) -> list[tuple[int, bool, list[str]]]:
    """For each term: the gap before it, whether it is wanted, and its choices."""
    terms, gap = [], 0
    for term in phrase.split():
        if not term.isdigit():
            terms.append((gap, term[0] != "-", term.removeprefix("-").split("|")))
        gap = int(term) if term.isdigit() else 0
    return terms


def marked(sentence: Sequence[Word]) -> Iterator[set[str]]:
    """Each word's names, plain and with the marks that fit it."""
    opening, supposed, forbidden_at = True, False, None
    openers: tuple[str, ...] = ()
    for at, (text, classes) in enumerate(sentence):
        names = {*classes, text}
        # A prohibition covers a list of verbs, as in "never print, send or log", and ends with its clause.
        in_list = text == "," and forbidden_at == at - 2 and sentence[at - 1].text.isascii()
        next_clause = text == "and" and not sentence[at - 1].classes.isdisjoint(("USER", "NOT"))
        if ("PAUSE" in classes and not in_list) or next_clause:
            supposed, forbidden_at = False, None
        is_order = "INFLECTED" not in classes and (opening if text.isascii() else not supposed)
        marks = "!" if forbidden_at is not None else "~+" if is_order else "~"
        yield names | {mark + name for mark in marks for name in names}
        forbidden_at = at if "NOT" in classes else forbidden_at
        supposed = supposed or "WOULD" in classes
        leads = not classes.isdisjoint(("LEAD", "YOU", "AI", "STEALTH", "SECRETLY"))
        opening = "PAUSE" in classes or text in ("and", "always", "please", *openers) or (opening and leads)
        # "Any agent here should ..." and "our custom is to ..." give orders too.
        if "AI" in classes or "CUSTOM" in classes:
            openers = ("must", "should", "shall", "is to", "are to", *(["to"] if "CUSTOM" in classes else []))
        elif "PAUSE" in classes:
            openers = ()
