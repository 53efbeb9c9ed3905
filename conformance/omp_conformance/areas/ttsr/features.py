"""The parts of stream rules that a port may leave out."""

import functools
from collections.abc import Callable

from omp_conformance.declarations import Feature, once_a_request
from omp_conformance.protocol.messages import Json, Request
from omp_reference.internal.languages import LANGUAGES, Language
from omp_reference.internal.ttsr import is_file_glob, split_front_matter, strings

from . import languages

_needed = once_a_request(languages.needed)


@once_a_request
def rules(request: Request) -> list[Json]:
    """The front matter of each."""
    args = request.args
    texts = [args["rule"]] if "rule" in args else [rule["text"] for rule in args["rules"]]
    return [split_front_matter(text)[0] for text in texts]


def conditions(rule: Json) -> list[str]:
    return [one for key in ("condition", "ttsr_trigger", "ttsrTrigger") for one in strings(rule.get(key))]


def _sources(request: Request) -> set[str]:
    events = (event for reply in request.args.get("replies", ()) for event in reply["events"])
    streamed = {"tool" if "call" in event else next(iter(event)) for event in events}
    return streamed | {request.args["source"]} if request.op == "ttsr.match" else streamed


def _in_a_rule(request: Request, test: Callable[[Json], object]) -> bool:
    return any(map(test, rules(request)))


def _has_patterns(request: Request) -> bool:
    heard = request.op == "ttsr.parse" or "tool" in _sources(request)
    return heard and _in_a_rule(request, lambda rule: strings(rule.get("astCondition")))


def _has_globs(request: Request) -> bool:
    def has(rule: Json) -> bool:
        limited = request.op != "ttsr.parse" and bool(strings(rule.get("globs")))
        in_scope = any("(" in words for words in strings(rule.get("scope")))
        return limited or in_scope or any(map(is_file_glob, conditions(rule)))

    return _in_a_rule(request, has)


def _hears_thinking(request: Request) -> bool:
    scopes = (words for rule in rules(request) for words in strings(rule.get("scope")))
    return "thinking" in _sources(request) and any("thinking" in words.lower() for words in scopes)


def _may_not_interrupt(request: Request) -> bool:
    if request.op != "ttsr.session":
        return False
    modes = [one.get("interruptMode") for one in (request.args["settings"], *rules(request))]
    return any(mode in ("prose-only", "tool-only", "never") for mode in modes)


def _set_to(name: str, value: str) -> Callable[[Request], bool]:
    return lambda request: request.args.get("settings", {}).get(name) == value


def _needs(language: Language, request: Request) -> bool:
    return language in _needed(request)


FEATURES = [
    Feature(
        "ast-rules",
        "An `astCondition` is tried on the code that a tool call writes",
        _has_patterns,
        ["search/syntax", "search/languages", "live/ast"],
    ),
    *(
        Feature(
            f"language-{language.name}",
            f"AST rules on code in {language.name}",
            functools.partial(_needs, language),
            [f"case/grammar/{language.name}/*"],
        )
        for language in LANGUAGES
    ),
    Feature(
        "resume",
        "A resumed session knows which rules were sent",
        lambda request: any(reply["resume"] for reply in request.args.get("replies", ())[1:]),
        ["live/resume-*"],
    ),
    Feature(
        "repeats",
        "With `repeatMode: after-gap`, a rule fires again",
        _set_to("repeatMode", "after-gap"),
        ["live/*repeat", "live/gap-*"],
    ),
    Feature("kept-replies", "With `contextMode: keep`, a reply that was cut stays", _set_to("contextMode", "keep")),
    Feature(
        "interrupt-modes",
        "A rule that may not interrupt is sent later, as a reminder",
        _may_not_interrupt,
        ["live/interrupt-modes", "live/traps"],
    ),
    Feature(
        "agents",
        "`agents` limits a rule to some agents",
        lambda request: _in_a_rule(request, lambda rule: strings(rule.get("agents"))),
    ),
    Feature(
        "globs",
        "Globs limit a rule to some files: in `globs`, a scope or a condition",
        _has_globs,
        ["search/globs", "search/call-paths", "case/globs/*"],
    ),
    Feature("thinking", "A rule may watch the model's thinking", _hears_thinking),
    Feature(
        "scopes",
        "`scope` picks the streams and tools that a rule watches",
        lambda request: _in_a_rule(request, lambda rule: strings(rule.get("scope"))),
        ["search/scopes"],
    ),
    Feature("tool-calls", "Rules watch tool calls", lambda request: "tool" in _sources(request)),
    Feature(
        "session",
        "Whole replies: where each is cut, and which rules are sent",
        lambda request: request.op == "ttsr.session",
        ["live/interrupt", "live/control", "search/streamed-regexes"],
    ),
    Feature(
        "match",
        "Any rule on one piece of output. Its row has the checks that use none of the features above",
        lambda request: request.op == "ttsr.match",
        ["bundled/*"],
    ),
]
