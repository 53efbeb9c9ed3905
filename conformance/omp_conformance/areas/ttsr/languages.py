"""Which languages a stream-rule request is about."""

from omp_conformance.inputs.programs import parses_by_chance
from omp_conformance.protocol.messages import Request
from omp_reference.internal.languages import Language, for_rule
from omp_reference.ttsr import parse_rule


def needed(request: Request) -> set[Language]:
    """The languages whose grammars may decide the answer: those of the files written, if a rule has an AST pattern."""
    languages = {language for language, _ in _written(request)}
    return languages if languages and patterns_of(request) else set()


def by_chance(request: Request) -> bool:
    """A pattern is parsed too, so an error in it counts like one in the code."""
    written = _written(request)
    patterns = patterns_of(request) if written else []
    return bool(patterns) and any(
        parses_by_chance(language, text)
        for language, code in written
        for text in (code, *(pattern.replace("$", language.sigil) for pattern in patterns))
    )


def _written(request: Request) -> list[tuple[Language, str]]:
    args, files = request.args, []
    if request.op == "ttsr.match" and args["source"] == "tool":
        files = [(args["path"] or "", args["text"])]
    elif request.op == "ttsr.session":
        files = [one for reply in args["replies"] for event in reply["events"] for one in event.get("code", {}).items()]
    return [(language, code) for path, code in files if (language := for_rule([path]))]


def patterns_of(request: Request) -> list[str]:
    args = request.args
    rules = [args["rule"]] if request.op == "ttsr.match" else [rule["text"] for rule in args["rules"]]
    return [pattern for rule in rules for pattern in parse_rule("rule", rule).ast_conditions]
