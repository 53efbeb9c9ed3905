"""The Hashline operations on a real omp: its `read` and `edit` tools, and the files that they leave."""

import re

from omp_conformance.protocol.messages import ANY_REFUSAL, Json, Refusal
from omp_conformance.subjects.whole.desk import CannotBePut, Returned
from omp_conformance.subjects.whole.door import Caller, Door

from .conversation import excerpts
from .workbench import PAGE, Workbench

_HEADER = re.compile(r"\[.+#(\w+)\]$", re.MULTILINE)
_SHOWN_OTHERWISE = re.compile("^\ufeff|\r(?!\n)|[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_RESPELT = re.compile(r"(?:^|/)(?:\.|/|$)")
_COLUMNS, _BYTES = 700, 40_000
"""`read` shows so much of a line and of a file in full."""


def _tag(caller: Caller, args: Json) -> Json:
    shown = _shown(caller, "file.txt", args["text"])
    header = _HEADER.match(shown)
    return {"tag": header[1] if header else shown}


def _view(caller: Caller, args: Json) -> Json:
    text, lines = args["text"], args["text"].split("\n")
    if _SHOWN_OTHERWISE.search(text):
        raise CannotBePut("`read` does not show a BOM, a lone CR or a control character as the editor has it")
    if len(lines) > PAGE or max(map(len, lines)) > _COLUMNS or len(text.encode(errors="replace")) > _BYTES:
        raise CannotBePut("`read` shows only part of so long a file or line")
    if _RESPELT.search(args["path"]):
        raise CannotBePut("`read` respells such a path, or takes it for another kind of file than the editor does")
    if args["path"].lower().endswith(".ipynb") and re.search(r'"cells"\s*:\s*\[\s*\]', text):
        raise CannotBePut("`read` shows no line of an empty notebook")
    return {"text": _shown(caller, args["path"], text)}


def _apply(caller: Caller, args: Json) -> Json:
    files, seen = args["files"], args["seen"]
    bench = Workbench(caller, [args["patch"]], seen=seen, files=files)
    bench.lay(seen)
    if not all(_HEADER.match(one.text) for one in bench.read(seen)):
        raise CannotBePut("`read` gives no tag for one of its files")
    bench.lay(dict.fromkeys(seen) | files)
    _accepted(bench.edit(args["patch"]))
    return {"files": dict.fromkeys(files) | bench.files()}


def _session(caller: Caller, args: Json) -> Json:
    steps = args["steps"]
    patches = [step["edit"] for step in steps if "edit" in step]
    removing = any(step.get("text", "") is None for step in steps) or re.search("REM|MV", "".join(patches[:-1]))
    bench = Workbench(caller, patches, seen={}, files={} if removing else args["files"], settings=args.get("settings"))
    bench.lay(args["files"])
    return {"steps": [_take(bench, step) for step in steps]}


def _take(bench: Workbench, step: Json) -> Json:
    if "change" in step:
        bench.lay({step["change"]: step["text"]})
        return {"refused": False, "shown": [], "files": {}}
    before = bench.files()
    if "edit" in step:
        reply, refused = bench.edit(step["edit"])
    else:
        count = f"+{int(step['count'])}" if "count" in step else ""
        reply, refused = bench.read_part(step["read"], f"{int(step.get('from', 1))}{count}")
        reply = _without_notices(reply)
    after = bench.files()
    changed = {path: after.get(path) for path in before | after if before.get(path) != after.get(path)}
    return {"refused": refused, "shown": [] if refused else excerpts(reply), "files": changed}


def _shown(caller: Caller, path: str, text: str) -> str:
    bench = Workbench(caller, [], seen={}, files={})
    bench.lay({path: text})
    return _without_notices(_accepted(bench.read({path: text})[0]))


def _without_notices(read: str) -> str:
    """They follow an empty row, may quote the file, and depend on what was read before."""
    return read.partition("\n\n")[0]


def _accepted(returned: Returned) -> str:
    if returned.failed:
        raise Refusal(ANY_REFUSAL, returned.text)
    return returned.text


DOOR = Door(
    {"hashline.tag": _tag, "hashline.view": _view, "hashline.apply": _apply, "hashline.session": _session},
    sample={"hashline.tag": 8, "hashline.view": 4, "hashline.apply": 25, "hashline.session": 5},
    native=True,
)
