"""Generated markers, machines and worktree folders."""

import json
from typing import Any

from hypothesis import strategies as st

from omp_conformance.protocol.messages import Json, pack
from omp_reference.isolation import MARKER

_PIDS = 1, 7, 4242, 2**31 - 1
_NAMES = "omp", "my omp", "a) b (c", ") 1 2 3", "((", "", "é\n"
_DATE = "Mon Jan  5 10:00:00 2026"


def stat_line(pid: int, name: str = "omp", start: str = "900", state: str = "S") -> str:
    """`/proc/<pid>/stat`, cut short. Each other field holds its own number."""
    fields = [start if number == 22 else str(number) for number in range(4, 26)]
    return f"{pid} ({name}) {state} {' '.join(fields)}\n"


def _mostly(usual: st.SearchStrategy[Any], *rare: Any) -> st.SearchStrategy[Any]:
    return st.sampled_from([usual, usual, usual, st.sampled_from(rare)]).flatmap(lambda chosen: chosen)


@st.composite
def _process(draw: st.DrawFn, pid: int, platform: str) -> Json:
    if platform == "linux":
        start = draw(_mostly(st.just("900"), "901", "0", "", "9"))
        line = stat_line(pid, draw(st.sampled_from(_NAMES)), start, draw(st.sampled_from("SZ")))
        damaged = (
            line.replace(")", ""),
            line[:30],
            line.partition(" 23")[0],
            line.replace(") ", ")"),
            line[line.rindex(")") :],
        )
        report = _mostly(st.just(line), None, "", *damaged)
    else:
        report = _mostly(st.just(f"{_DATE}    \n"), None, "", " \n", f" {_DATE}", "x", f"\ufeff{_DATE}\x1f")
    return {"pid": pid, "foreign": draw(_mostly(st.just(False), True)), "report": draw(report)}


@st.composite
def _machines(draw: st.DrawFn, likely: int) -> Json:
    platform = draw(st.sampled_from(["linux", "linux", "darwin", "win32"]))
    pids = draw(_mostly(st.just([likely]), [], list(_PIDS), [2]))
    return {"platform": platform, "processes": [draw(_process(pid, platform)) for pid in pids]}


@st.composite
def _marker_bytes(draw: st.DrawFn, pid: int, platform: str) -> bytes | None:
    odd_pids = (
        *(
            f"{pid}.0",
            f"{pid}e0",
            f"{pid}0E-1",
            f"{pid}.5",
            f"{pid}.00000000000000000001",
            f'"{pid}"',
            f"[{pid}]",
        ),
        *(
            f"-{pid}",
            f"0{pid}",
            "0",
            "-0",
            "-1",
            "true",
            "null",
            "NaN",
            "Infinity",
            "1e999",
            "1e21",
            "9" * 5000,
        ),
        *map(str, (pid + 1, 2**31, 2**32 + pid, 2**40)),
    )
    right = "900" if platform == "linux" else _DATE
    odd_tokens: tuple[object, ...] = (
        "",
        "0",
        "x",
        "21",
        "23",
        f" {right}",
        f"0{right}",
        900,
        901,
        None,
        True,
        ["901"],
        {},
    )
    fields = [
        ("pid", draw(_mostly(st.just(str(pid)), *odd_pids))),
        ("id", draw(_mostly(st.just('"Kid"'), "null", '"é"', '"\\ud800"', '"\t"', '"\\x"'))),
        ("startToken", json.dumps(draw(_mostly(st.sampled_from([right, "901"]), *odd_tokens)))),
    ]
    rearranged = fields[:2], fields[1:], fields[::-1], [("pid", "0"), *fields], [*fields, ("pid", "0")]
    fields = draw(_mostly(st.just(fields), *rearranged, [(name.upper(), value) for name, value in fields]))
    text = "{" + ",".join(f'"{name}":{value}' for name, value in fields) + "}"
    rewritten = (
        *("", " ", "null", str(pid), f"[{text}]", json.dumps(text), text[:-1], text[:-1] + ",}", text * 2),
        *(f" {text}\r\n", f"\ufeff{text}", f"\ufeff\ufeff{text}", f"\xa0{text}", f"{text}\0", f"{text}//"),
    )
    encoded = [text.encode(encoding) for encoding in ("utf-16", "utf-16-be", "latin-1")]
    broken = text.encode().replace(b"Kid", b"K\xff")
    marker: bytes | None = draw(
        _mostly(st.just(text.encode()), None, broken, *encoded, *(one.encode() for one in rewritten))
    )
    return marker


@st.composite
def judgements(draw: st.DrawFn) -> Json:
    pid = draw(st.sampled_from(_PIDS))
    machine = draw(_machines(pid))
    marker = draw(_marker_bytes(pid, machine["platform"]))
    # On a machine that has been up for long, both sides' start times outgrow a port's integers.
    late = draw(st.sampled_from(["90", "90", "214748390", "1844674407370955190"]))
    for process in machine["processes"]:
        process["report"] = process["report"] and process["report"].replace(" 90", f" {late}")
    return {"marker": pack(marker and marker.replace(b'"90', f'"{late}'.encode())), **machine}


@st.composite
def writes(draw: st.DrawFn) -> Json:
    pid = draw(st.sampled_from(_PIDS))
    task = draw(st.text(st.sampled_from('Kid "\\/\n\0\x7fé\u2028😀\ud800'), max_size=5))
    return {"pid": pid, "id": task, **draw(_machines(pid))}


_OWNERS = '{"pid":7}', '{"pid":7,"startToken":"900"}', '{"pid":7,"startToken":"901"}', '{"pid":8}', ""
_ADMIN = "repo/.git/worktrees/pr"
_POINTERS = (
    *(
        form.format(_ADMIN)
        for form in ("gitdir: {}\n", "gitdir:{} \r\n", "x\ngitdir:\n{}", " gitdir: {}", "GITDIR: {}")
    ),
    *("gitdir: repo/.git/worktrees/gone\n", f"gitdir: {_ADMIN}/HEAD\n", "gitdir: \n", ""),
)
_CONTENTS = st.fixed_dictionaries(
    {},
    optional={
        MARKER: _mostly(st.sampled_from(_OWNERS), {"folder": True}, {"link": "nowhere"}),
        "m": _mostly(st.just({"folder": True}), "a file"),
    },
) | st.one_of(
    st.fixed_dictionaries({".git": st.sampled_from(_POINTERS)}, optional={MARKER: st.sampled_from(_OWNERS)}),
    st.sampled_from([{"merged/a": ""}, {".git/HEAD": "", "m/a": ""}, {"notes.txt": ""}, {"other/a": ""}]),
)


@st.composite
def sweeps(draw: st.DrawFn) -> Json:
    files: Json = {f"{_ADMIN}/HEAD": "ref: refs/heads/pr\n"}
    places = st.sampled_from(["wt/t1", "wt/.t2", "wt/old/a", "wt/old/b", "wt/t1/inner", "wt/far/too/deep"])
    for place, contents in draw(st.dictionaries(places, _CONTENTS, max_size=4)).items():
        files |= {place: {"folder": True}} | {f"{place}/{name}": entry for name, entry in contents.items()}
    files |= draw(_mostly(st.just({}), {"wt/file": ""}, {"wt/link": {"link": "t1"}}, {"wt/link": {"link": "old"}}))
    return {"files": files, "all": draw(_mostly(st.just(False), True)), **draw(_machines(7))}
