"""The parts of project memory that a port may leave out."""

from collections.abc import Callable

from omp_conformance.declarations import Feature
from omp_conformance.protocol.messages import Request, unpack
from omp_reference import memory
from omp_reference.internal import javascript
from omp_reference.internal.memory import (
    BUDGET_TOKENS,
    MAX_CONTENT,
    MAX_CONTEXT,
    UNITS_PER_TOKEN,
    lessons_text,
    neutralise,
    render,
    summary_text,
    tokens_left,
    window,
)

_INJECTING = "memory.inject", "memory.inject_within"


def lessons(request: Request) -> list[str]:
    """The texts that omp cleans and redacts, as they are given."""
    args = request.args
    if request.op in _INJECTING:
        return javascript.read_text(unpack(args["file"]) or b"").split("\n")
    return [args["content"], args["context"] or ""] if request.op == "memory.learn" else []


def _redacts(request: Request) -> bool:
    return request.op == "memory.redact" or any(memory.redact(one) != one for one in map(neutralise, lessons(request)))


def _is_too_long(request: Request) -> bool:
    if request.op != "memory.learn":
        return False
    content, note = (javascript.length(memory.redact(neutralise(one))) for one in lessons(request))
    return content > MAX_CONTENT or note > MAX_CONTEXT


def _evicts(request: Request) -> bool:
    args = request.args
    return (
        request.op == "memory.learn"
        and memory.learn(unpack(args["file"]), args["content"], args["context"]).evicted > 0
    )


def _is_over_budget(request: Request) -> bool:
    if request.op not in _INJECTING:
        return False
    args = request.args
    summary, learned = summary_text(unpack(args["summary"])), lessons_text(unpack(args["file"]))
    budget = args.get("budget", BUDGET_TOKENS)
    return (
        javascript.length(summary) > budget * UNITS_PER_TOKEN
        or javascript.length(learned) > tokens_left(summary, budget) * UNITS_PER_TOKEN
    )


def _is_reformatted(request: Request) -> bool:
    if request.op not in _INJECTING:
        return False
    args = request.args
    budget = args.get("budget", BUDGET_TOKENS)
    summary = window(summary_text(unpack(args["summary"])), budget)
    texts = summary, window(lessons_text(unpack(args["file"])), tokens_left(summary, budget))
    return list(map(javascript.to_bytes, render(*texts))) != list(map(javascript.to_bytes, texts))


def _is_not_utf8(request: Request) -> bool:
    files = (unpack(request.args.get(name)) or b"" for name in ("file", "summary"))
    return any(file.decode(errors="ignore").encode() != file for file in files)


def _sets(*names: str) -> Callable[[Request], bool]:
    return lambda request: any(name in request.args.get("env", ()) for name in names)


FEATURES = [
    Feature(
        "redact",
        "What looks like a credential is replaced: in `memory.redact`, and in lessons that are written or read",
        _redacts,
    ),
    Feature(
        "length-caps", "A lesson is cut to 2,000 units, and its context to 400", _is_too_long, ["search/length-caps"]
    ),
    Feature("eviction", "Lessons past the hundredth are dropped", _evicts, ["search/history"]),
    Feature("budget", "Memory that is over the budget of tokens is cut", _is_over_budget, ["search/*budget"]),
    Feature("other-encodings", "Files in UTF-16, or with bytes that are not UTF-8", _is_not_utf8),
    Feature(
        "reformatting",
        "Blank lines, tables and line ends are tidied on the way into the prompt",
        _is_reformatted,
        ["search/rendering"],
    ),
    Feature("windows", "Keys and roots on Windows", lambda request: request.args.get("platform") == "win32"),
    Feature("profiles", "OMP_PROFILE and PI_PROFILE move the root", _sets("OMP_PROFILE", "PI_PROFILE")),
    Feature("xdg", "XDG_STATE_HOME moves the root", _sets("XDG_STATE_HOME")),
]
