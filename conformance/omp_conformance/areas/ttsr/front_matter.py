"""Generated rule files whose YAML is awkward, or is no YAML."""

from random import Random

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json

from .strategies import match_request

_KEYS = [
    "condition", "condition", "condition", "astCondition", "ast-condition", "ttsr_trigger",
    "ttsr-trigger", "ttsrTrigger", "Condition", "scope", "globs", "agents", "enabled", "alwaysApply",
    "always-apply", "description", "question", "interruptMode",
]  # fmt: skip
_VALUES = [
    "BAD", "'BAD'", '"BAD"', "' BAD '", "B.D|x", "true", "false", "False", "yes", "no", "null", "~", "", "''", "404",
    "0x1f", "1e3", "1_0", "1.2.3", "2024-01-01", "'404'", r"\d+", r'"\d+"', r'"\\d+"', r'"\ud83d\ude00"', "'it''s'",
    "a: b", "a: 'b' ", "a:b", "a #b", "a#b", "'a'#b", "#a: b", "[BAD, x]", "[BAD, 1, BAD, ' ', [x]]", "[]",
    "[a?, b:c]", "[A-Z]+", "[a: b", "{a: b}", "{2}", "*.rs", "'*.rs'", "['*.rs', BAD]", "'*.a b'", "'x*.rs'",
    "src/**", "https?://", "a/b", "a/b+?", "(", "(?i)later", '"text","thinking"', "'text', tool", "text, tool",
    "!important", "!= null", "!!str 1", "&a BAD", "*a", "&& x", "@x", "%x", "`x`", "- x", "? x", "|", "> x",
    "|\n  BAD\n  x", ">-\n  BAD\n  x", "\n  - BAD\n  - x", "\n- BAD", "\n\t- BAD", "\n  - a: b", "[BAD,\n  x]",
    "[BAD,\nx]", "BAD\n  x", "'BAD\nx'", "\n  k: a: b", "B<!-- c -->AD", "<!--", "a\tb", "a\x85b", "a\u2028b",
    "\u00a0BAD\u00a0", "\x1b", "main", "sub", "{:}", "[: a, b]", "[?]", "[a? , b]", "[BAD\nx]", "{a\n  : b}",
    "[a\n  : b]", "TRUE", "FALSE",
]  # fmt: skip
_ITEMS = [
    "a", "a b", "null", "Null", "NULL", "nULL", "~", "true", "True", "TRUE", "tRUE", "false", "False", "FALSE",
    "fALSE", "on", "off", "0", "-1", "+1", "012", "1.", ".5", "-.5e+3", "1E3", "1e", "0xaF", "0XAF", "-0x1", "0xg",
    "0o17", "0o8", "0b1", "1:30", ".inf", "-.Inf", "+.INF", ".iNF", ".nan", ".NaN", ".NAN", "-.nan", "-a", "?a", ":a",
    "a?", "a-", "a#b", "X", "'X'", '"1"', "'a, b'", r'"\x41\u00e9\U0001F600\N\_\/"', "a\u2029b", "[b]", "{b: c}",
    "{b}", "b: c", "<<",
]  # fmt: skip
_TAGS = ["", "", "", "", "", "", "!!str ", "!!int ", "!!float ", "!!bool ", "!!null ", "! ", "!x ", "!<a,b> ", "&X.1 "]
_LISTS = [
    ("[", ", ", "]"),
    ("[", ",", ",]"),
    ("[\n  ", ", # c\n  ", "\n]"),
    ("\n- ", "\n- ", ""),
    ("\n  - ", "\n  - ", ""),
]
_STRAY_LINES = [
    "",
    "# note",
    "<!-- note -->",
    "<!--\n---\n-->",
    "stray",
    "  indented: x",
    "- item",
    "...",
    "k: [",
    ": x",
    ": - x",
    "? k",
    ">",
    "<<: {condition: BAD}",
    "é: x",
]
_OPENINGS = ["---\n"] * 8 + ["--- \n", "----\n", "---", "\n---\n", "\ufeff---\n", "<!-- c -->---\n", ""]
_CLOSINGS = ["\n---\n"] * 8 + ["\n---", "\n----\n", "\n--- x\n", "\n ---\n", "\n"]
_BODIES = ["Obey.\n"] * 4 + ["", " \n", "\n a <!-- c --> b \n---\nc\u00a0", "<!-- c -->", "a <!-- b"]


@st.composite
def rule_files(draw: st.DrawFn, *first: str) -> str:
    """Rule files as people write them: often not quite YAML."""
    colons = st.sampled_from([": "] * 8 + [":", ":\t", " : ", ":  "])
    fields = st.tuples(st.sampled_from(_KEYS), colons, st.sampled_from(_VALUES)).map("".join)
    lines = [*first, *draw(st.lists(fields, min_size=1, max_size=3 - len(first)))]
    for stray in draw(st.lists(st.sampled_from(_STRAY_LINES), max_size=1)):
        lines.insert(draw(st.integers(0, len(lines))), stray)
    opening, closing, body = (draw(st.sampled_from(forms)) for forms in (_OPENINGS, _CLOSINGS, _BODIES))
    text = opening + "\n".join(lines) + closing + body
    return text.replace("\n", draw(st.sampled_from(["\n", "\n", "\n", "\r\n", "\r"])))


def _listing(random: Random) -> str:
    """A rule whose conditions show which of many values are strings."""
    start, between, end = random.choice(_LISTS)
    items = [random.choice(_TAGS) + item for item in random.sample(_ITEMS, 12)]
    return f"---\ncondition: {start}{between.join(items)}{end}\n---\nObey.\n"


def file_parses() -> st.SearchStrategy[Json]:
    listings = st.randoms(use_true_random=True).map(_listing)
    return st.fixed_dictionaries({"rule": st.one_of(rule_files(), rule_files(), listings)})


def file_matches() -> st.SearchStrategy[Json]:
    texts = st.sampled_from(["BAD", "BAD x 404 yes true a: b http://", "LATER"])
    files = rule_files("condition: BAD") | rule_files("condition:\n  - BAD") | rule_files()
    return st.builds(match_request, files, texts, st.sampled_from(["text", "text", "thinking", "tool"]))
