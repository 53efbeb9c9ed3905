"""Asking a port whose hash is wrong: with omp's tags, each of its patches would look stale and show nothing else."""

import re

from omp_conformance.declarations import Prerequisite
from omp_conformance.protocol.messages import LEFT_OUT, Answer, Request, Subject
from omp_reference import hashline

from .anatomy import is_file_header, shown

_TAG = re.compile(r"(?<=#)[0-9A-Fa-f]{4}(?![0-9A-Za-z])")


def _in_its_own_tags(request: Request, subject: Subject) -> Answer:
    def tags(text: str) -> tuple[str, str]:
        omps, own = hashline.tag(text), subject.ask(Request("hashline.tag", {"text": text})).ok or {}
        return omps, str(own.get("tag", omps))

    args = request.args
    if request.op == "hashline.view":
        answer = subject.ask(request)
        if not isinstance(view := (answer.ok or {}).get("text"), str):
            return answer
        omps, own = tags(shown(args["path"], args["text"]))
        return Answer({**(answer.ok or {}), "text": view.replace(f"#{own}]", f"#{omps}]", 1)})
    if request.op == "hashline.session":
        return Answer(kind=LEFT_OUT, message="a conversation needs omp's tags")
    if request.op != "hashline.apply":
        return subject.ask(request)

    # Where two texts have one tag, omp takes it for that of the file as it is now.
    texts = (shown(path, text) for side in ("seen", "files") for path, text in args[side].items())
    exchanged = dict(map(tags, dict.fromkeys(texts)))
    rows = args["patch"].split("\n")
    named = {tag.upper() for row in rows if is_file_header(row) for tag in _TAG.findall(row)}
    if len({exchanged.get(tag, tag) for tag in named | exchanged.keys()}) < len(named | exchanged.keys()):
        return Answer(kind=LEFT_OUT, message="two texts that omp tells apart have one tag in the subject's hash")

    def own_tag(tag: re.Match[str]) -> str:
        own = exchanged.get(tag[0].upper(), tag[0])
        return own.lower() if tag[0] != tag[0].upper() else own

    patch = "\n".join(_TAG.sub(own_tag, row) if is_file_header(row) else row for row in rows)
    return subject.ask(Request(request.op, args | {"patch": patch}))


_FILES = {"a.txt": "a\n"}
_PATCH = "[a.txt#{}]\nPUT 1.=1:\n+b\n".format(hashline.tag("a\n"))

TAGS = Prerequisite(
    "hashline.tag",
    _in_its_own_tags,
    Request("hashline.apply", {"files": _FILES, "seen": _FILES, "patch": _PATCH}),
    "The subject's tags are not omp's, so mend that first. Meanwhile it is sent patches with its own tags.",
)
