"""Which languages a stream-rule request is about."""

from omp_conformance.protocol.messages import Request
from omp_reference.internal.languages import Language, for_rule
from omp_reference.ttsr import parse_rule


def needed(request: Request) -> set[Language]:
    """The languages whose grammars may decide the answer: those of the files written, if a rule has an AST pattern."""
    args = request.args
    if request.op == "ttsr.match" and args["source"] == "tool":
        rules, paths = [args["rule"]], [args["path"] or ""]
    elif request.op == "ttsr.session":
        rules = [rule["text"] for rule in args["rules"]]
        paths = [path for reply in args["replies"] for event in reply["events"] for path in event.get("code", ())]
    else:
        return set()
    languages = {language for path in paths if (language := for_rule([path]))}
    return languages if languages and any(parse_rule("rule", rule).ast_conditions for rule in rules) else set()
