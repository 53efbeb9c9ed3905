"""Generated sessions: a few rules, settings, and replies cut into chunks at any place."""

import itertools
import json
from collections.abc import Mapping, Sequence

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json

from .strategies import rule_file

_MODES = ["always", "prose-only", "tool-only", "never"]
_TRIGGERS: list[Json] = [
    *[{"condition": regex} for regex in ["red fox", "red fox", "fox", "^fox", "red$", "😀", '":"red', '": "red']],
    {"condition": ['","', '"😀"', "} fox"]},
    {"astCondition": "fox($A)"},
    {"astCondition": "fox($A)", "condition": "red"},
    {"condition": "src/*.py"},
]
_LIMITS: list[Json] = [
    *[{"scope": scope} for scope in ["text", "thinking", "text, thinking, tool", "tool:edit", "tool:bash"]],
    *[{"globs": glob} for glob in ["src/*.py", "/project/src/*", "../**", "./*", "/*.py", "{.,..}"]],
    {"enabled": False},
    {"agents": "sub"},
    {"agents": "main"},
    {"question": "Is it rude?"},
]
_TEXTS = ["red fox", "red ", "fox", "fox(1)", "fox(1)", "a red fox ran", "calm", "😀", ""]
_PATHS = [
    "src/a.py", "a.py", "./src/a.py", "/project/src/a.py", "lib/../src/a.py", "src\\a.py", " src/a.py ",
    "../a.py", "/a.py", "./a.txt", "src/b", ".", "/project", "/", " ",
]  # fmt: skip
_PATH_KEYS = ["path", "filePath", "paths", "oldPaths", "pathname"]

_rules = st.builds(
    lambda trigger, limit, mode, body: rule_file(trigger | limit | mode, body),
    st.sampled_from(_TRIGGERS),
    st.sampled_from([{}] * 12 + _LIMITS),
    st.sampled_from([{}] * 4 + [{"interruptMode": mode} for mode in [*_MODES, "Never"]]),
    st.sampled_from(["Obey."] * 15 + [""]),
)
_settings = st.builds(
    lambda *parts: {name: value for part in parts for name, value in part.items()},
    st.sampled_from([{}, *({"interruptMode": mode} for mode in _MODES)]),
    st.sampled_from([{}, {"contextMode": "keep"}, {"contextMode": "discard"}]),
    st.sampled_from([{}, {"repeatGap": 1}, *({"repeatMode": "after-gap", "repeatGap": gap} for gap in range(4))]),
    st.sampled_from([{}] * 14 + [{"enabled": False}, {"disabledRules": [" a ", ""]}]),
)


def call_event(call: str, tool: str, arguments: Json, chunk: str | None, code: Mapping[str, str] | None = None) -> Json:
    """A piece of a tool call, or with no chunk its end."""
    return {"call": call, "tool": tool, "arguments": arguments, "code": dict(code or {}), "chunk": chunk}


@st.composite
def _chunks(draw: st.DrawFn, text: str) -> list[str]:
    """The text in up to three pieces. A cut may fall inside a surrogate pair."""
    units = text.encode("utf-16-le")
    cuts = sorted(draw(st.lists(st.integers(0, len(units) // 2), max_size=2)))
    spans = itertools.pairwise([0, *cuts, len(units) // 2])
    return [units[2 * start : 2 * stop].decode("utf-16-le", "surrogatepass") for start, stop in spans]


@st.composite
def _blocks(draw: st.DrawFn, call: str) -> list[Json]:
    """The events of one piece of prose or thinking, or of one tool call."""
    kind = draw(st.sampled_from(["text", "text", "text", "thinking", "write", "edit", "bash"]))
    text = draw(st.sampled_from(_TEXTS))
    if kind in ("text", "thinking"):
        return [{kind: chunk} for chunk in draw(_chunks(text))]
    path = draw(st.sampled_from(_PATHS))
    if kind == "bash":
        arguments = {
            "command": text,
            draw(st.sampled_from(_PATH_KEYS)): draw(st.sampled_from([path, [1, path]])),
        }
        # Some providers send a call whole, with no pieces before its end.
        chunks: Sequence[str] = draw(st.just([]) | _chunks(json.dumps(arguments, ensure_ascii=False)))
        late = draw(st.sampled_from([[], [], [], [" fox"]]))
        return [call_event(call, kind, arguments, chunk) for chunk in [*chunks, None, *late]]
    arguments, done = {"path": path}, {}
    if kind == "edit":
        arguments, done = {}, draw(st.sampled_from([{}, {"src/first.py": "red "}, {"first.txt": "fox(1)"}]))
    cut = draw(st.integers(0, len(text)))
    # The code can lag behind the chunks, so that only the call's end has all of it.
    steps = [(text[:cut], text[:cut]), (text[cut:], draw(st.sampled_from([text, text[:cut]]))), (None, text)]
    events = [call_event(call, kind, arguments, chunk, done | {path: code}) for chunk, code in steps]
    oddity = draw(st.sampled_from(["none"] * 3 + ["no code", "ends twice"]))
    if oddity == "no code":  # As when the arguments so far cannot be read.
        events[1] = call_event(call, kind, arguments, text[cut:])
        del events[draw(st.integers(2, 3)) :]
    elif oddity == "ends twice":
        other = draw(st.sampled_from(["a", "a.txt", "a.json", path]))
        events.insert(2, call_event(call, kind, arguments and {"path": other}, None, {other: text}))
    return events


@st.composite
def sessions(draw: st.DrawFn) -> Json:
    rules = [
        {"name": name, "text": text}
        for name, text in zip("abc", draw(st.lists(_rules, min_size=1, max_size=3)), strict=False)
    ]
    # A model that is corrected tends to say the same again, and repeat modes show only then.
    kinds = [
        [event for index in range(draw(st.integers(1, 3))) for event in draw(_blocks(f"call{kind}{index}"))]
        for kind in range(draw(st.integers(1, 3)))
    ]
    replies = st.fixed_dictionaries({"resume": st.sampled_from([False] * 6 + [True]), "events": st.sampled_from(kinds)})
    return {
        "rules": rules,
        "settings": draw(_settings),
        "agent": draw(st.sampled_from(["main"] * 4 + [" Sub "])),
        "cwd": "/project",
        "replies": [draw(replies) for _ in range(draw(st.integers(1, 6)))],
    }
