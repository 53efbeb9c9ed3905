"""The plugin's other half: one JSON request on stdin, one JSON reply on stdout.

A request has `format`, `op`, `args`, `config`, `session`, `cwd` and dsh's permission `mode`; and `place`, once a
reply has given it. A reply has `warnings` for the user, `text` or `error` for the model, and `section` if the snapshot
is new.
"""

import json
import sys
from typing import Any

from ._gates import Refused, admit
from ._options import Options, settle
from ._places import Place, locate
from ._section import section

FORMAT = 2

Json = dict[str, Any]

_FOR_THE_USER_TO_MEND = ("eviction", "torn", "not_utf8")


def main() -> None:
    request = json.load(sys.stdin.buffer)
    if request["format"] != FORMAT:
        sys.exit("the plugin and the Python package are of different releases")
    json.dump(answer(request), sys.stdout)


def answer(request: Json) -> Json:
    options = settle(request["config"])
    place = Place(*request["place"]) if request.get("place") else locate(request["cwd"], options["root"])
    operation = {"section": _section, "memory_read": _memory_read, "learn": _learn}[request["op"]]
    try:
        reply = operation(place, request, options)
    except Refused as refusal:
        where = f" The file is {place.lessons}" if refusal.kind in _FOR_THE_USER_TO_MEND else ""
        reply = {"kind": refusal.kind, "error": f"Refused ({refusal.kind}). {refusal}{where}"}
    return {"place": place, "warnings": [], **reply}


def _section(place: Place, request: Json, options: Options) -> Json:
    text, problems = section(place, options)
    return {"section": text, "warnings": problems}


def _memory_read(place: Place, request: Json, options: Options) -> Json:
    from ._pages import page

    args = request["args"]
    return {"text": page(place, args.get("path"), args.get("offset", 0), args.get("limit", 50), options)}


def _learn(place: Place, request: Json, options: Options) -> Json:
    from ._ledger import record
    from ._receipt import receipt
    from ._writer import store

    content, context = request["args"]["memory"], request["args"].get("context")
    if request.get("mode") == "read-only":
        admit(content, context, options)
        raise Refused("read_only", "dsh is in its read-only permission mode. Only the user can change that.")
    stored = store(place, content, context, options)
    problems = [stored.doubt] if stored.doubt else []
    if options["ledger"]:
        try:
            record(place, request["session"], stored)
        except OSError as error:
            problems.append(f"the write is not in the ledger: {error}")

    text = receipt(place, content, context, stored, options["evictionPolicy"])
    text += "".join(f"\nNote: {problem}." for problem in problems)
    reply = _section(place, request, options) if options["inject"] else {"warnings": []}
    return {**reply, "text": text, "warnings": problems + reply["warnings"]}
