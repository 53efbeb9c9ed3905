"""Generated rule files, and output to hold against them.

A random text would almost never match a random pattern, and two implementations agree on "no" for free.
So each piece of a pattern comes with texts that it matches or just misses, and the text is built from those.
"""

import json
from collections.abc import Mapping, Sequence

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json

Pieces = Sequence[tuple[str, Sequence[str]]]

_ATOMS: Pieces = [
    *[(char, [char, char.swapcase()]) for char in "abskéσ"], ("ſ", "ſsS"), ("\u212a", "\u212akK"),
    ("S", "sſ"), ("K", "k\u212a"), ("ß", ["ß", "ẞ", "SS"]), ("i", "Iıİ"), (".", "a\n\r\u2028\x85😀\ud83d"),
    ("😀", "😀😁"), (" ", " "), ("/", "/"), ("-", "-"), ("]", "]"), ("}", "}"), (r"\w", "a_1éſ"),
    (r"\W", "-éaſ"), (r"\d", "1٣"), (r"\D", "1٣"), (r"\s", " \ufeff\x85\x1c\u00a0\u180e"),
    (r"\S", "a\x85\ufeff"), (r"\n", "\n"), (r"\.", ".a"), (r"\/", "/"), (r"\-", "-"), (r"\x61", "aA"),
    (r"\u00e9", "éÉ"), (r"\ud83d", "😀\ud83d"), (r"\ude00", "😀"), (r"\u{61}", ["a", "u" * 61]),
    (r"\p{L}", ["é", "p{L}"]), (r"\cJ", "\n"), (r"\c", ["\\c"]), (r"\0", "\0"), (r"\141", "a"),
    (r"\8", "8"), (r"\A", ["", "A"]), (r"\Z", ["", "Z"]), (r"\h", " h"), (r"\1", ["", "a", "\x01"]),
    (r"\k<n>", ["", "a", "k<n>"]), ("[ab]", "abB"), ("[^a]", "abA😀"), ("[a-z]", "kKſ\u212a"),
    ("[^]", "\na"), ("[]", "a"), (r"[\w-a]", "-é"), (r"[^\W]", "kSſ-"), (r"[\b]", "\bb"), ("[😀]", "😀😁"),
    ("[😀-😎]", "😁"), (r"[\ud800-\udbff]", "😀a"), (r"[\u0100-\uffff]", "sſ😀"), ("[z-a]", "a"),
    ("[[:alpha:]]", ["a", "a]"]), (r"[\s\S]", "a\n"),
]  # fmt: skip
_ASSERTIONS: Pieces = [
    ("^", ["", "\n", "\r"]),
    ("$", ["", "\n", "\u2029"]),
    (r"\b", ["", " "]),
    (r"\B", [""]),
]
_DEBRIS: Pieces = [(piece, ["", piece]) for piece in [*"|()[{*\\", "(?i)", "(?#x)", "(?P<n>a)", "(?>a)"]]
_GROUPS = ["(", "(?:", "(?<n>", "(?=", "(?!", "(?<=", "(?<!", "(?i:", "(?-i:", "(?s:", "(?m:", r"(?=[\s\S]*"]
_REPEATS = ["*", "+", "?", "*?", "+?", "{2}", "{1,2}", "{2,}", "{0}", "{,2}", "{2,1}", "++"]
_FLAGS = ["", "", "", "(?i)", "(?i)", "(?m)", "(?s)", "(?ims)", "(?ii)", "(?x)", "(?u)", "(?ig)", "(?i)(?s)"]
_FILLERS = ["", "", "x", "a", " ", "\n", "é"]

_GLOB_PARTS: Pieces = [
    ("*", ["a", "a.py", ".env", "x/y", ""]), ("**", ["a", "x/y", ".x/y", "", "/".join("xy" * 12)]),
    ("src", ["src", "SRC", "./src"]),
    ("*.py", ["a.py", ".py", "a.pyc", "a.PY"]), ("?", ["a", "é", "😀", "ab"]),
    ("a*b*", ["ab", "a/b", "axbx"]), ("*.{py,rs}", ["a.py", "a.rs", "a.go"]),
    ("{src/**,a}", ["src/x/y", "src", "a"]), ("{,a{b,c}}", ["", "ac", "a"]), ("[a-c]", "bdB"),
    ("[!a]", "ab/"), ("[^a]*", ["a", "bc"]), ("*[!a]*", ["b/c", "b"]), ("[]a]", "]a"),
    ("a**", ["ab", "a/b"]), (r"\*", "*a"), ("a b", ["a b"]), ("a,b", ["a", "a,b"]), ("[a", ["[a", "a"]),
    ("{a,b", ["a", "{a,b"]), ("(a)", ["(a)", "a"]), ("*(a", ["b(a", "a"]),
    ("*.@(py|rs)", ["a.py", "a.go"]), ("+(a|bc)", ["abca", "", "b"]), ("?(a)*(b)", ["", "abb", "aa"]),
    ("!(a|b*).py", ["a.py", "bc.py", "ab.py"]), ("v{1..10}", ["v7", "v10", "v11", "v07"]),
    ("{01..9..2}", ["03", "3", "04"]), ("{c..a}", "bd"),
]  # fmt: skip

_SCOPE_WORDS = [
    "text", "thinking", "tool", "toolcall", "write", "tool:write", "tool:edit", "bash", "TEXT",
    "Thinking", "Tool:Write", "ToolCall", "txt", "tools", "tool:", "tool:my_tool-2", "my_tool-2",
    "tool:write()", "tool( )", "tool(*.py)", "write( *.py )", "tool:edit(*.{py,rs})",
    "tool:write([a,b].py)", "tool(a,b)", "text(*.py)", "tool:write (*.py)", "x tool", "tool(*.py)x",
    "'text'", '" thinking "', "'text,tool'", "\"text'", '""', "'", "(", ")", "[", "]", "{", "}",
    "[a,text,b]", "{a,text,b}", "(a,text,b)", "'a,text,b'", '"a\\",text,b"', "",
]  # fmt: skip
_AGENTS = ["main", "sub", "MA*", "{sub , main}", "{main ,sub}", "sub, main", "'main'", "!sub", "[a", " ", "m"]
_TOOLS = ["write", "edit", "bash", " Write ", "my_tool-2", "txt", "toolcall", None]
_PATHS = ["a.py", "src/a.rs", "src\\a.py", "a,b", "a.txt", None]

_CODE: Mapping[str, Pieces] = {
    "py pyi PY": [
        ("print($$$A)", ["print(1)", "print()", "# print(1)", "s = 'print(1)'", "print(1)\ndef (((:"]),
        ("print($A)", ["print(1,)", "print(1, 2)", "print(  # why\n  1)", "print('😀')"]),
        ("$A == $A", ["x == x", "x == y"]),
        ("def $F($$$): $$$", ["def f(a):\n    return 1", "f(a)"]),
        ("$$$", ["", "x"]),
    ],
    "ts tsx js mjs cts": [
        ("f($A)", ["f(1)", "a.f(1)", "f(/* c */ 1)", "f(1) // c", "g(f(`x`))"]),
        ("$X as any", ["x as any", "x as T"]),
        ("f('a')", ["f('a')", 'f("a")']),
        ("<b>$$$</b>", ["x = <b>y</b>"]),
        ("a(); b()", ["a(); b()"]),
        ("if ($C) $B", ["if (a) b; else c"]),
        ("$A = $A", ["a.b = a . b", "a.b = a.c", "[a] = [a]", "a[b(1)] = a[b(1, 2)]"]),
        ("f($$$A) + f($$$A)", ["f(1, 2) + f(1,2,)", "f(1) + f(1, 2)"]),
        ("f($A, $$$A)", ["f(1, 2, 3)", "f(1)"]),
    ],
    "rs": [("$X.unwrap()", ["fn m() { a.b().unwrap(); }", "fn m() { a.expect(b); }"])],
    "go": [(call, ["func m() { fmt.Println(1); panic(2) }"]) for call in ("fmt.Println($A)", "panic($A)")],
    "c h cpp": [(call, ["int m() { gets(a); }"]) for call in ("gets($A)", "gets($A);")],
    "java": [("System.exit($A)", ["class A { void m() { System.exit(1); } }"])],
    "rb": [("eval($A)", ["eval(x)", "eval x"])],
    "sh zsh": [("rm -rf $A", ["rm -rf build", "rm -r build"])],
    "json": [(member, ['{"a": 1}', '{"b": {"a": [2]}}']) for member in ('"a": $V', "$K: 1", '{"a": $V}')],
    "yml": [("a: $V", ["a: 1", "b: 1"])],
    "css": [("color: $A;", ["a { color: red; }"])],
    "toml": [(member, ["a = 1"]) for member in ("a = 1", "a = $V")],
    "txt": [("a", ["a"])],
}  # fmt: skip


def rule_file(fields: Mapping[str, object], body: str = "Obey.") -> str:
    """A well-formed rule file."""
    lines = [f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in fields.items()]
    return "\n".join(["---", *lines, "---", body, ""])


def pairs(pieces: Pieces) -> st.SearchStrategy[tuple[str, str]]:
    """A piece of a pattern with one of its texts."""
    return st.sampled_from([(pattern, text) for pattern, texts in pieces for text in texts])


def one_or_several(items: st.SearchStrategy[str]) -> st.SearchStrategy[str | list[str]]:
    return items | st.lists(items, max_size=3)


def match_request(rule: str, text: str, source: str = "text", tool: str | None = None, path: str | None = None) -> Json:
    return {"rule": rule, "source": source, "tool": tool, "path": path, "text": text}


_atoms, _assertions, _debris = pairs(_ATOMS), pairs(_ASSERTIONS), pairs(_DEBRIS)
_kinds = st.sampled_from(["atom"] * 9 + ["assertion"] * 2 + ["group"] * 4 + ["debris"])
_repeats = st.sampled_from([""] * 20 + _REPEATS)


@st.composite
def _sequences(draw: st.DrawFn, depth: int = 0) -> tuple[str, str]:
    """A regex and a text for it. Both stay short, so that no engine has to give up."""
    pattern = text = ""
    for _ in range(draw(st.integers(1, 2 if depth else 3))):
        kind = draw(_kinds)
        if kind == "group" and depth < 2:
            branches = draw(st.lists(_sequences(depth + 1), min_size=1, max_size=2))
            piece = draw(st.sampled_from(_GROUPS)) + "|".join(branch for branch, _ in branches) + ")"
            sample = branches[-1][1]
        else:
            piece, sample = draw({"assertion": _assertions, "debris": _debris}.get(kind, _atoms))
        repeat = draw(_repeats)
        pattern += piece + repeat
        text += sample * (draw(st.integers(0, 2)) if repeat else 1)
    return pattern, text


@st.composite
def regex_matches(draw: st.DrawFn) -> Json:
    pattern, text = draw(_sequences())
    pattern = draw(st.sampled_from(_FLAGS)) + draw(st.sampled_from(["{}", "{}", "^{}$"])).format(pattern)
    before, after = draw(st.sampled_from(_FILLERS)), draw(st.sampled_from(_FILLERS))
    return match_request(rule_file({"condition": pattern}), before + text[:16] + after)


@st.composite
def anchor_matches(draw: st.DrawFn) -> Json:
    """A word that always occurs, so that only its anchors and the line ends beside it decide."""
    pattern = draw(st.sampled_from(["", "(?m)"])) + draw(st.sampled_from(["end$", "^end", "^end$", "end.$"]))
    ends = st.sampled_from(["", "\n", "\n", "\r", "\r\n", "\u2028", "\x85", "\nx\n"])
    return match_request(rule_file({"condition": pattern}), draw(st.just("") | ends) + "end" + draw(ends))


@st.composite
def lookahead_matches(draw: st.DrawFn) -> Json:
    """The idiom for "all of these, in any order", and its near misses."""
    openings = st.sampled_from([r"(?=[\s\S]*"] * 4 + [r"(?=[\s\S]*?", "(?=.*", r"(?![\s\S]*"])
    insides = st.sampled_from(["foo", "foo|bar", "(foo|bar)", "[)]|bar", r"\)|bar", "(a)[(]|bar", "^bar"])
    groups = draw(st.lists(st.tuples(openings, insides), min_size=1, max_size=2))
    pattern = "".join(f"{opening}{inside})" for opening, inside in groups)
    pattern = draw(st.sampled_from(["", "(?i)", "(?m)"])) + pattern + draw(st.sampled_from(["", "", "b", "|x"]))
    words = draw(st.lists(st.sampled_from(["x ", "bar", "foo", "\n", "BAR"]), max_size=3))
    return match_request(rule_file({"condition": pattern}), "".join(words))


@st.composite
def glob_matches(draw: st.DrawFn) -> Json:
    parts = draw(st.lists(pairs(_GLOB_PARTS), min_size=1, max_size=3))
    glob = draw(st.sampled_from(["", "", "", "!", "!!", "/", " "])) + "/".join(part for part, _ in parts)
    names = draw(st.sampled_from([[], [], ["lib"], [""]])) + [name for _, name in parts]
    places: list[Json] = [
        {"condition": "BAD", "globs": glob},
        {"condition": "BAD", "globs": ["*.go", glob, 1, " "]},
        {"condition": "BAD", "scope": f"tool:write({glob})"},
        {"condition": glob},
        {"condition": [glob, "GOOD"], "scope": "text"},
    ]
    path = draw(st.sampled_from("//\\")).join(names)
    tool = draw(st.sampled_from(["write", "write", "edit", "bash"]))
    return match_request(rule_file(draw(st.sampled_from(places))), "BAD", "tool", tool, path)


@st.composite
def scope_matches(draw: st.DrawFn) -> Json:
    words = st.lists(st.sampled_from(_SCOPE_WORDS), min_size=1, max_size=3)
    lines = st.builds(str.join, st.sampled_from([",", ", "]), words)
    fields: Json = {"condition": "BAD", "scope": draw(one_or_several(lines))}
    extras: list[Json] = [
        {"agents": draw(one_or_several(st.sampled_from(_AGENTS)))},
        {"globs": "*.py"},
        {"globs": [" "]},
    ]
    extras = [{}, {}, {}, *extras, {"question": "Is it bad?"}, {"question": " "}]
    fields |= draw(st.sampled_from(extras))
    source = draw(st.sampled_from(["text", "thinking", "tool"]))
    return match_request(rule_file(fields), "BAD", source, draw(st.sampled_from(_TOOLS)), draw(st.sampled_from(_PATHS)))


@st.composite
def syntax_matches(draw: st.DrawFn) -> Json:
    extensions = draw(st.sampled_from([*_CODE, "py pyi PY", "ts tsx js mjs cts"]))
    pattern, code = draw(pairs(_CODE[extensions]))
    fields: Json = {"astCondition": draw(st.sampled_from([pattern, ["(", pattern], [pattern, "absent"]]))}
    extras: list[Json] = [
        {"condition": "absent"},
        {"scope": "tool:edit"},
        {"globs": "src/*"},
        {"question": "Is it bad?"},
    ]
    fields |= draw(st.sampled_from([{}] * 6 + extras))
    name = draw(st.sampled_from(["a.{}"] * 4 + ["src/a.b.{}", "src\\.{}", ".{}", "a.{}/b", "a.{}.", "..{}"]))
    path = name.format(draw(st.sampled_from(extensions.split())))
    rule = rule_file(fields)
    if draw(st.sampled_from([False] * 9 + [True])):  # As in ast-grep's own rule files, which omp does not read.
        rule = f"---\nastCondition:\n  - pattern: {json.dumps(pattern)}\n---\nObey.\n"
    return match_request(rule, code, draw(st.sampled_from(["tool"] * 7 + ["text"])), "write", path)
