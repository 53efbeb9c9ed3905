"""`hashline.session` as the reference plays it."""

import re
from collections.abc import Iterator

from omp_conformance.protocol.messages import Json
from omp_reference import hashline
from omp_reference.internal.javascript import well_formed
from omp_reference.internal.releases import BASELINE

OP = "hashline.session"

_UNJUDGED = ("no_grammar", "too_large")
"""The reference's own refusals. After one it cannot say how omp's conversation goes on."""


class Conversation:
    def __init__(self, args: Json, omp: str = BASELINE) -> None:
        enforce = args.get("settings", {}).get("enforceSeenLines")
        files = {path: well_formed(text) for path, text in args["files"].items()}
        self.session = hashline.Session(files, omp=omp, enforce_seen_lines=enforce, allow_empty_paste=True)
        self.refusals: list[str] = []
        """The kinds so far."""

    def take(self, step: Json) -> Json:
        try:
            shown, files = self._carry_out(step)
        except hashline.Refusal as refusal:
            if refusal.kind in _UNJUDGED:
                raise
            self.refusals.append(refusal.kind)
            return {"refused": True, "shown": [], "files": {}}
        return {"refused": False, "shown": [{"tag": one.tag, "lines": one.rows()} for one in shown], "files": files}

    def _carry_out(self, step: Json) -> tuple[list[hashline.Excerpt], dict[str, str | None]]:
        files = self.session.files
        if "read" in step:
            count = step.get("count")
            excerpt = self.session.read(step["read"], int(step.get("from", 1)), count and int(count))
            return [excerpt] if excerpt else [], {}
        if "edit" in step:
            before = files.copy()
            reply = self.session.edit(step["edit"])
            return reply.shown, {path: text for path, text in reply.changes.items() if text != before.get(path)}
        if step["text"] is None:
            files.pop(step["change"], None)
        else:
            files[step["change"]] = well_formed(step["text"])
        return [], {}


def excerpts(reply: str) -> list[Json]:
    """What a reply of the real omp shows: the tag of each header, with the numbered lines under it."""
    parts = re.split(r"^\[.+#([0-9A-F]{4})\]$", reply, flags=re.MULTILINE)[1:]
    return [
        {"tag": tag, "lines": re.findall(r"^\d+:.*", rows.partition("\nWarnings:\n")[0], re.MULTILINE)}
        for tag, rows in zip(parts[::2], parts[1::2], strict=True)
    ]


def patches(args: Json) -> list[str]:
    return [step["edit"] for step in args["steps"] if "edit" in step]


def versions(args: Json) -> Iterator[tuple[str, str]]:
    """Each file and text that the request itself gives."""
    yield from args["files"].items()
    yield from ((step["change"], step["text"]) for step in args["steps"] if step.get("text") is not None)
