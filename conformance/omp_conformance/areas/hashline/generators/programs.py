"""Small programs in each language that the reference has a grammar for."""

from typing import NamedTuple

from .dice import Dice


class Language(NamedTuple):
    """Templates: `|` separates lines, and a line `%` stands for an indented body of statements."""

    extensions: tuple[str, ...]
    step: str
    definitions: tuple[str, ...]
    statements: tuple[str, ...]
    comment: str


_C_LIKE = ("a();", "b = 1;", "c(|  1,|  2|);", "if (a) {|%|}", "if (a) {|%|} else {|%|}", "while (b) {|%|}")
_JS = (*_C_LIKE, "run(() => {|%|});", "try {|%|} catch (e) {|%|}", "switch (a) {|case 1:|%|}")
_JS_DEFINITIONS = ("function f() {|%|}", "const o = {|  k: [|    1,|  ],|};", "/**| * Doc.| */|let d;")
_CLASS = "class A {|@mark|m() {|%|}|@one|@two|n() {}|}"

LANGUAGES = (
    Language(
        ("py", "pyi"),
        "    ",
        ("def f():|%", "@mark|def g(a):|%", "@one|@two(1)|class A:|%", 'S = """|text|"""', "import os"),
        (
            "a()",
            "b = 1",
            "c = [|    1,|]",
            "if a:|%",
            "if a:|%|else:|%",
            "@mark|def m(self):|%",
            "for i in a:|%",
        ),
        "# note",
    ),
    Language(("js", "jsx", "mjs"), "  ", (*_JS_DEFINITIONS, _CLASS), _JS, "// note"),
    Language(("ts", "tsx"), "\t", (*_JS_DEFINITIONS, _CLASS, "interface I {|\ta: 1;|}"), _JS, "// note"),
    Language(
        ("rs",),
        "    ",
        ("fn f() {|%|}", "#[test]|fn g() {|%|}", "/// Doc.|#[derive(A)]|struct S {|    a: u8,|}", "#![a]"),
        ("a();", "let b = 1;", "let c = [|    1,|];", "if a {|%|}", "if a {|%|} else {|%|}", "loop {|%|}"),
        "// note",
    ),
    Language(
        ("go",),
        "\t",
        ("func f() {|%|}", "type S struct {|\ta int|}", 'import (|\t"os"|)', "package p"),
        ("a()", "b := 1", "if a {|%|}", "if a {|%|} else {|%|}", "for {|%|}", "go func() {|%|}()"),
        "// note",
    ),
    Language(
        ("c", "h"),
        "  ",
        (
            "void f() {|%|}",
            "int g(void)|{|%|}",
            "struct s {|  int a;|};",
            "#define A 1",
            "#if A|int a;|#endif",
        ),
        _C_LIKE,
        "/* note */",
    ),
    Language(
        ("java",),
        "  ",
        ("class A {|void f() {|%|}|}", "class B {|@Override|@Size(1)|void g() {|%|}|}", "import a.B;"),
        _C_LIKE,
        "// note",
    ),
    Language(
        ("rb",),
        "  ",
        ("def f|%|end", "class A|%|end", "s = <<~T|  text|T"),
        ("a", "b = 1", "c = [|  1,|]", "if a|%|end", "if a|%|else|%|end", "a.each do|%|end"),
        "# note",
    ),
    Language(
        ("sh", "bash"),
        "  ",
        ("f() {|%|}", "cat <<E|text|E", "if a; then|%|fi"),
        ("a", "b=1", "c \\|  -d", "if a; then|%|else|%|fi", "for i in 1; do|%|done", "(|%|)"),
        "# note",
    ),
    Language(
        ("json",),
        "  ",
        ('{|%|  "z": 0|}',),
        ('"a": 1,', '"b": [|  1,|  2|],', '"c": {|%|  "z": 0|},'),
        "// note",
    ),
    Language(
        ("yaml", "yml"),
        "  ",
        ("top:|%", "name: a", "list:|  - a|  - b: 1|    c: 2", "---"),
        ("a: 1", "b: [|  1|  ]", "c: >|  text", "d:|%"),
        "# note",
    ),
    Language(("toml",), "", ("[t]|%", "[[u.v]]|%"), ("a = 1", "b = [|  1,|]", 'c = """|text|"""'), "# note"),
    Language(
        ("css", "scss"),
        "  ",
        ("a {|%|}", "b,|i {|%|}", "@media print {|p {|%|}|}"),
        ("top: 0;", "color: red;", "&:hover {|%|}"),
        "/* note */",
    ),
    Language(
        ("html",),
        "  ",
        ("<div>|%|</div>", "<!doctype html>", "<script>|  a();|</script>"),
        ("<p>a</p>", "text", "<br>", '<a|  href="b">c</a>', "<ul>|%|</ul>", "<li>|%"),
        "<!-- note -->",
    ),
    Language(
        ("md",),
        "",
        ("# A||%", "## B|%", "### C||%|", "D|===|%"),
        ("text", "two|lines|", "- a|  - b|- c|", "```|# no|```", "> a|> b|", "1. a|2. b"),
        "<!-- note -->",
    ),
)


def program(dice: Dice, language: Language) -> list[str]:
    lines = []
    for _ in range(dice.between(1, 3)):
        lines += definition(dice, language) + dice.rarely([], ([""], [language.comment]), 2)
    return lines


def definition(dice: Dice, language: Language) -> list[str]:
    return _expanded(dice, language, dice.pick(language.definitions), 2)


def statement(dice: Dice, language: Language, levels: int = 1) -> list[str]:
    options = [template for template in language.statements if levels or "%" not in template]
    return _expanded(dice, language, dice.rarely(dice.pick(options), ("", language.comment), 12), levels - 1)


def _expanded(dice: Dice, language: Language, template: str, levels: int) -> list[str]:
    lines = []
    for part in template.split("|"):
        if part != "%":
            lines.append(part)
            continue
        for _ in range(dice.between(1, 2)):
            lines += [line and language.step + line for line in statement(dice, language, levels)]
    return lines
