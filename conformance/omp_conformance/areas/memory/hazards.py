"""The texts that omp damages, or stores with a credential in clear. The titles are those of findings.yaml."""

import re
from collections.abc import Callable

from omp_conformance.declarations import Hazard
from omp_conformance.protocol.messages import Answer, Request, unpack
from omp_reference.internal import javascript

from .features import lessons

_VALUE = "(?=[A-Za-z]{0,64}[0-9])[A-Za-z0-9]{12}"


def declines(request: Request, answer: Answer) -> bool:
    return bool(answer.kind) or answer.ok == {"file": request.args.get("file"), "stored": False}


def _kept(request: Request, omp: Answer) -> list[str]:
    """What omp makes of the new text."""
    ok = omp.ok or {}
    if request.op == "memory.redact" and ok:
        return [ok["text"]]
    if request.op != "memory.learn" or not ok.get("stored"):
        return []
    before, after = (javascript.read_text(unpack(one["file"]) or b"").split("\n") for one in (request.args, ok))
    return [line.removeprefix("- ") for line in set(after) - set(before)]


def _leaves(pattern: str) -> Callable[[Request, Answer], bool]:
    return lambda request, omp: any(re.search(pattern, text) for text in _kept(request, omp))


def _loses_brackets(request: Request, omp: Answer) -> bool:
    stored = request.op == "memory.learn" and bool(_kept(request, omp))
    return stored and any(re.search(r"\w<\w[^<>]*>", text) for text in lessons(request))


HAZARDS = [
    Hazard("Redaction destroys ordinary words", _leaves(r"[a-z]\[REDACTED\]")),
    Hazard("An upper-case keyword is not redacted", _leaves(f"(?:KEY|PASSWORD|SECRET|TOKEN)[-_]{_VALUE}")),
    Hazard("A password after `=` is stored in clear", _leaves(f"(?i)(?:key|password|secret|token)={_VALUE}")),
    Hazard("A bearer token is stored in clear", _leaves(f"Bearer {_VALUE}")),
    Hazard("A leading dot hides every web token", _leaves(r"(?as)\A\..*?(?<![\w-])(?:[\w-]{16,}+\.){2}[\w-]{16}")),
    Hazard("Code loses its angle brackets", _loses_brackets),
]
