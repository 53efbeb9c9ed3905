"""A mark pins one answer in a few letters: `right`, or a finding's class and a digest of the wrong answer."""

import hashlib
import json
import re
from collections.abc import Sequence

from omp_conformance.protocol.messages import FAULTS, Json
from omp_conformance.results import HARMS, Finding, Harm
from omp_conformance.search.comparison import Disagreement

RIGHT = "right"
VARYING = "varying"
"""In place of the digest, if the subject's wrong answer was not the same twice."""

_PASSING = re.compile(r"(?<![\w.])/\S+|\d+")
"""What may differ between two runs in a scenario's message: paths and numbers."""


def of_disagreement(found: Disagreement | None) -> str:
    return _mark(found.harm, [_essence(found.got.to_json())]) if found else RIGHT


def of_findings(findings: Sequence[Finding]) -> str:
    """Of all that one check found, as it was before shrinking."""
    wrong = [
        _essence(one.original["got"] if one.original else one.got)
        if one.request
        else [one.got, _PASSING.sub("", one.behaviour)]
        for one in findings
    ]
    return _mark(findings[0].harm, wrong) if findings else RIGHT


def varying(mark: str) -> str:
    return f"{harm_of(mark)} {VARYING}"


def fits(mark: str, pinned: str) -> bool:
    return pinned in (mark, varying(mark))


def harm_of(mark: str) -> Harm | None:
    return next((harm for harm in HARMS if mark.startswith(f"{harm} ")), None)


def told(mark: str) -> str:
    """What the subject does, in words."""
    harm = harm_of(mark)
    return HARMS[harm] if harm else "gives omp's answer"


def checked(mark: str) -> str:
    if mark != RIGHT and not harm_of(mark):
        raise ValueError(mark)
    return mark


def _essence(answer: Json) -> object:
    """What is compared of an answer: neither an error's message nor the kind of a refusal."""
    if error := answer.get("error"):
        return [error["kind"] if error["kind"] in FAULTS else "refused", error.get("files")]
    return answer["ok"]


def _mark(harm: Harm, wrong: object) -> str:
    return f"{harm} {hashlib.sha256(json.dumps(wrong, sort_keys=True).encode()).hexdigest()[:12]}"
