"""The one table of languages, and what follows from it for Hashline and for stream rules."""

import re
import subprocess
import sys
from random import Random

import pytest

from omp_conformance import declarations
from omp_conformance.areas.hashline import generators
from omp_conformance.areas.hashline import languages as edits
from omp_conformance.areas.hashline.divergences import DIVERGENCES as EDIT_DIVERGENCES
from omp_conformance.areas.hashline.generators.dice import Dice
from omp_conformance.areas.ttsr import languages as rules
from omp_conformance.areas.ttsr import patterns
from omp_conformance.areas.ttsr.divergences import DIVERGENCES
from omp_conformance.inputs.programs import Programmer, edited_names, watched_names
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.search.comparison import Comparison
from omp_reference import _grammars, hashline, ttsr
from omp_reference._languages import AST_GREP, BUNDLE, LANGUAGES, for_edit
from tests.ports.running import CHECKOUT

PARSED = [language for language in LANGUAGES if language.package]


def by_name(language):
    return language.name


def match(pattern, path, text):
    rule = f"---\nastCondition: '{pattern}'\n---\nObey.\n"
    return Request("ttsr.match", {"rule": rule, "source": "tool", "tool": "write", "path": path, "text": text})


def test_the_fixed_cases_cover_every_language():
    edited = set().union(*(edits.needed(case.request) for case in cases.of_area("hashline")))
    watched = set().union(*(rules.needed(case.request) for case in cases.of_area("ttsr")))
    assert edited == set(filter(edited_names, LANGUAGES))
    assert watched == set(LANGUAGES)


@pytest.mark.parametrize("language", PARSED, ids=by_name)
def test_the_templates_give_programs_that_parse(language):
    programmer = Programmer(language, Random(0))
    assert sum(not _grammars.parse(language, "\n".join(programmer.program()) + "\n").has_error for _ in range(20)) > 3


@pytest.mark.parametrize("language", PARSED, ids=by_name)
def test_generated_input_agrees_with_omp(context, language):
    random = Random(0)
    requests = [Request("ttsr.match", patterns.match(random, language)) for _ in range(10)]
    if edited_names(language):
        requests += [Request("hashline.apply", generators.source(Dice(random), language)) for _ in range(10)]
    for request in requests:
        assert context.subject.ask(request).agrees_with(context.oracle.ask(request)), request


def test_omp_knows_every_name_under_which_a_rule_parses_a_language(context):
    found = {case.name: case.request for case in cases.of_area("ttsr")}
    for language in LANGUAGES:
        for name in watched_names(language):
            request = Request("ttsr.match", found[f"grammar/{language.name}/found"].args | {"path": name})
            assert context.oracle.ask(request).ok == {"triggered": True}, name
            assert rules.needed(request) == {language}


def test_the_page_lists_each_language_under_its_source():
    page = (CHECKOUT / "docs" / "languages.md").read_text("utf-8")
    table = page.partition("| Source | Languages |")[2].partition("\n\n")[0]
    sources = [BUNDLE, AST_GREP, "None"]
    listed = {source: [] for source in ["wheel", *sources]}
    for language in LANGUAGES:
        source = str(language.package).partition(":")[0]
        listed[source if source in sources else "wheel"].append(language.name)
    assert re.findall(r"(?m)\| ([a-z ]+) \|$", table) == [" ".join(names) for names in listed.values()]


def test_a_grammar_is_loaded_only_when_a_text_needs_it():
    program = """
import sys
from omp_reference import hashline, ttsr
def loaded(): print([name for name in sys.modules if name.startswith(("tree_sitter_", "semble", "ast_grep"))][-1:])
hashline.apply("[a.lua#9A46]\\nCUT 1", {"a.lua": "a\\nb\\n"}), loaded()
hashline.apply("[a.lua#9A46]\\nPUT 1.=2:\\n+c()", {"a.lua": "a\\nb\\n"}), loaded()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["[]", "['tree_sitter_lua']"]


def test_a_grammar_that_does_not_end_is_stopped(monkeypatch):
    monkeypatch.setattr(_grammars, "_FREE_MICROSECONDS", 1)
    monkeypatch.setattr(_grammars, "_MICROSECONDS_PER_BYTE", 0)
    text = "int a;\n" * 5000
    with pytest.raises(hashline.Refusal, match="does not come to an end"):
        hashline.apply(f"[a.m#{hashline.tag(text)}]\nCUT 1*", {"a.m": text})


@pytest.mark.parametrize(
    ("path", "text"),
    [("a.kt", "x = " + '"${run {};' * 700), ("a.tla", "---- MODULE m ----\nA == " + "/\\ " * 700 + "a")],
    ids=["kotlin", "tlaplus"],
)
def test_nesting_that_would_crash_a_grammar_is_not_parsed(path, text):
    with pytest.raises(_grammars.Unparsable):
        _grammars.parse(for_edit(path), text)


def test_a_monitor_never_reports_no_match_without_a_grammar():
    monitor = ttsr.Monitor([ttsr.parse_rule("a", "---\nastCondition: (eval $A)\n---\nObey.\n")])
    with pytest.raises(ttsr.MissingGrammarError, match="elisp"):
        monitor.hear_call_end(ttsr.ToolCall("1", "write", code={"init.el": "(eval a)\n"}))


@pytest.mark.parametrize(
    ("path", "text", "got", "excuses"),
    [
        ("a.el", "(a)", Answer(kind="no_grammar"), ["missing-grammar"]),
        ("a.el", "(a)", Answer({"triggered": False}), []),
        ("a.sql", "a", Answer(kind="no_grammar"), []),
        ("a.dart", "b = 1; }", Answer({"triggered": False}), ["error-recovery"]),
        ("a.dart", "void f() { b = 1; }", Answer({"triggered": False}), []),
        ("a.js", "b = 1; }", Answer({"triggered": False}), []),
    ],
)
def test_what_is_excused_of_an_ast_pattern(path, text, got, excuses):
    request, expected = match("b = 1;", path, text), Answer({"triggered": True})
    assert [name for name, excuse in DIVERGENCES.items() if excuse(request, got, expected)] == excuses


@pytest.mark.parametrize(("pattern", "path"), [("int $A = 1;", "a.dart"), ("g($A)", "a.dart"), ("$A +;", "a.js")])
def test_a_false_match_of_another_pattern_is_not_excused(pattern, path):
    got, expected = Answer({"triggered": True}), Answer({"triggered": False})
    assert not DIVERGENCES["error-recovery"](match(pattern, path, "t a; }"), got, expected)


TWO_COMMENTS = "PUT 3.=3:\n+/* a */ /* b */ val d ="


def kotlin_edit(hunk):
    text = "import a.B\n\nval c: (Int) -> Int =\n    { it }\n"
    files = {"a.kt": text}
    return Request("hashline.apply", {"files": files, "seen": files, "patch": f"[a.kt#{hashline.tag(text)}]\n{hunk}"})


@pytest.mark.parametrize(
    ("excuse", "asked"),
    [
        (DIVERGENCES["error-recovery"], match("b = 1;", "a.dart", "b = 1; }")),
        (DIVERGENCES["error-recovery"], match("$$$;", "a.dart", "t a;")),
        (EDIT_DIVERGENCES["unseen-error"], kotlin_edit(TWO_COMMENTS)),
    ],
    ids=["dart", "dart-pattern", "kotlin"],
)
def test_a_declared_difference_is_still_there(context, excuse, asked):
    got, expected = context.subject.ask(asked), context.oracle.ask(asked)
    assert not got.agrees_with(expected)
    assert excuse(asked, got, expected)


def test_in_kotlin_neither_other_bytes_nor_a_visible_error_is_excused():
    excuse, refused = EDIT_DIVERGENCES["unseen-error"], Answer(kind="refused")
    assert not excuse(kotlin_edit(TWO_COMMENTS), Answer({"files": {"a.kt": "import a.C\n"}}), refused)
    broken = "import a.B\n\nval c: (Int) -> Int =\n    { it\n"
    assert not excuse(kotlin_edit("PUT 4.=4:\n+    { it"), Answer({"files": {"a.kt": broken}}), refused)


def cmake_rule(pattern, text, path="a.cmake"):
    rule = f"---\nastCondition: {pattern}\n---"
    return Request("ttsr.match", {"rule": rule, "source": "tool", "tool": "write", "path": path, "text": text})


def cmake_edit(text, rows="CUT 1*"):
    files = {"a.cmake": text}
    return Request(
        "hashline.apply", {"files": files, "seen": files, "patch": f"[a.cmake#{hashline.tag(text)}]\n{rows}"}
    )


@pytest.mark.parametrize(
    ("asked", "judged"),
    [
        (cmake_rule("set($$$A)", "set(B 1)\n"), True),
        (cmake_rule("if($$$A)", "set(B 1)\n"), False),
        (cmake_rule("set($$$A)", "set(B 1\n"), False),
        (cmake_rule("set($$$A)", "set(B 1\n", "a.py"), True),
        (cmake_edit("if(A)\nendif()\n"), True),
        (cmake_edit("if(A)\nb c\nendif()\n"), False),
        (cmake_edit("if(A)\nb c\nendif()\n", "CUT 1.=1"), True),
    ],
)
def test_only_what_rests_on_cmake_s_error_recovery_is_not_judged(asked, judged):
    comparison, omps = Comparison(declarations.load(asked.area), None, None), Answer({"files": {}, "triggered": True})
    assert (
        bool(comparison.weigh(asked, Answer({"files": {}, "triggered": False}), omps)) == judged == comparison.weighed
    )
    assert comparison.weigh(asked, Answer(kind="crashed"), omps)


@pytest.mark.parametrize("area", ["hashline", "ttsr"])
def test_no_recorded_answer_came_by_chance(area):
    assert not [case.name for case in cases.of_area(area) if declarations.load(area).by_chance(case.request)]
