"""Names for what a shrunk stream-rule input is about, the most telling first."""

import re
from collections.abc import Callable

from omp_conformance.declarations import Trait
from omp_conformance.protocol.messages import Json, Request
from omp_reference.ttsr import parse_rule

_Holds = Callable[[Request], bool]

_ASTRAL = "[\U00010000-\U0010ffff\ud800-\udfff]"
_GLOBS = r"(?m)^(?:globs\b|scope\b.*\(|condition\W*\*\.|condition\b.*/)"


def _files(request: Request) -> list[str]:
    if "rule" in request.args:
        return [request.args["rule"]]
    return [rule["text"] for rule in request.args["rules"]]


def _replies(request: Request) -> list[Json]:
    return list(request.args.get("replies", ()))


def _events(request: Request) -> list[Json]:
    return [event for reply in _replies(request) for event in reply["events"]]


def _file(pattern: str) -> _Holds:
    return lambda request: any(re.search(pattern, file) for file in _files(request))


def _key(name: str) -> _Holds:
    return _file(rf"(?m)^(?:{name})\s*:")


def _regex(pattern: str) -> _Holds:
    return lambda request: (
        request.op == "ttsr.match"
        and any(re.search(pattern, source) for source in parse_rule("rule", request.args["rule"]).conditions)
    )


def _argument(name: str, pattern: str) -> _Holds:
    return lambda request: bool(re.search(pattern, request.args.get(name) or ""))


def _setting(*names: str) -> _Holds:
    return lambda request: any(name in request.args.get("settings", ()) for name in names)


def _all(*parts: _Holds) -> _Holds:
    return lambda request: all(part(request) for part in parts)


def _any(*parts: _Holds) -> _Holds:
    return lambda request: any(part(request) for part in parts)


def _resumes(request: Request) -> bool:
    return any(reply["resume"] for reply in _replies(request)[1:])


def _calls(request: Request) -> bool:
    return any("call" in event for event in _events(request))


def _spans_replies(request: Request) -> bool:
    return sum(bool(reply["events"]) for reply in _replies(request)) > 1


def _spans_chunks(request: Request) -> bool:
    return any(len(reply["events"]) > 1 for reply in _replies(request))


_CHANGES = [
    Trait(
        "question",
        "From omp 18.3.4 a rule with a `question` never fires on its conditions alone; before, it does",
        _key("question"),
    ),
    Trait(
        "lookahead-only",
        r"From omp 18.3.4 a regex made only of (?=[\s\S]*…) groups is tried at the start alone; before, "
        "anywhere",
        _regex(r"\(\?=\[\\s\\S\]\*"),
    ),
]

_SESSIONS = [
    Trait("resume", "A rule that was sent stays spent after a resume, and its gap starts anew", _resumes),
    Trait(
        "repeat-gap",
        "With `after-gap` a spent rule returns once `repeatGap` more replies have ended; `once` ignores the gap",
        _setting("repeatMode", "repeatGap"),
    ),
    Trait("context-mode", "A cut reply is dropped unless `contextMode` is `keep`", _setting("contextMode")),
    Trait(
        "interrupt-mode",
        "A rule that may not interrupt joins the tool's result, or follows the first reply that calls no tool",
        _any(_setting("interruptMode"), _key("interruptMode")),
    ),
    Trait(
        "switched-off",
        "`enabled: false`, in the settings or the rule, and `disabledRules` drop a rule; "
        "`ttsr.match` tries it all the same",
        _any(_setting("enabled", "disabledRules"), _key("enabled")),
    ),
    Trait(
        "across-replies",
        "No match spans two replies, and a rule that was sent does not fire again",
        _spans_replies,
    ),
    Trait(
        "across-chunks",
        "Each chunk is tried with all that came before it in its stream; prose, thinking and each call are apart",
        _spans_chunks,
    ),
    Trait(
        "tool-paths",
        "A call's path is tried as given, without ./, absolute, and relative to the project",
        _all(_calls, _file(_GLOBS)),
    ),
]

_REGEXES = [
    Trait(
        "dollar",
        "Without (?m), $ matches at the very end only; Python's and PCRE's also match before a final newline",
        _all(_regex(r"\A(?!\(\?[is]*m).*\$"), _argument("text", r"\n\Z")),
    ),
    Trait(
        "line-ends",
        "For . and for ^ and $ under (?m), lines end at LF, CR, U+2028 and U+2029",
        _all(_regex("[.^$]"), _argument("text", "[\r\x85\u2028\u2029]")),
    ),
    Trait(
        "utf-16-units",
        "A regex reads UTF-16 units, so an emoji is two characters to a dot, a class and a repeat",
        _any(_regex(_ASTRAL), _argument("text", _ASTRAL)),
    ),
    Trait(
        "blanks",
        r"\s is JavaScript's: U+00A0 and U+FEFF are blanks, U+001C and U+0085 are not",
        _all(_regex(r"\\[sS]"), _argument("text", "[^ -~\t-\r]")),
    ),
    Trait(
        "ascii-classes",
        r"\w, \d and \b know ASCII only",
        _all(_regex(r"\\[wWdDbB]"), _argument("text", "[^\0-\x7f]")),
    ),
    Trait(
        "case-folding",
        "Under (?i) letters are equal if their upper case is, and none beyond ASCII equals an ASCII one",
        _all(_regex(r"\(\?[ms]*i"), _any(_regex("[^\0-\x7f]"), _argument("text", "[^\0-\x7f]"))),
    ),
    Trait(
        "inline-flags",
        "One leading group of the flags i, m and s works, and so does (?i:…); any other drops the condition",
        _regex(r"\(\?[-a-z]+[:)]"),
    ),
    Trait(
        "foreign-syntax",
        r"\A, \Z, \p{…} and {,2} are plain text to JavaScript; (?P<…>, (?> and ++ drop the condition",
        _regex(r"\\[AZhp]|\\u\{|\{,|\(\?[P>#]|[*+?}]\+|\[:"),
    ),
    Trait(
        "javascript-syntax",
        r"(?<name>…), any lookbehind, [^] and [] are valid; a reference to an unset group matches nothing",
        _regex(r"\(\?<|\[\^?\]|\\[ck0-9]"),
    ),
]

_FILES = [
    Trait(
        "syntax-pattern",
        "An `astCondition` is an ast-grep pattern, tried on a finished call's code in the language of its extension",
        _key("astCondition|ast-condition"),
    ),
    Trait(
        "agents",
        "`agents` holds globs over the lower-cased agent's name, which at the top is `main`",
        _key("agents"),
    ),
    Trait(
        "condition-as-glob",
        r"A condition like *.rs, or with / and one of ?*[]{} but none of \^$+|(), "
        "means any edit or write of such files",
        _file(r"(?m)^condition\W*\*\.|^condition\b(?=.*/)(?=.*[?*\[\]{}])[^\\^$+|()\n]*$"),
    ),
    Trait(
        "globs",
        "A glob is Bun's, tried on the whole path and on its last part; with `globs`, "
        "output without a path never matches",
        _any(_key("globs"), _all(_file(_GLOBS), _argument("path", "."))),
    ),
    Trait(
        "scope",
        "Scope words are split at commas outside brackets and quotes; an unknown word names a tool",
        _key("scope"),
    ),
    Trait(
        "default-scope",
        "Without a scope a rule watches prose and tool calls, but not thinking",
        _any(_argument("source", "thinking"), lambda request: any("thinking" in e for e in _events(request))),
    ),
    Trait(
        "tool-stream",
        "Rules see the new code of a write or an edit, and the JSON arguments of any other call",
        _calls,
    ),
    Trait("html-comment", "HTML comments are cut from the whole file, front matter included", _file("<!--")),
    Trait("carriage-return", "CRLF and a lone CR in a rule file are read as LF", _file("\r")),
    Trait(
        "older-keys",
        "Kebab-case keys are read as camelCase, and `ttsr_trigger` stands in for a missing `condition`",
        _key(r"ttsr\w+|\w+-\w+"),
    ),
    Trait(
        "role",
        "A rule with no usable condition goes into every prompt if `alwaysApply` is true, "
        "else is listed if it has a description",
        _key("alwaysApply|description"),
    ),
    Trait(
        "yaml-types",
        "Front matter is YAML 1.2: `yes` and dates are text, and a condition that is a number, "
        "`true` or a mapping is ignored",
        _file(r"(?mi)^condition:\s*(?:[0-9{~]|(?:true|false|yes|no|null)\s*$)"),
    ),
    Trait(
        "front-matter",
        "Front matter runs from a leading --- to the next line that starts so; if it is not YAML, "
        "it is read line by line",
        lambda request: request.op == "ttsr.parse",
        broad=True,
    ),
]

TRAITS = [*_CHANGES, *_SESSIONS, *_REGEXES, *_FILES]
