"""Where the reference knowingly gives another answer than omp. Reasons: divergences.yaml.

Each holds it to one answer, for a cause that the request itself shows.
"""

import math
import re

from omp_conformance.protocol.messages import Answer, Json, Request
from omp_reference import hashline
from omp_reference.internal.languages import Unparsable, for_edit, parse

from . import anatomy, conversation
from .languages import needed

_LONGEST = 4_000_000
_DIFFERING_LINES = 1000
_PASTED = 4_000_000
_TRIED = 16_000_000
_MOST_TRIALS = 512
_COMMENTS_AFTER_IMPORT = re.compile(r"\bimport\b.*\*/[ \t]*/\*", re.DOTALL)
_NUMBER = re.compile(r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", re.ASCII)
_NUMBER_ENDING_A_LINE = re.compile(rf"(?<=[ -])({_NUMBER.pattern})(?=,?\n)", re.ASCII)


def _missing_grammar(request: Request, got: Answer, expected: Answer) -> bool:
    return got.kind == "no_grammar" and any(language.package is None for language in needed(request))


def _unseen_error(request: Request, got: Answer, expected: Answer) -> bool:
    """The reference must have edited the file as plain text, and its tree of the result must show no error."""
    args = request.args
    if request.op != "hashline.apply":
        return False
    if got.ok is None or [language.name for language in needed(request)] != ["kotlin"] or len(args["files"]) != 1:
        return False
    (path,), (language,) = args["files"], needed(request)
    files, seen = ({f"{name}.txt": text for name, text in args[side].items()} for side in ("files", "seen"))
    try:
        plain = hashline.apply(args["patch"].replace(f"{path}#", f"{path}.txt#"), files, seen).get(f"{path}.txt")
        if plain is None or not _COMMENTS_AFTER_IMPORT.search(plain):
            return False
        return got.ok == {"files": {path: plain}} and not parse(language, plain).has_error
    except (hashline.Refusal, Unparsable):
        return False


def _notebook_numbers(request: Request, got: Answer, expected: Answer) -> bool:
    """The reference must keep a number that the notebook had, and omp must be off in its last digits alone."""
    if request.op != "hashline.apply" or not (got.ok and expected.ok):
        return False
    ours, omps = got.ok["files"], expected.ok["files"]
    notebooks = (text for path, text in request.args["files"].items() if path.lower().endswith(".ipynb"))
    had = {float(number) for text in notebooks for number in _NUMBER.findall(text)}
    return ours.keys() == omps.keys() and all(
        ours[path] == omps[path] or _only_misrounded(ours[path] or "", omps[path] or "", had) for path in ours
    )


def _only_misrounded(ours: str, omps: str, had: set[float]) -> bool:
    one, other = _NUMBER_ENDING_A_LINE.split(ours), _NUMBER_ENDING_A_LINE.split(omps)
    if len(one) == 1 or one[::2] != other[::2]:
        return False
    numbers = [(float(a), float(b)) for a, b in zip(one[1::2], other[1::2], strict=True) if a != b]
    return all(a in had and 0 < abs(a - b) <= 4 * math.ulp(a) for a, b in numbers)


def _limits(request: Request, got: Answer, expected: Answer) -> bool:
    args = request.args
    if got.kind == "too_large" and request.op == conversation.OP:
        given = [*conversation.patches(args), *(text for _, text in conversation.versions(args))]
        return any(len(text) > _LONGEST or text.count("\n") > _DIFFERING_LINES for text in given)
    if got.kind != "too_large" or request.op != "hashline.apply":
        return False
    patch, texts = args["patch"], [*args["files"].values(), *args["seen"].values()]
    size = len(patch) + max(map(len, texts), default=0)
    pastes = len(re.findall(r"^\s*PUT[^:\n]*$", patch, re.MULTILINE))
    hunks = len(re.findall(r"^\s*(?:PUT|\d)", patch, re.MULTILINE)) if needed(request) else 0
    trials = min(8 ** min(hunks, 3), _MOST_TRIALS) + 4 * hunks
    return (
        size > _LONGEST
        or pastes * size > _PASTED
        or trials * size > _TRIED
        or any(
            _differing_lines(args, path) > _DIFFERING_LINES or _breaks_its_grammar(args, path) for path in args["files"]
        )
    )


def _differing_lines(args: Json, path: str) -> int:
    """The lines of both versions, from the first that differs to the last."""
    read, now = anatomy.lines_of(anatomy.as_read(args, path)), anatomy.lines_of(args["files"][path])
    return len(read) + len(now) - 2 * (_alike_at_start(read, now) + _alike_at_start(read[::-1], now[::-1]))


def _alike_at_start(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _breaks_its_grammar(args: Json, path: str) -> bool:
    language = for_edit(path)
    if language is None or language.package is None:
        return False
    added = "".join(f"\n{row[1:]}" for row in args["patch"].split("\n") if row.startswith("+"))
    try:
        for text in {anatomy.as_read(args, path), args["files"][path]}:
            parse(language, (text + added).encode(errors="replace").decode())
    except Unparsable:
        return True
    return False


DIVERGENCES = {
    "missing-grammar": _missing_grammar,
    "unseen-error": _unseen_error,
    "notebook-numbers": _notebook_numbers,
    "limits": _limits,
}
