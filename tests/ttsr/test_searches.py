"""A rule's regex gives JavaScript's answer on long streams, in any process or thread, or says that it cannot."""

import concurrent.futures
import contextlib
import gc
import json
import multiprocessing
import random
import sys

import pytest

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol.messages import INTERNAL, Request
from omp_reference.isolation import Yields
from omp_reference.ttsr import Monitor, SearchLimitError, Stream, ToolCall, parse_rule
from omp_reference.ttsr._regex import _automaton, _limits

PARAGRAPH = ("The quick brown fox, it said, jumps over a log. " * 1100)[:50_000]
ENDLESS, ENDLESS_ON = r"(.*)(.*)(.*)\1\2\3!", PARAGRAPH[:300] + "!"


def rule_file(pattern):
    return f"---\ncondition: {json.dumps(pattern)}\n---\nObey.\n"


def rule(pattern, name="rule"):
    return parse_rule(name, rule_file(pattern))


def match(pattern, text):
    return Request(
        "ttsr.match", {"rule": rule_file(pattern), "source": "text", "tool": None, "path": None, "text": text}
    )


def chunks(text):
    return [text[start : start + 16] for start in range(0, len(text), 16)]


@pytest.fixture(scope="module")
def context():
    with contextlib.closing(Context(Settings())) as context:
        yield context


@pytest.fixture
def few_steps(monkeypatch):
    monkeypatch.setattr(_limits, "STEPS", 10_000)


@pytest.mark.parametrize(
    ("pattern", "ending"),
    [
        (".*TODO.*", "\nTODO"),
        (r"[\s\S]*z", "z"),
        (r"\w+\s*=", "a ="),
        (r"(?:.|\n)*y", "\ny"),
        (r"(\w+\s?)+=", "a="),
        (r"(?=[\s\S]*fox)(?=[\s\S]*hen)", "hen"),
        (r"^(?!.*cat)(?=.*fox).*hen", "hen"),
        (r"(?<=^The.*)(?<!a )hen\b", " hen"),
        (r"(?:(?!cat).)*hen", "hen"),
        (r"(?i)\b\w+\b.{0,200}\bHEN$", " hen"),
        (r"(['\"]).*?\1", "'a'"),
    ],
)
def test_a_long_reply_is_cut_at_the_chunk_that_completes_the_match(pattern, ending):
    monitor = Monitor([rule(pattern)])
    assert not any(map(monitor.hear_text, chunks(PARAGRAPH)))
    assert monitor.hear_text(ending)


def test_a_long_yield_that_fits_its_pattern_is_accepted():
    schema = {"type": "object", "properties": {"note": {"type": "string", "pattern": ".*TODO.*"}}}
    assert Yields(schema).submit({"data": {"note": PARAGRAPH + "\nTODO"}})
    assert not Yields(schema).submit({"data": {"note": PARAGRAPH}})


def test_code_that_is_rewritten_as_it_arrives_is_searched_anew():
    monitor = Monitor([rule("^ab$")])
    heard = [monitor.hear_call(ToolCall("1", "edit", {}, {"a.py": code}), "") for code in ("a", "b", "bb", "a", "ab")]
    assert heard == [False, False, False, False, True]


def test_a_character_may_be_split_between_chunks():
    monitor = Monitor([rule("😀")])
    assert [monitor.hear_text(half) for half in ("\ud83d", "\ude00")] == [False, True]


SHARED = rule(".*TODO.*")


def wrong_answers(seed):
    texts = [PARAGRAPH[:200] + random.Random(seed + n).choice(["TODO", "DONE"]) for n in range(300)]
    return sum(SHARED.matches_text(text, Stream("text")) != text.endswith("TODO") for text in texts)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forked_workers_get_their_own_answers():
    assert wrong_answers(0) == 0
    with concurrent.futures.ProcessPoolExecutor(2, multiprocessing.get_context("fork")) as pool:
        assert list(pool.map(wrong_answers, [1000, 2000], timeout=300)) == [0, 0]


def test_threads_may_share_a_rule():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with concurrent.futures.ThreadPoolExecutor(4) as pool:
            assert list(pool.map(wrong_answers, range(0, 4000, 1000))) == [0] * 4
    finally:
        sys.setswitchinterval(interval)


def test_a_search_that_is_given_up_raises_and_the_other_rules_still_count(few_steps):
    monitor = Monitor([rule(ENDLESS, "endless"), rule("fox", "fox")])
    for chunk in (ENDLESS_ON, "!"):
        with pytest.raises(SearchLimitError, match=r"Rule endless: Gave up .* too many steps"):
            monitor.hear_text(chunk)
    assert [one.name for one in monitor.end_reply().inject] == ["fox"]
    assert monitor.hear_text("!")


def test_a_yield_that_cannot_be_judged_is_not_counted_as_rejected(few_steps):
    yields = Yields({"type": "object", "properties": {"note": {"type": "string", "pattern": ENDLESS}}})
    for _ in range(5):
        with pytest.raises(SearchLimitError):
            yields.submit({"data": {"note": ENDLESS_ON}})
    assert [yields.submit({"data": {"note": note}}) for note in ("no", "!")] == [False, True]


def test_over_the_protocol_it_is_not_judged(context, few_steps):
    schema = {"type": "object", "properties": {"note": {"type": "string", "pattern": ENDLESS}}}
    yielded = {"schema": schema, "mode": "strict", "calls": [{"data": {"note": ENDLESS_ON}}], "text": ""}
    for request in (match(ENDLESS, ENDLESS_ON), Request("isolation.yield", yielded)):
        answer = context.subject.ask(request)
        assert (answer.kind, "Gave up the search" in answer.message) == (INTERNAL, True)


@pytest.mark.parametrize(
    ("pattern", "why"),
    [("(?=" * 2000 + "a" + ")" * 2000, "nests more than"), ("(?:(?:a?){1000}){1000}", "too many ways")],
    ids=["deep", "wide"],
)
def test_a_huge_pattern_is_given_up_and_not_dropped(pattern, why):
    with pytest.raises(SearchLimitError, match=why):
        rule(pattern).matches_text("a", Stream("text"))


def test_a_long_plain_pattern_that_repeats_itself_is_searched_as_omp_does(context):
    schema = {"type": "object", "properties": {"note": {"type": "string", "pattern": "b" * 20_000}}}
    calls = [{"data": {"note": "b" * count}} for count in (19_999, 20_000)]
    request = Request("isolation.yield", {"schema": schema, "mode": "strict", "calls": calls, "text": ""})
    assert context.subject.ask(request).ok == context.oracle.ask(request).ok
    assert context.subject.ask(request).ok["accepted"] == [False, True]


def test_a_search_keeps_few_of_its_large_states(monkeypatch):
    monkeypatch.setattr(_automaton, "_KEPT_STATES", 50)
    monkeypatch.setattr(_automaton, "_SMALL_STATE", 10)

    def states():
        gc.collect()
        return sum(isinstance(one, _automaton._Situation) for one in gc.get_objects())

    monitor, before = Monitor([rule("[bc]" * 300, "wide")]), states()
    assert not monitor.hear_text("b" * 299)
    assert states() - before < 100
    assert monitor.hear_text("b")


def test_giving_up_does_not_depend_on_what_was_searched_before(few_steps):
    hard = rule("a.{300}!")
    text = "".join(random.Random(1).choices("ab", k=400))
    for _ in range(3):
        with pytest.raises(SearchLimitError):
            hard.matches_text(text, Stream("text"))


def test_a_search_that_ctrl_c_breaks_off_starts_anew(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monitor = Monitor([rule("red +fox")])
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_automaton, "_shared_after", interrupt)
        monitor.hear_text("red ")
    assert monitor.hear_text("fox")


def nested_pattern(chance, depth, atoms):
    """Over so few letters that lookarounds, loops and captures all get in each other's way."""
    repeats = [""] * 14 + ["*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}", "{0,3}", "{2,3}?"]
    terms = []
    for _ in range(chance.randint(1, 3)):
        if (roll := chance.random()) < 0.35 and depth:
            opener = chance.choice(["(", "(", "(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?i:", "(?m:", "(?s:"])
            repeat = "" if "<" in opener else chance.choice(repeats)
            terms.append(f"{opener}{nested_pattern(chance, depth - 1, atoms)}){repeat}")
        elif roll < 0.45:
            terms.append(chance.choice(["^", "$", r"\b", r"\B", "|", "|"]))
        else:
            terms.append(chance.choice(atoms) + chance.choice(repeats))
    return "".join(terms)


@pytest.mark.parametrize("references", [[], [r"\1", r"\1", r"\2"]], ids=["plain", "backreferences"])
def test_nested_patterns_fire_on_a_stream_as_they_do_in_omp(context, references):
    chance, counts = random.Random(1), set()
    for _ in range(25):
        atoms = [*"aabb.A", r"\w", "[^a]", *references]
        patterns = [f"^(?:{nested_pattern(chance, 3, atoms)})b" for _ in range(20)]
        rules = [{"name": f"r{index}", "text": rule_file(one)} for index, one in enumerate(patterns)]
        replies = [
            {
                "resume": False,
                "events": [{"text": unit} for unit in chance.choices("aaabbbA \n", k=chance.randint(1, 8))],
            }
            for _ in range(12)
        ]
        settings = {"repeatMode": "after-gap", "repeatGap": 0, "interruptMode": "never"}
        args = {"rules": rules, "settings": settings, "agent": "main", "cwd": "/", "replies": replies}
        request = Request("ttsr.session", args)
        expected = context.oracle.ask(request).ok
        assert context.subject.ask(request).ok == expected, patterns
        counts |= {len(reply["injected"]) for reply in expected["replies"]}
    assert len(counts) > 5


@pytest.mark.parametrize(
    "pattern",
    [
        *[r"(?<n>a)[\k]", r"(?<n>a)\k", r"\k<n>", r"(?<n>a)|(?<n>b)\k<n>", "(?<n>a)(?<n>b)", r"(?<\u006e>b)\k<n>"],
        *["(?<1>a)", "(?<é>a)", "(?i-i:a)", "(?-:a)", "(?i-:A)", "a{2,1}", "a{,1}", "{1}", "(?=a)*", "(?<=a)*", "a\\"],
        *[r"(?<=\1(b))k", r"(?<=(b)\1)a", r"(?=(b+?))\1k", r"(?:(a)|b)+\1k", r"(b)\18", r"[\c1]", r"\c1"],
        *["a{9999999999}", "a{4294967295}|b", "(?:){1000}", r"\k<a\h|b", r"\k<-\h|b", r"\k<\u{110000}|b"],
        *[r"(?<=(?=\1\1)(a)b)", r"(?<=\1(a))"],
        *["(?i)\u0277", "(?i)\u019b", "(?i)\u1f80", "(?i)\u03c2", "(?i)\u212a", r"(?i)(\u03a3)\1"],
    ],
)  # fmt: skip
def test_the_corners_of_the_syntax_are_omp_s(context, pattern):
    for text in ("abbk<n>", "a{,1}\\c1", "b\x018\x11", "\ua7dd\ua7dc\u1f88\u03a3\u03c2k"):
        request = match(pattern, text)
        assert context.subject.ask(request).ok == context.oracle.ask(request).ok, text


def test_the_oracle_reports_the_reminder_of_a_call_named_like_a_prototype(context):
    events = [{"call": "__proto__", "tool": "bash", "arguments": {"command": "fox"}, "code": {}, "chunk": None}]
    args = {
        "rules": [{"name": "fox", "text": rule_file("fox")}],
        "settings": {"interruptMode": "never"},
        "agent": "main",
        "cwd": "/",
        "replies": [{"resume": False, "events": events}],
    }
    for side in (context.oracle, context.subject):
        assert side.ask(Request("ttsr.session", args)).ok["replies"][0]["reminders"] == {"__proto__": ["fox"]}
