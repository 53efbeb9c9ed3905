"""Generators of memory files, as omp writes them and as people and editors leave them."""

from hypothesis import strategies as st

from omp_conformance.inputs.hints import Hints

from . import texts

LESSONS = ["a", "b", "use tabs", "项目 😀"]

_LINES = [
    *(f"- {lesson}" for lesson in LESSONS),
    *("", " ", "# Title", "prose", "* a", "-a", "-", "- ", "-\ta", "-  a", "- A", "  - a", "\t- b", "- a "),
    *(
        "\ufeff- a",
        "\x1c- a",
        "\x85- a",
        "\xa0- a",
        "- a\x1f",
        "- a\u2028- b",
        "- a\r- b",
        "- a _(context: b)_",
    ),
]
_MARKDOWN = [
    *("", "", "", " ", "\t", "\u3000", "\x1c", "a", "a  ", "a\t", "a\xa0", "a\x85", " a", "\xa0a"),
    *("```", "```py ", " ~~~", "\t```", "\xa0```", "\v```", "``", "~~", "`~~", "a```"),
    *(
        "| a | b |",
        "|a|",
        "||",
        "|||",
        "|",
        "| a",
        "a | b |",
        "  | a |  ",
        "\t| a |",
        "\u3000| a |",
        "\f| a |",
    ),
    *(
        "|:--|--:|",
        "| :-: | - |",
        "| : |",
        "|- -|| |",
        "| a\r|",
        "|\r-|",
        "| \u2028 a |",
        "| \x85 |",
        "| - | a",
    ),
    *(
        "<a>",
        "</a>",
        " </a>",
        "\xa0</a>",
        "</a-z_>",
        "</A>",
        "</>",
        "</a1>",
        "</a> b",
        "</a",
        "<a/>",
        "<a b>",
    ),
    *(
        "</`>",
        "</{>",
        "</a.>",
        "<-a>",
        "{{/if}}",
        "{{memory_summary}}",
        "&amp; \"'",
        "a -> b ...",
        "**MUST NOT**",
    ),
]
_BAD_BYTES = [
    b"\xff",
    b"\xe4\xb8",
    b"\xf0\x9f\x98",
    b"\xed\xa0\x80",
    b"\xc0\x80",
    b"\x80",
    b"\xf4\x90\x80\x80",
    b"\x00",
]


def numbered(count: int) -> list[str]:
    return [f"- lesson {number}" for number in range(count)]


def hand_lines(hints: Hints) -> st.SearchStrategy[str]:
    usual = st.sampled_from(_LINES)
    return st.one_of(usual, usual.map(str), texts.odd_texts(hints).map("- {}".format))


def lesson_files(hints: Hints) -> st.SearchStrategy[bytes | None]:
    """A few hand-written lines, at times around nearly a full set of lessons."""
    few = st.lists(hand_lines(hints), max_size=3)
    count = st.one_of(st.just(0), hints.sizes(98, 100, most=1000))
    return saved(st.builds(lambda above, n, below: above + numbered(n) + below, few, count, few))


def markdown_files(hints: Hints) -> st.SearchStrategy[bytes | None]:
    """Tables, fences, tags and runs of empty lines: all that rendering reformats."""
    usual = st.sampled_from(_MARKDOWN)
    line = st.one_of(usual, usual.map(str), st.just(""), texts.odd_texts(hints))
    return saved(st.lists(line, max_size=8))


def saved(lines: st.SearchStrategy[list[str]]) -> st.SearchStrategy[bytes | None]:
    def build(rows: list[str], form: str, ending: str, damage: tuple[bytes, int] | None) -> bytes | None:
        if form == "missing":
            return None
        text = "\n".join(rows) + ending
        text = text.replace("\n", "\r\n") if "crlf" in form else text
        data = ("\ufeff" * form.count("bom") + text).encode(form.partition(" ")[0], "surrogatepass")
        if damage:
            at = max(0, len(data) - damage[1])
            data = data[:at] + damage[0] + data[at:]
        return data

    forms = [*["utf-8"] * 8, "missing", "utf-8 crlf", "utf-8 crlf", "utf-8 bom", "utf-8 bom bom"]
    forms += ["utf-16-le bom", "utf-16-le bom crlf", "utf-16-be bom"]
    damage = st.sampled_from([None] * 96 + [(bad, back) for bad in _BAD_BYTES for back in (0, 2)])
    return st.builds(build, lines, st.sampled_from(forms), st.sampled_from(["\n", "\n", "", "\n\n"]), damage)
